import { expect, test } from "vitest";
import { compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { localRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { board, picture, play, scenarioOf, shares, standard } from "./board.js";

test.each(["walker", "seeker"])("the %s can be tabled", (name) => {
  expect(compileBehaviour(game, name).chart.obstacle).toBeUndefined();
});

test("a walker picks evenly among its open squares", async () => {
  const run = await board(["B F .", "D T C", ". . ."], { human: "T" });
  const picks = new Map();
  for (let seed = 0; seed < 10_000; seed++) {
    run.start(seed);
    run.step();
    const way = run.intents[2];
    picks.set(way, (picks.get(way) ?? 0) + 1);
  }
  expect([...picks.keys()].sort()).toEqual([2, 3, 4, 5, 6]);
  for (const count of picks.values()) expect(Math.abs(count - 2000)).toBeLessThan(180);
});

// The expected shares come from a separate program in C.
test.each([
  ["the standard race", {}, { B: 0.148, D: 0.148, T: 0.148, M: 0.555 }],
  ["four neighbours in fixed order", { neighbours: 4, order: "fixed" }, { B: 0.216, D: 0.197, T: 0.178, M: 0.409 }],
  ["a full row", { width: 7, height: 1 }, { B: 0.17, D: 0.17, T: 0.17, M: 0.491 }],
])("%s has the known odds", async (_, options, odds) => {
  const found = shares(await standard(options), 20_000);
  expect(Object.keys(found).sort()).toEqual(["B", "D", "M", "T"]);
  for (const [letter, share] of Object.entries(odds)) expect(Math.abs(found[letter] - share)).toBeLessThan(0.014);
});

test("a seeker takes the shortest way to the nearest carrot, and then to the mountain", async () => {
  const run = await board(["C . . B . C", ". . . . . .", ". . . . . .", ". . F . . ."], { behaviour: "seeker" });
  while (run.outcome === null) run.step();
  expect([run.outcome, run.tick]).toEqual(["B", 5]);
  expect(picture(run)[0]).toBe("C . . . . .");
});

test("a seeking Marvin hunts a carrier, and fires only until he has a carrot", async () => {
  const run = await board(["B C . M . . . . . . F"], { behaviour: "seeker", shiftEvery: 1 });
  play(run, { B: "e" });
  const fired = [];
  for (let tick = 0; tick < 3; tick++) {
    run.step(0);
    fired.push(run.events().some(({ type }) => type === "shifted"));
  }
  expect([...run.world.carried]).toEqual([0, 1]);
  expect(fired).toEqual([true, true, false]);
});

test("one seeker beats three walkers most of the time", async () => {
  const runners = [{ name: "B", behaviour: "seeker" }, { name: "D" }, { name: "T" }, { name: "M" }];
  expect(shares(localRun(game, await scenarioOf({ runners })), 2000).B).toBeGreaterThan(0.6);
});

test("among seekers, no place in the roster is better than another", async () => {
  const { B, D, T } = shares(await standard({ behaviour: "seeker" }), 40_000);
  expect(Math.max(B, D, T) - Math.min(B, D, T)).toBeLessThan(0.009);
});
