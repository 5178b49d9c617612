import { InputError } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import type { EngineName } from "../engine/minds/brains.js";
import type { BotWay } from "./bots/bot-way.js";
import type { InvariantChecks } from "./summary/summary.js";
import type { Totals } from "./summary/totals.js";

/** How each run is played. `runs/runner.ts` has a runner for each kind. */
export type Way =
  | { readonly kind: "local" }
  | { readonly kind: "threaded" }
  | { readonly kind: "unlocked"; readonly jitterMs: number }
  | { readonly kind: "chaos" }
  | BotWay;

/** All that decides a test's runs, as plain data. Run `i` has the seed `runSeed(seed, i)`. */
export interface Trial {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly engine: EngineName;
  readonly invariants: InvariantChecks;
  readonly way: Way;
  /** Set when a row is wanted for each run. */
  readonly rows?: RowFormat;
}

export interface RowFormat {
  readonly kind: "csv" | "jsonl";
  /** What ends each row: the cells that tell this trial from the others in the file, and the line feed. */
  readonly ending: string;
}

/** Run indexes from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** What came of a range of runs. */
export interface Batch {
  readonly totals: Totals;
  readonly rows: string;
}

/** Whoever plays the runs: this machine's threads, or the workers of a queue. */
export interface BatchSource {
  /** Batches that cover the range, in order. It ends early, and quietly, when `signal` aborts. */
  play(trial: Trial, range: Range, signal: AbortSignal): AsyncIterable<Batch>;
}

/** Refuses a scenario that cannot be played in the trial's way. */
export function checkWay(game: Game, { scenario, way }: Trial): void {
  if (way.kind === "threaded" || way.kind === "unlocked" || !game.cast(scenario.setup).byArrival) return;
  const remedy = {
    local: "Add --threaded.",
    chaos: "No run has to match another, so --chaos has nothing to check. Use --threaded.",
    bot: "A bot has no such thread. Choose another order.",
  }[way.kind];
  throw new InputError(`This scenario orders moves by which real thread answers first. ${remedy}`);
}
