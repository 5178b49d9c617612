import { drawSeed } from "../engine/seeds.js";
import { aroundSeed } from "../scenario/command-line.js";
import type { Summary } from "../stress/summary/summary.js";
import { checkWhole, contentsOf, type Scenario } from "./scenario.js";

export interface StressOptions {
  readonly runs: number;
  /** One is drawn when it is left out. The summary has it. */
  readonly seed?: number;
  readonly workers?: number;
  readonly engine?: "actors" | "tables";
  /** "all" checks every tick of every run. */
  readonly invariants?: "sampled" | "all";
  /** Stops the test, which then gives the summary so far. */
  readonly signal?: AbortSignal;
}

/** Plays seeded runs on worker threads, and sums them up as `warren stress --json` does. */
export async function stress(scenario: Scenario, options: StressOptions): Promise<Summary> {
  const { runs, seed = drawSeed(), workers, engine, invariants, signal } = options;
  checkWhole("runs", runs ?? 0, 1);
  checkWhole("seed", seed, 0);
  checkWhole("workers", workers, 1);
  const { data, nameOrFile, set, load } = contentsOf(scenario);
  const watch = aroundSeed(["watch", nameOrFile], [], { set, load });
  const { stress: play } = await import("../stress/stress.js");
  return play(data, { runs, seed, workers, engine, invariants, signal, load, watch });
}
