import { InputError } from "../core/errors.js";
import type { Game, Metric } from "../core/game.js";
import { csvLine, quote } from "../core/words.js";
import { failureAt } from "./failures.js";

export const SERIES_COLUMNS = ["tick", "metric", "runs", "mean", "sd", "min", "max"] as const;
/** These come last, after any columns of a sweep. */
export const HELD_COLUMNS = ["heldMean", "heldSd"] as const;

/** What a metric needs of a `Run`. */
interface Measured {
  readonly world: unknown;
  readonly number: number;
  readonly seed: number;
}

/** Refuses a flag that would have nothing to write. */
export function requireMetrics(games: readonly Game[], flag: string): void {
  if (games.some(({ metrics = {} }) => Object.keys(metrics).length > 0)) return;
  throw new InputError(`${flag} needs a metric, and ${games[0].name} has none. Add one with defineMetric and --load.`);
}

/** A metric's value now. True and false count as 1 and 0, and anything else that is no number fails the run. */
export function measure(run: Measured, name: string, read: Metric<unknown>): number {
  try {
    const value: unknown = read(run.world);
    if (typeof value === "number") return value;
    if (typeof value === "boolean") return Number(value);
    throw `it gave ${value === undefined || value === null ? value : `a value of type ${typeof value}`}, and not a number.`;
  } catch (error) {
    throw failureAt(`The metric ${quote(name)} failed`, run.number, run.seed, error);
  }
}

/** Begins one run's `--series`. Call the result at each step; a tick that is played again is left out. */
export function writeSeries(write: (rows: string) => void): (tick: number, metrics?: Record<string, number>) => void {
  let lastTick = -1;
  write(csvLine([...SERIES_COLUMNS, ...HELD_COLUMNS]));
  return (tick, metrics = {}) => {
    if (tick <= lastTick) return;
    lastTick = tick;
    const finite = Object.entries(metrics).filter(([, value]) => Number.isFinite(value));
    write(finite.map(([name, value]) => csvLine([tick, name, 1, value, 0, value, value, value, 0])).join(""));
  };
}
