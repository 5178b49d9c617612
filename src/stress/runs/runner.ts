import type { Game } from "../../core/game.js";
import type { Simulation, Violation } from "../../engine/state/simulation.js";
import type { Trial } from "../trial.js";
import { LocalRunner } from "./local-runner.js";

/** One way of playing a trial's runs, one after another, on a stress thread. */
export interface Runner {
  /**
   * Plays a seed to its end, or until it breaks an invariant. The final state is always checked. A runner that can
   * answer at once should, because a promise costs as much as a short run.
   */
  play(seed: number, everyTick: boolean): Violation | undefined | Promise<Violation | undefined>;
  /** Where the last run stands. */
  readonly simulation: Simulation;
  /** Whether the last run left anything to chance. */
  usedChance(): boolean | Promise<boolean>;
  close?(): Promise<void>;
}

/** What a runner is given. */
export interface Bench {
  readonly game: Game;
  readonly trial: Trial;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
  readonly patienceMs: number;
  /** The main thread takes a beacon that stops changing for a hang. */
  readonly beacon: Int32Array;
  /** Makes a simulation's events count towards the tallies. */
  tally(simulation: Simulation): void;
  /** Adds one to a counter of the totals. */
  count(counter: string): void;
}

export async function openRunner(bench: Bench): Promise<Runner> {
  const { way } = bench.trial;
  if (way.kind === "local") return new LocalRunner(bench);
  const { ThreadedRunner, UnlockedRunner } = await import("./threaded-runner.js");
  return way.kind === "threaded" ? new ThreadedRunner(bench) : new UnlockedRunner(bench, way.jitterMs);
}
