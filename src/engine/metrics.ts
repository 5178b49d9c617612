import { InputError } from "../core/errors.js";
import type { Game, Metric } from "../core/game.js";
import { csvCell, quote } from "../core/words.js";
import type { Run } from "./run.js";

export const SERIES_COLUMNS = ["tick", "metric", "runs", "mean", "sd", "min", "max"] as const;

/** Refuses a flag that would have nothing to write. */
export function requireMetrics(games: readonly Game[], flag: string): void {
  if (games.some(({ metrics = {} }) => Object.keys(metrics).length > 0)) return;
  throw new InputError(`${flag} needs a metric, and ${games[0].name} has none. Add one with defineMetric and --load.`);
}

/** A metric's value now. True and false count as 1 and 0, and anything else that is no number fails the run. */
export function measure(run: Run, name: string, read: Metric<unknown>): number {
  try {
    const value: unknown = read(run.world);
    if (typeof value === "number") return value;
    if (typeof value === "boolean") return Number(value);
    throw `it gave ${value === undefined || value === null ? value : `a value of type ${typeof value}`}, and not a number.`;
  } catch (error) {
    throw run.failure(`The metric ${quote(name)} failed`, error);
  }
}

/** Starts a run, and writes its `--series`. Call the result after each step; a tick that is played again is left out. */
export function writeSeries(run: Run, seed: number, write: (rows: string) => void): () => void {
  let lastTick = -1;
  const afterStep = (): void => {
    if (run.number <= lastTick) return;
    lastTick = run.number;
    const rows = Object.entries(run.game.metrics ?? {}).map(([name, read]) => {
      const value = measure(run, name, read);
      return Number.isFinite(value) ? `${lastTick},${csvCell(name)},1,${value},0,${value},${value}\n` : "";
    });
    write(rows.join(""));
  };
  write(`${SERIES_COLUMNS}\n`);
  run.start(seed);
  afterStep();
  return afterStep;
}
