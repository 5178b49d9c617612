import type { LockSpan } from "./threads/lock-trace.js";

/** Whoever answers for the creatures in one tick. */
export interface Decider {
  /** Fills in the round's intents. It returns a promise only if it has to wait. */
  decide(): Promise<void> | void;
  /** Writes to the world what came with the intents, such as modes. It is called under the write lock, before the rules. */
  commit?(): void;
  /** Takes the place of `Run.applyRules`. */
  resolve?(): number;
}

/** What a viewer needs to know of a coordinator's workers, to read the world beside them. */
export interface Workers {
  readonly size: number;
  readonly lock: { readonly words: Int32Array };
  /** Turns with the lock, when they are traced. Whoever reads them empties the list. */
  readonly spans: LockSpan[] | undefined;
}

/** Where a run's intents come from, tick after tick: behaviours on this thread, or behaviours on workers. */
export interface IntentSource extends Decider {
  /** Whether it can carry on from any saved state, or only from the start. */
  readonly stateless: boolean;
  /** Whether it has left anything to chance since `reset`. */
  readonly usedDice: boolean;
  /** The run is about to start, or to start again. */
  reset(): void;
  /** The threads that decide, if other threads do. */
  readonly workers?: Workers;
  /** Starts those threads now, and not when the first round needs them. A failure shows in that round. */
  warmUp?(): Promise<void>;
  /** Changes the world while no other thread reads it. Absent when there is no other thread. */
  exclusively?<Result>(change: () => Result): Result;
}

/** For a run that is only looked at, or whose ticks each get a `Decider` of their own. */
export const NO_SOURCE: IntentSource = { stateless: true, usedDice: false, reset() {}, decide() {} };
