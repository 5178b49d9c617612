import { availableParallelism } from "node:os";
import type { Scenario } from "../core/game.js";
import type { EngineName } from "../engine/behaviours/compile.js";
import { DEFAULT_PATIENCE_MS } from "../engine/threads/beacon.js";
import { loadGame } from "../registry/registry.js";
import { Pool } from "./pool/pool.js";
import { legendOf, type Naming } from "./summary/legend.js";
import { summarise } from "./summary/summarise.js";
import type { InvariantChecks, Summary } from "./summary/summary.js";
import { Sum } from "./summary/totals.js";
import { checkMode, type Trial } from "./trial.js";

interface StressOptions {
  readonly runs: number;
  readonly seed: number;
  /** The default is one thread a core. It never changes a result. */
  readonly workers?: number;
  /** The default is "tables". It never changes a result. */
  readonly engine?: EngineName;
  /** The default is "sampled". */
  readonly invariants?: InvariantChecks;
  /** Absolute paths, as for `--load`. */
  readonly load: readonly string[];
  /** How long a behaviour may take over one decision. */
  readonly patienceMs?: number;
  readonly watch?: Naming["watch"];
  /** Stops the test, which then gives the summary so far. */
  readonly signal?: AbortSignal;
}

/** Plays seeded runs of a scenario on worker threads, and sums them up as `warren stress --json` does. */
export async function stress(scenario: Scenario, options: StressOptions): Promise<Summary> {
  const { runs, seed, load, workers = availableParallelism(), engine = "tables", invariants = "sampled" } = options;
  const game = await loadGame({ game: scenario.game, load });
  const kind = game.cast(scenario.setup).byArrival ? "threaded" : "local";
  const trial: Trial = { scenario, seed, engine, invariants, mode: { kind } };
  checkMode(game, trial);
  const started = performance.now();
  const pool = new Pool(Math.min(workers, runs), { load, patienceMs: options.patienceMs ?? DEFAULT_PATIENCE_MS });
  const sum = new Sum();
  try {
    const signal = options.signal ?? new AbortController().signal;
    for await (const { totals } of pool.play(trial, { from: 0, to: runs }, signal)) sum.add(totals);
  } finally {
    await pool.close();
  }
  const legend = legendOf(game, trial, { scenario: scenario.name, watch: options.watch ?? ["", ""] });
  return summarise(legend, { totals: sum.totals(), elapsedMs: performance.now() - started }, runs);
}
