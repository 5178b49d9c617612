// Why a tick's threads have stopped before their ends.
import { NOBODY } from "../../core/behaviour.js";
import type { Violation } from "../failures.js";
import type { Run } from "../run.js";
import { lockLabel, NO_DEADLOCK, NO_MOVE_OUT_OF_TURN, threadName, whoseTurn } from "./moves.js";
import { lockOf } from "./programs.js";
import type { ThreadTable } from "./thread-table.js";
import { describeWait, type LockWait } from "./trace.js";

/** For a table in which no thread can run. Undefined if that is because all are done. */
export function stoppage(run: Run, table: ThreadTable): Violation | undefined {
  const tick = run.number;
  if (table.outOfTurn !== NOBODY) {
    const detail = `${threadName(run, table.outOfTurn)} moved out of turn: ${whoseTurn(run, table.turn)}`;
    return { invariant: NO_MOVE_OUT_OF_TURN, detail, tick };
  }
  const deadlock = deadlocked(table).map((thread) => waitOf(run, table, thread));
  if (deadlock.length === 0) return undefined;
  return { invariant: NO_DEADLOCK, detail: deadlock.map(describeWait).join("; "), tick, deadlock };
}

/** A cycle, in which each thread waits for the next one's lock. Without one, some sleep and any others wait for those. */
function deadlocked(table: ThreadTable): number[] {
  for (const first of table.threads) {
    const chain: number[] = [];
    let thread = first;
    for (; thread !== NOBODY && !chain.includes(thread); thread = table.blockerOf(thread)) chain.push(thread);
    if (thread === first) return chain;
  }
  return table.runnable().length > 0 ? [] : table.unfinished();
}

function waitOf(run: Run, table: ThreadTable, thread: number): LockWait {
  const lock = lockOf(table.nextAction(thread));
  const waiter = {
    thread: threadName(run, thread),
    holds: table.locksOf(thread).map((held) => lockLabel(run, held)),
  };
  if (lock === undefined) return { ...waiter, waitsFor: "a wake-up", heldBy: null, hasTurn: thread === table.turn };
  return { ...waiter, waitsFor: lockLabel(run, lock), heldBy: threadName(run, table.blockerOf(thread)) };
}
