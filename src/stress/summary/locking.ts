import { NO_DEADLOCK } from "../../engine/locking/moves.js";
import type { LockingSummary } from "./summary.js";
import type { Totals } from "./totals.js";

/** The counter of the time for which threads were blocked on a discipline's locks. */
export const WAITED_MICROSECONDS = "waitedMicroseconds";

export function lockingSummary(discipline: string, { broken, counters, lengths }: Totals): LockingSummary {
  const violations = broken.reduce((sum, { count }) => sum + count, 0);
  const deadlocks = broken.find(({ invariant }) => invariant === NO_DEADLOCK)?.count ?? 0;
  const ticks = lengths.reduce((sum, [, length, runs]) => sum + length * runs, 0);
  const waitedMs = (counters[WAITED_MICROSECONDS] ?? 0) / 1000;
  const waitedMsPerTick = Number((waitedMs / Math.max(1, ticks)).toFixed(3));
  return { discipline, corrupt: violations - deadlocks, deadlocks, waitedMs, waitedMsPerTick };
}
