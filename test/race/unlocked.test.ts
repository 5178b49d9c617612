import fc from "fast-check";
import { expect, test } from "vitest";
import { NEXT_TICK } from "../../src/core/game.js";
import { game } from "../../src/games/race/game.js";
import { board, intentOf, narration, picture, standard } from "./board.js";

const { check, apply, finish } = game.moves;

/** The worst that threads without a lock can do: all check, and only then do all write. */
function collide(run, intents) {
  const { world } = run;
  const findings = intents.map((intent, runner) => check(world, runner, intent));
  for (const [runner, finding] of findings.entries()) {
    if (finding >= 0) apply(world, runner, intents[runner], finding, run);
  }
  finish(world, run);
}

test("two runners who both saw an empty square both land on it", async () => {
  const run = await board(["B . D C F"]);
  collide(run, ["e", "w"].map(intentOf));
  expect(run.violation()?.detail).toBe("two runners on one square: B and D are both on [1,0]");
  expect(picture(run)).toEqual([". B+D . C F"]);
});

test("two runners who both saw a carrot both get it", async () => {
  const run = await board(["B C D F"]);
  collide(run, ["e", "w"].map(intentOf));
  expect(run.violation()?.detail).toMatch(/^a carrot was duplicated: .* 1 carrot and now has 2$/);
});

test.each([
  ["a carrot was lost", ({ carrotAt }) => carrotAt.fill(-1, 0, 1)],
  ["B is on the mountain with no carrot", ({ at }) => at.set([4])],
  [
    "B is eliminated but still has a carrot",
    ({ at, carried, carrotAt }) => [at.set([-1]), carried.set([1]), carrotAt.set([-1])],
  ],
  ["B has 2 carrots", ({ carried, carrotAt }) => [carried.set([2]), carrotAt.fill(-1)]],
  ["B is on [0,0], but the board does not show it", (world) => world.board.set([0], 0)],
  ["a carrot is on [1,0], but the board does not show it", (world) => world.board.set([0], 1)],
  ["the mountain is on [4,0], but the board does not show it", (world) => world.board.set([0], 4)],
])("the invariants notice that %s", async (detail, spoil) => {
  const run = await board(["B C C M F"]);
  expect(run.violation()).toBeUndefined();
  spoil(run.world);
  expect(run.violation()?.detail).toContain(detail);
});

test("a corrupt world can still be played, checked and shown", async () => {
  const run = await standard({ width: 3, height: 3, shiftEvery: 1 });
  let corrupt = 0;
  const property = fc.property(fc.nat(), (seed) => {
    run.start(seed);
    for (let tick = 0; tick < 12; tick++) {
      const resolve = () => {
        collide(run, [...run.intents]);
        return NEXT_TICK;
      };
      run.playTick({ decide: () => run.source.decide(), resolve });
      if (run.violation() !== undefined) corrupt++;
      const shown = [narration(run, "player"), game.telling.scene(run.world, "player", { maxPlaces: 9 })];
      expect(JSON.stringify(shown)).not.toMatch(/undefined|NaN/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(corrupt).toBeGreaterThan(50);
});
