import type { Game, Scenario } from "../../../core/game.js";
import type { Run } from "../../../engine/run.js";
import type { ThreadSettings } from "../pool/task.js";
import type { Counter, Stop } from "../summary/totals.js";
import type { Trial } from "../trial.js";

/** One mode of playing a trial's runs, one after another, on a stress thread. */
export interface Runner {
  /** A run of this scenario, in which the seeds that follow are played. */
  open(scenario: Scenario): Run;
  /**
   * Plays a seed to its end, or until it breaks an invariant. The final state is always checked. A runner that can
   * answer at once should, because a promise costs as much as a short run.
   */
  play(seed: number, everyTick: boolean): Stop | undefined | Promise<Stop | undefined>;
  /** Something besides the dice may decide a run: a program, or the timing of threads. */
  readonly isUnpredictable?: boolean;
  close?(): Promise<void>;
}

/** What a runner is given. */
export interface RunnerContext extends ThreadSettings {
  readonly game: Game;
  readonly trial: Trial;
  /** The main thread takes a heartbeat that stops changing for a hang. */
  readonly heartbeat: Int32Array;
  count(counter: Counter, times: number): void;
}
