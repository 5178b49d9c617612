// A thread's steps, as a trace tells them.
import { NEXT_TICK } from "../../core/game.js";
import { listed } from "../../core/words.js";
import type { Run } from "../run.js";
import { lockLabel, threadName, whoseTurn, wordsOf } from "./moves.js";
import type { Action, ThreadTable } from "./thread-table.js";
import type { LockWait, TraceStep } from "./trace.js";

const UNHEARD = "nobody is asleep";

/** The step that a thread is about to take. If that is a check, `finding` is what it has found. */
export function tellStep(run: Run, table: ThreadTable, thread: number, finding: number, result: number): TraceStep {
  const action = table.nextAction(thread) as Action;
  const told = (step: TraceStep["step"], detail: string): TraceStep => ({
    thread: threadName(run, thread),
    step,
    detail,
  });
  const sleepers = (condition: string): string[] => table.sleepersOn(condition).map((one) => threadName(run, one));
  switch (action) {
    case "check": {
      const isOver = result !== NEXT_TICK;
      const found = isOver ? "the game is over" : wordsOf(run).check(run.world, thread, run.intents[thread], finding);
      return told("check", finding < 0 ? `${found}, so there is no move` : found);
    }
    case "apply":
      return told("apply", wordsOf(run).apply(run.world, thread, finding));
    case "pass":
      return told("pass", `now ${whoseTurn(run, table.nextTurn)}`);
    case "wake":
      return told("wake", "it gets the wake-up");
  }
  if ("lock" in action) return told("lock", lockLabel(run, action.lock));
  if ("unlock" in action) return told("unlock", lockLabel(run, action.unlock));
  if ("wakeAll" in action) return told("wake all", listed(sleepers(action.wakeAll)) || UNHEARD);
  if ("wakeOne" in action) return told("wake one", listed(sleepers(action.wakeOne), "or") || UNHEARD);
  const sequel = thread === table.turn ? "goes on" : `unlocks ${lockLabel(run, action.under)} and sleeps`;
  return told("wait", `${whoseTurn(run, table.turn)}, so it ${sequel}`);
}

/** The step that a deadlocked thread never gets to take. */
export function deniedStep({ thread, waitsFor, heldBy, hasTurn }: LockWait): TraceStep {
  if (heldBy !== null) return { thread, step: "lock", detail: waitsFor, wrong: `waits for ever: ${heldBy} holds it` };
  return { thread, step: "wake", detail: "never", wrong: `sleeps for ever${hasTurn ? ", though it is its turn" : ""}` };
}
