import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import type { Scenario } from "../core/game.js";
import type { EngineName } from "../engine/minds/brains.js";
import { DEFAULT_PATIENCE_MS } from "../engine/threads/watchdog.js";
import { loadGame } from "../registry/registry.js";
import { Pool } from "./pool/pool.js";
import { legendOf } from "./summary/legend.js";
import { summarise } from "./summary/summarise.js";
import type { InvariantChecks, Summary } from "./summary/summary.js";
import { Sum } from "./summary/totals.js";
import { checkWay, type Trial } from "./trial.js";

export interface StressOptions {
  readonly runs: number;
  /** The default is 0. */
  readonly seed?: number;
  /** The default is one thread a core. It never changes a result. */
  readonly workers?: number;
  /** The default is "tables". It never changes a result. */
  readonly engine?: EngineName;
  /** The default is "sampled". */
  readonly invariants?: InvariantChecks;
  /** Plays every run through a coordinator and creature workers. */
  readonly threaded?: boolean;
  /** The files that hold your own behaviours, invariants or games. */
  readonly load?: readonly string[];
  /** How long a behaviour may take over one decision. */
  readonly patienceMs?: number;
  /** Stops the test, which then gives the summary so far. */
  readonly signal?: AbortSignal;
}

/** Plays seeded runs of a scenario on worker threads, and sums them up as `warren stress --json` does. */
export async function stress(scenario: Scenario, options: StressOptions): Promise<Summary> {
  const { runs, seed = 0, workers = availableParallelism(), engine = "tables", invariants = "sampled" } = options;
  for (const [name, value, least] of [
    ["runs", runs, 1],
    ["seed", seed, 0],
    ["workers", workers, 1],
  ] as const) {
    if (Number.isSafeInteger(value) && value >= least) continue;
    throw new InputError(`${name} must be a whole number from ${least}, but found ${value}.`);
  }
  const load = (options.load ?? []).map((path) => resolve(path));
  const game = await loadGame({ game: scenario.game, load });
  const trial: Trial = { scenario, seed, engine, invariants, way: { kind: options.threaded ? "threaded" : "local" } };
  checkWay(game, trial);
  const started = performance.now();
  const pool = new Pool(Math.min(workers, runs), { load, patienceMs: options.patienceMs ?? DEFAULT_PATIENCE_MS });
  const sum = new Sum();
  try {
    const signal = options.signal ?? new AbortController().signal;
    for await (const { totals } of pool.play(trial, { from: 0, to: runs }, signal)) sum.add(totals);
  } finally {
    await pool.close();
  }
  // Where the scenario came from, and what was set in it, is known only to the caller.
  const legend = legendOf(game, trial, { scenario: scenario.name, watch: ["warren watch SCENARIO", ""] });
  return summarise(legend, { totals: sum.totals(), elapsedMs: performance.now() - started }, runs);
}
