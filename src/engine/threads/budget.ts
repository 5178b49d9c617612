import type { Budget } from "../../core/analysis.js";
import type { Scenario } from "../../core/game.js";
import { HEARTBEAT_CANCELLED, HEARTBEAT_PULSE } from "./heartbeat.js";

/** The clock is read once for this much work, which is about a millisecond. */
const WORK_PER_LOOK = 100_000;

/** What a thread is given to search. A search has its own, so that a behaviour that spins can be stopped. */
export interface SearchPlan {
  readonly scenario: Scenario;
  readonly seed: number;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
  readonly bytes: number;
  readonly timeMs: number;
}

/** A budget whose time runs from now, or until it is cancelled. Each look at the clock is also a sign of life. */
export function startBudget({ bytes, timeMs }: SearchPlan, heartbeat: Int32Array): Budget {
  const deadline = performance.now() + timeMs;
  let inTime = true;
  let unwatched = 0;
  heartbeat[HEARTBEAT_PULSE]++;
  const allows: Budget["allows"] = (work) => {
    unwatched += work;
    if (unwatched < WORK_PER_LOOK) return inTime;
    unwatched = 0;
    heartbeat[HEARTBEAT_PULSE]++;
    inTime = performance.now() < deadline && Atomics.load(heartbeat, HEARTBEAT_CANCELLED) === 0;
    return inTime;
  };
  return { bytes, allows };
}
