import { Z } from "./moments.js";
import type { Rate, TickStatistics } from "./summary.js";
import type { Length } from "./totals.js";

/** `count` out of `runs`, with its 95% Wilson score interval. */
export function wilson(count: number, runs: number): Rate {
  if (runs === 0) return { count, rate: 0, low: 0, high: 1 };
  const middle = count + (Z * Z) / 2;
  const reach = Z * Math.sqrt((count * (runs - count)) / runs + (Z * Z) / 4);
  const scale = runs + Z * Z;
  // The ends are set outright, where rounding would leave the rate just outside its own interval.
  const low = count === 0 ? 0 : (middle - reach) / scale;
  const high = count === runs ? 1 : (middle + reach) / scale;
  return { count, rate: count / runs, low, high };
}

export function runsIn(lengths: readonly Length[]): number {
  return lengths.reduce((sum, [, , runs]) => sum + runs, 0);
}

export function ticksIn(lengths: readonly Length[]): number {
  return lengths.reduce((sum, [, ticks, runs]) => sum + ticks * runs, 0);
}

/** The percentile by nearest rank, of lengths in ascending order. */
export function percentile(lengths: readonly Length[], percent: number): Length {
  let rank = Math.ceil((runsIn(lengths) * percent) / 100);
  let at = 0;
  for (; rank > lengths[at][2]; at++) rank -= lengths[at][2];
  return lengths[at];
}

/** Of lengths in ascending order. */
export function tickStatistics(lengths: readonly Length[]): TickStatistics {
  if (lengths.length === 0) return { mean: 0, p50: 0, p95: 0, max: 0 };
  const mean = ticksIn(lengths) / runsIn(lengths);
  const [p50, p95, max] = [50, 95, 100].map((percent) => percentile(lengths, percent)[1]);
  return { mean, p50, p95, max };
}
