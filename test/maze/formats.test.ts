import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { documentOf } from "../../src/games/maze/format/document-writer.js";
import { LabReader } from "../../src/games/maze/format/lab-reader.js";
import { game } from "../../src/games/maze/game.js";
import { builtIn, playing, scenarioOf } from "./maze.js";

/** Feeds lines as a terminal would, and says after which one the game starts. */
function typed(text) {
  const reader = new LabReader();
  const startsAfter = text.split(" / ").findIndex((line, at) => reader.feed(line, at + 1)) + 1;
  return { startsAfter, ...reader.end() };
}

test.each([
  ["c counts the player", "2 1 0 2 / 0 1 1 / 0 0 0 / 1 1 0 / 1 1 / 0", 6],
  ["c leaves the player out", "2 1 0 1 / 0 1 1 / 0 0 0 / 1 1 0 / 1 1 / 0", 6],
  ["the player comes last", "2 1 0 1 / 0 1 1 / 1 1 0 / 0 0 0 / 1 1 / 0", 6],
  ["there is no line for the player", "2 1 0 1 / 0 1 1 / 1 1 0 / 1 1 / 0", 5],
  ["it is all on one line", "2 1 0 2 0 1 1 0 0 0 1 1 0 1 1 0", 1],
  ["each number has a line", "2 1 0 2 0 1 1 0 0 0 1 1 0 1 3 0".split(" ").join(" / "), 16],
])("the game starts on the exit's line when %s", (_, text, line) => {
  const { startsAfter, parsed } = typed(text);
  expect([startsAfter, parsed.creatureKind.length, parsed.capacity]).toEqual([line, 2, 1]);
});

test("an ending that could be one more creature is settled by the first command, which is kept", () => {
  const { startsAfter, rest, parsed, notes } = typed("2 1 0 1 / 0 1 1 / 0 0 0 / 1 1 0 / pass 0");
  expect(notes).toEqual([expect.stringMatching(/^Line 4 was read as the capacity.* If it is a creature/)]);
  expect([startsAfter, rest, parsed.leadership]).toEqual([5, ["pass 0"], 1]);
});

test("a note says where a player with no line starts", () => {
  expect(typed("2 1 0 1 / 0 1 1 / 1 2 1 / 1 1 / 0").notes).toEqual([expect.stringMatching(/creature 1 .* room 0/)]);
});

test.each([
  ["3 2 0 1 / 0 1 / 1 2 1 / 0 0 0 / 1 1 / 1", /line 2: This line has 2 numbers. Expected 3 for door 0/],
  ["3 2 0 1 / 0 1 1", /line 2: The world stops short: expected door 1/],
  ["2 1 0 1 / 0 1 1 / 0 0 0 / 1 1", /expected the exit/],
  ["2 1 0 1 / 0 one 1", /line 2: "one" is not a number. Expected door 0/],
  ["2 1 0 1 / 0 1 1 / 0 0 0 / -1 1 / 0", /line 4: The capacity is -1/],
  ["2 1 0 1 / 0 1 1 / 0 3 0", /line 3: Creature 0 has the type 3/],
  ["2 1 0 1 / 0 1 1 / 0 0 0 / 1 0 0 / 1 1 / 0", /line 4: Creatures 0 and 1 both have type 0/],
  ["2 1 0 2 / 0 1 1 / 0 0 0 / 1 2 2 / 1 1 / 0", /line 4: Guard 1 guards creature 2, but the creatures are 0 to 1/],
  ["2 1 0 1 / -1 -1 1", /line 2: Door 0 is outside/],
  ["2 1 5000001 1", /line 1: 5,000,001 keys are too many/],
])("the lab world %j is refused", async (text, message) => {
  await expect(scenarioOf(text)).rejects.toThrow(message);
});

test("a world has one digest, whether it is read as a lab world or as a document", async () => {
  const sets = ["guards=hunter", "escapees=runner"];
  const lab = await builtIn("classic", sets);
  const json = JSON.stringify({ version: 1, game: "maze", ...documentOf(lab.setup) });
  const digests = [lab, await scenarioOf(json, sets, "world.json")].map((scenario) => {
    const { run } = playing(scenario, 7);
    while (run.outcome === null) run.step();
    return run.log.digest();
  });
  expect(digests[1]).toBe(digests[0]);
});

test.each([
  [[], ["patrol", "hunter"]],
  [["guards=sentry"], ["sentry", "sentry"]],
  [
    ["creatures.warden.behaviour=patrol", "guards=sentry"],
    ["sentry", "patrol"],
  ],
])("with --set %j, a plain guard and the warden are %j", async (sets, behaviours) => {
  const cast = game.cast((await builtIn("prison", sets)).setup);
  expect([cast.behaviour(5), cast.behaviour(8)]).toEqual(behaviours);
});

test("--set reaches one thing, by its name or, in a lab world, its number", async () => {
  const { setup } = await builtIn("prison", ["creatures.Warden.room=yard", "doors.main gate.locked=false"]);
  expect([setup.names.room[setup.creatureHome[8]], setup.doorUnlocked[setup.exit]]).toEqual(["yard", 1]);
  expect((await builtIn("classic", ["creatures.3.room=6"])).setup.creatureHome[3]).toBe(6);
});

test.each([
  ["name: porch", "name: Cell", /line \d+: The name "Cell" is already that of room 0/],
  ["name: Mara", 'name: "Ma\\era"', /has a control character/],
  ["name: Mara", 'name: "12"', /would be taken for the number/],
  ["to: dormitory", "to: dormitry", /There is no room "dormitry". Did you mean "dormitory"/],
  ["to: dormitory", "to: outside", /Only the exit may lead outside/],
  ["target: Ash", "target: jailer", /"jailer" is a guard/],
  ["kind: escapee", "kind: player", /second player/],
  ["kind: player", "kind: escapee", /There is no player/],
  ["target: Ash", "behaviour: runner", /runner/],
])("a document with %j changed to %j is refused", async (good, bad, message) => {
  const tutorial = readFileSync(new URL("../../scenarios/tutorial.yaml", import.meta.url), "utf8");
  await expect(scenarioOf(tutorial.replace(good, bad))).rejects.toThrow(message);
});
