import { expect, test } from "vitest";
import { fingerprint } from "../../src/engine/state/scenario-data.js";
import { game } from "../../src/games/maze/game.js";
import { nodeHost } from "../../src/host/node.js";
import { stagesAfter } from "../../src/scenario/chain.js";
import { check } from "../design/worlds.js";
import { CAMPAIGN, listenAndPlay } from "./campaign.js";
import { builtIn, playing } from "./maze.js";

const ROOMY = { bytes: 1 << 27 };

test("the tutorial leads through ten levels, and no ending names a command of the shell", async () => {
  const first = { argument: "tutorial", game, scenario: await builtIn("tutorial") };
  const levels = [first, ...(await stagesAfter(first, []))].map(({ scenario }) => scenario);
  expect(levels.map(({ name }) => name)).toEqual(CAMPAIGN.map(({ name }) => name));
  expect(levels).toHaveLength(11);
  for (const { setup } of levels) expect(setup.ending).not.toMatch(/warren/);
});

test.each(CAMPAIGN)("$name is won without a catch by doing as one is told, with any seed", async ({ name, told }) => {
  const scenario = await builtIn(name, ["lives=1"]);
  const games = [1, 2, 3, 4, 5].map((seed) => playing(scenario, seed));
  for (const maze of games) listenAndPlay(maze, told);
  expect(games[0].run.outcome).toBe("won");
  expect(new Set(games.map(({ run }) => run.log.digest())).size).toBe(1);
});

test.each(CAMPAIGN)("$name takes $shortest moves, and being caught is no short cut", async ({ name, shortest }) => {
  for (const sets of [[], ["lives=1"]]) {
    const found = await check(await builtIn(name, sets), ROOMY);
    expect(found).toMatchObject({ verdict: "winnable", shortest: true, certain: true, warnings: [] });
    expect(found.walkthrough).toHaveLength(shortest);
  }
});

test.each([
  ["nightwatch", "creatures.watchman.route=[long corridor]"],
  ["gatehouse", "keys.iron key.opens=0"],
  ["shadows", "creatures.Mara.room=lodge"],
  ["uprising", "creatures.Jonas.room=lodge", "leadership=1"],
  ["cloister", "sight=0"],
  ["decoy", "sight=0"],
  ["alarm", "earshot=0"],
  ["turnabout", "keys.east key.opens=0", "keys.west key.opens=0"],
  ["breakout", "earshot=0", "keys.iron key=none"],
])("%s cannot be won without a catch once its idea is taken away by %s", async (name, ...sets) => {
  expect((await check(await builtIn(name, ["lives=1", ...sets]), ROOMY)).verdict).toBe("unwinnable");
});

test("nobody is told to wait for a hunter who keeps to his post", async () => {
  expect(playing(await builtIn("cloister")).narrate("player")).not.toContain("fixed route");
  expect(playing(await builtIn("keyroom")).narrate("player")).toContain("fixed route");
});

test("the keyroom is shorter with more hands, and longer with fewer", async () => {
  const lengths = [3, 2, 1].map(
    async (hands) => (await check(await builtIn("keyroom", [`capacity=${hands}`]))).walkthrough.length,
  );
  const [more, usual, fewer] = await Promise.all(lengths);
  expect([more < usual, usual < fewer]).toEqual([true, true]);
});

// Saved games, checkpoints and shards know a scenario by this.
test.each([
  ["tutorial", "42770a83aa56efaf80f072e1dbb6355a"],
  ["nightwatch", "36b447d5b7e5b86fb223d14bfd4e9d50"],
  ["gatehouse", "bbfe65a815550dfbea4ef2e52ecb4ce3"],
  ["uprising", "1e52b237e319d8aa048aa201f3234244"],
])("%s has the fingerprint that it had in Warren 0.2", async (name, expected) => {
  expect(fingerprint(nodeHost, await builtIn(name))).toBe(expected);
});

test("each guard has a letter of its own, on its token and at its stops", async () => {
  const lettersIn = async (name, sets) => {
    const { tokens, routes } = game.telling.scene(playing(await builtIn(name, sets)).world, "spectator", {
      maxPlaces: 99,
    });
    return [tokens.filter(({ kind }) => kind === "foe"), routes].map((list) => list.map(({ glyph }) => glyph).join(""));
  };
  expect(await lettersIn("uprising")).toEqual(["TMPDHOW", "T"]);
  expect((await lettersIn("classic"))[0]).toMatch(/^GH?J?K?$/);
});

test("the metrics count catches, followers led out and rooms seen", async () => {
  const maze = playing(await builtIn("tutorial"));
  expect(maze.run.metrics()).toEqual({ catches: 0, rescued: 0, roomsSeen: 1 });
  maze.type("take", "unlock", "e", "e", "e", "s", "lead", "n", "e", "drop", "take brass", "e", "unlock");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 0, roomsSeen: 5 });
  maze.type("go out");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 1, roomsSeen: 5 });
});
