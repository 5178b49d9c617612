import type { Game } from "../../core/game.js";
import type { Simulation } from "../../engine/state/simulation.js";
import type { Stop } from "../summary/totals.js";
import type { Trial } from "../trial.js";
import { LocalRunner } from "./local-runner.js";

/** One way of playing a trial's runs, one after another, on a stress thread. */
export interface Runner {
  /**
   * Plays a seed to its end, or until it breaks an invariant. The final state is always checked. A runner that can
   * answer at once should, because a promise costs as much as a short run.
   */
  play(seed: number, everyTick: boolean): Stop | undefined | Promise<Stop | undefined>;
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
  /** Adds to a counter of the totals. The default is one. */
  count(counter: string, times?: number): void;
}

export async function openRunner(bench: Bench): Promise<Runner> {
  const { way } = bench.trial;
  if (way.kind === "local") return new LocalRunner(bench);
  if (way.kind === "chaos") return new (await import("../faults/chaos-runner.js")).ChaosRunner(bench);
  if (way.kind === "bot") return new (await import("../bots/bot-runner.js")).BotRunner(bench, way);
  const { ThreadedRunner, UnlockedRunner } = await import("./threaded-runner.js");
  return way.kind === "threaded" ? new ThreadedRunner(bench) : new UnlockedRunner(bench, way.jitterMs);
}
