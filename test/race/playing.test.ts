import { expect, test } from "vitest";
import { game } from "../../src/games/race/game.js";
import { analysis } from "../../src/games/race/solver/analysis.js";
import { board, intentOf, narration, play, standard } from "./board.js";

const { interpret, legal, spell } = game.commands;
const START = ["B D .", "F C .", ". . M"];

test.each([
  ["n", {}, "You cannot go north: the board ends there."],
  ["e", {}, "You cannot go east: Taz Devil is there."],
  ["s", {}, "you need a carrot to climb the mountain"],
  ["se", { neighbours: 4 }, "no diagonal moves"],
  ["se shift", {}, "Only Marvin can fire"],
  ["n shift", { human: "M" }, "needs 2 more ticks"],
  ["n shift", { human: "M", shiftEvery: 0 }, "no time machine"],
  ["se se", {}, "A move is one direction"],
  ["n shfit", { human: "M" }, 'Did you mean "shift"?'],
  ["sooth", {}, 'Did you mean "south"?'],
])("%j with %j is refused", async (line, options, text) => {
  const { world } = await board(START, options);
  expect(interpret(world, line)).toEqual({ kind: "refusal", text: expect.stringContaining(text) });
});

test.each([
  ["go north", "n"],
  ["north-west", "nw"],
  ["north west", "nw"],
  ["shift northwest", "nw shift"],
  ["shift", "wait shift"],
])("%j means %j", async (line, command) => {
  const { world } = await board(START, { human: "M", shiftEvery: 1 });
  expect(interpret(world, line)).toEqual({ kind: "move", intent: intentOf(command) });
});

test.each([..."BDTM"])("every legal move of %s reads back as itself", async (human) => {
  const { world } = await standard({ human, shiftEvery: 1 });
  const intents = legal(world, world.setup.human);
  expect(intents.length).toBeGreaterThan(1);
  for (const intent of intents) {
    expect(interpret(world, spell(world, world.setup.human, intent))).toEqual({ kind: "move", intent });
  }
});

test("the player is told what happened, the board and the open ways", async () => {
  const run = await board(START);
  play(run, { B: "se", D: "e" });
  expect(narration(run, "player").split("\n")).toEqual([
    "You go south-east.",
    "You pick up the carrot at [1,1].",
    "     0      1      2",
    "  0  .      .      D",
    "  1  F      B(C)   .",
    "  2  .      .      M",
    "You can go n, e, s, sw, w or nw.",
  ]);
  play(run, { M: "nw" });
  expect(narration(run, "player")).toContain("Marvin eliminates you at [1,1]!\nMarvin steals your carrot.");
  expect(game.telling.scene(run.world, "player", { maxPlaces: 9 }).status).toContain("Eliminated: Bugs Bunny");
});

test("a player whose move is dropped is told who got there first", async () => {
  const run = await board(["D C B F"]);
  play(run, { D: "e", B: "w" });
  expect(narration(run, "player")).toContain("Taz Devil gets to [1,0] first, so you stay where you are.");
});

test("a click on an open square moves the player there", async () => {
  const { world } = await board(START);
  const scene = game.telling.scene(world, "player", { maxPlaces: 100 });
  const clickable = scene.places.flatMap(({ at, actions }) => (actions ? [[at, actions[0].command]] : []));
  expect(clickable).toEqual([[[1, 1], "se"]]);
  expect(scene.actions).toEqual([{ label: "Wait", command: "wait" }]);
  expect(scene.tokens.map(({ glyph, kind }) => `${glyph} ${kind}`)).toEqual([
    "B player",
    "D friend",
    "M foe",
    "F goal",
    "C item",
  ]);
  expect(JSON.stringify(game.telling.scene(world, "spectator", { maxPlaces: 100 }))).not.toContain("command");
});

test.each([
  [1000, 1000],
  [100_000, 1],
  [1, 100_000],
])("a board of %i by %i is shown in part, around the player", async (width, height) => {
  const run = await standard({ width, height, carrots: 5000 });
  run.step();
  const lines = narration(run).split("\n");
  expect(lines.length).toBeLessThan(20);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(lines.join("\n")).toMatch(/ B\b/);
  const scene = game.telling.scene(run.world, "player", { maxPlaces: 400 });
  expect([scene.places.length, scene.totalPlaces]).toEqual([400, width * height]);
  expect(scene.tokens[0].kind).toBe("player");
});

test("a hint leads to a carrot, out of Marvin's reach if it can", async () => {
  const run = await board([". . M", "B . C", ". . F"]);
  expect(analysis.hint(run)).toBe('The nearest carrot is at [2,1], 2 moves away. Try "se".');
});
