import { expect, test } from "vitest";
import { KeyedDice, runSeed } from "../../src/core/dice.js";

const DRAWS = 60_000;

function roll({ seed = 1, tick = 1, round = 0, creature = 0 }, bound = 6) {
  const dice = new KeyedDice();
  dice.reseed(seed);
  dice.enterRound(tick, round);
  dice.handTo(creature);
  return dice.below(bound);
}

/** How many standard deviations the draws' chi-squared lies from that of fair ones. */
function unfairness(draw, cells) {
  const counts = new Array(cells).fill(0);
  for (let i = 0; i < DRAWS; i++) counts[draw(i)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - DRAWS / cells) ** 2 / (DRAWS / cells), 0);
  return Math.abs(chiSquared - (cells - 1)) / Math.sqrt(2 * (cells - 1));
}

test("the measure of unfairness finds a loaded die", () => {
  expect(unfairness((i) => (i % 20 === 0 ? 0 : roll({ seed: i })), 6)).toBeGreaterThan(5);
});

test.each(["seed", "tick", "round", "creature"])("neighbouring values of %s give unrelated rolls", (key) => {
  expect(unfairness((i) => 6 * roll({ [key]: 2 * i }) + roll({ [key]: 2 * i + 1 }), 36)).toBeLessThan(5);
});

test("every bit of a 53-bit seed reaches the dice", () => {
  const rolls = Array.from({ length: 53 }, (_, bit) => roll({ seed: 2 ** bit }, 2 ** 31));
  expect(new Set([roll({ seed: 0 }, 2 ** 31), ...rolls]).size).toBe(54);
});

test.each([24_000, 5_000_000, 1_500_000_000])("draws below %d are uniform", (bound) => {
  const dice = KeyedDice.from(7);
  expect(unfairness(() => Math.floor((dice.below(bound) / bound) * 50), 50)).toBeLessThan(5);
  expect(unfairness(() => dice.below(bound) % 50, 50)).toBeLessThan(5);
});

test("different seeds give sets of runs that do not overlap", () => {
  const seeds = [0, 1, 2, 2 ** 32, 2 ** 53 - 1].flatMap((seed) =>
    Array.from({ length: 10_000 }, (_, run) => runSeed(seed, run)),
  );
  expect(new Set(seeds).size).toBe(seeds.length);
  expect(seeds.every((seed) => Number.isSafeInteger(seed) && seed >= 0)).toBe(true);
});

test("a chance that is no number, as from a misspelt option, is an error and not a quiet no", () => {
  const dice = KeyedDice.from(1);
  expect(dice.chance(0)).toBe(false);
  for (const slip of [undefined, Number.NaN]) expect(() => dice.chance(slip)).toThrow("a chance must be a number");
});
