import { expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/maze/game.js";
import { check, generated, withRoutes } from "../design/worlds.js";
import { builtIn, play, playing } from "./maze.js";

/** Plays moves, where "after ROOM" waits until footsteps have come to that room and gone again. */
function listenAndPlay(maze, plan) {
  const hears = (room) => maze.narrate("player").includes(`to the ${room} (you hear footsteps)`);
  let text = "";
  for (const step of plan.split(", ")) {
    const room = /^after (.*)/.exec(step)?.[1];
    if (room === undefined) text = maze.type(step);
    for (const wanted of room === undefined ? [] : [true, false]) while (hears(room) !== wanted) maze.type("wait");
  }
  return text;
}

test.each([
  ["tutorial", "nightwatch", "take, unlock, e, s, lead, n, e, drop, take brass, e, unlock, go out"],
  [
    "nightwatch",
    "gatehouse",
    "after west corridor, s, e, s, after long corridor, wait, after long corridor, after long corridor, " +
      "n, e, n, take, after east corridor, s, w, w, s, unlock, go out",
  ],
  [
    "gatehouse",
    "uprising",
    "e, s, take, n, e, e, after hall, after hall, s, lock, drop, s, s, take small, n, n, w, unlock, go out",
  ],
  [
    "uprising",
    "prison",
    "after wing, after wing, e, s, e, lead, w, n, e, n, lead, s, w, s, s, w, take, lead, e, e, e, unlock, go out",
  ],
])("%s is won without a catch by listening, and points to %s", async (name, next, plan) => {
  const maze = playing(await builtIn(name, ["lives=1"]));
  expect(listenAndPlay(maze, plan)).toMatch(new RegExp(`You win!\n.*"warren play ${next}"`));
});

test.each([
  ["nightwatch", "creatures.watchman.route=[long corridor]"],
  ["gatehouse", "keys.iron key.opens=0"],
  ["uprising", "creatures.Jonas.room=lodge", "leadership=1"],
])("%s cannot be won without a catch once its idea is taken away by %s", async (name, ...sets) => {
  const found = await check(await builtIn(name, ["lives=1"]));
  expect([found.verdict, found.shortest, found.certain, found.warnings]).toEqual(["winnable", true, true, []]);
  expect((await check(await builtIn(name, ["lives=1", ...sets]))).verdict).toBe("unwinnable");
});

function playedOut(scenario, seed = 1) {
  const run = startedRun(game, scenario, seed);
  const catches = [];
  for (let began = 0; run.outcome === null; ) {
    run.step();
    const caught = run.events().find(({ type }) => type === "caught");
    if (caught === undefined) continue;
    catches.push(`room ${caught.room} at ${run.tick - began}`);
    began = run.tick;
  }
  return { outcome: run.outcome, catches, metrics: run.metrics() };
}

test("the tactician times the watchman, into whom the planner walks on every life", async () => {
  expect(playedOut(await builtIn("nightwatch", ["player=planner"])).outcome).toBe("lost");
  const { outcome, catches } = playedOut(await builtIn("nightwatch"));
  expect([outcome, new Set(catches).size]).toEqual(["won", catches.length]);
});

test("the tactician does not walk into the same sentry twice", async () => {
  const world = "2 2 0 2 / 0 1 1 / 1 -1 1 / 0 0 0 / 1 2 0 / 0 0 / 1";
  const catches = async (player) =>
    playedOut((await play(world, [player, "maxTicks=300"])).run.scenario).catches.length;
  expect([await catches("player=planner"), await catches("player=tactician")]).toEqual([5, 1]);
});

test("the tactician wins generated levels with routes that the planner loses", async () => {
  const wins = { planner: 0, tactician: 0 };
  for (let seed = 0; seed < 10; seed++) {
    const world = await generated({ rooms: 16 }, seed);
    for (const player of Object.keys(wins)) {
      const level = await withRoutes(world, KeyedDice.from(seed), [`player=${player}`, "maxTicks=600"]);
      if (playedOut(level).outcome === "won") wins[player]++;
    }
  }
  expect(wins.tactician).toBeGreaterThan(Math.max(6, wins.planner));
});

test.each([
  ["tries again at a room that caught its party", 1],
  ["does not pace for ever beside an escapee whom a guard shadows", 46],
])("the tactician %s", async (_, seed) => {
  const level = await withRoutes(await generated({ rooms: 24 }, seed), KeyedDice.from(seed), ["maxTicks=1500"]);
  expect(playedOut(level).outcome).toBe("won");
});

test("the metrics count catches, followers led out and rooms seen", async () => {
  const maze = playing(await builtIn("tutorial"));
  expect(maze.run.metrics()).toEqual({ catches: 0, rescued: 0, roomsSeen: 1 });
  maze.type("take", "unlock", "e", "e", "e", "s", "lead", "n", "e", "drop", "take brass", "e", "unlock");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 0, roomsSeen: 5 });
  maze.type("go out");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 1, roomsSeen: 5 });
});
