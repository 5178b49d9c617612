import type { Metric } from "../../../core/game.js";
import type { World } from "./world.js";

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
