import type { CreatureValue, Metric } from "../../../core/game.js";
import { pointOf, type World } from "./world.js";

function countNegative(column: Int32Array): number {
  let count = 0;
  for (let index = 0; index < column.length; index++) count += column[index] >>> 31;
  return count;
}

export const METRICS: Readonly<Record<string, Metric<World>>> = {
  eliminations: ({ at }) => countNegative(at),
  carried: ({ carrotAt }) => countNegative(carrotAt),
  martianCarrots: ({ carried, martian }) => (martian < 0 ? 0 : carried[martian]),
};

/** A runner who is out of the race has no position. */
export const VALUES: Readonly<Record<string, CreatureValue<World>>> = {
  x: ({ setup, at }, runner) => (at[runner] < 0 ? undefined : pointOf(setup, at[runner])[0]),
  y: ({ setup, at }, runner) => (at[runner] < 0 ? undefined : pointOf(setup, at[runner])[1]),
  carrots: ({ carried }, runner) => carried[runner],
};
