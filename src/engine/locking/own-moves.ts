import type { LockName } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { sharedWords } from "../state/column-store.js";
import { BEACON_PULSE } from "../threads/beacon.js";
import { sleep } from "../threads/lock.js";
import { nowMs } from "../threads/lock-trace.js";
import type { Share } from "../threads/mailbox.js";
import { LockTable } from "./lock-table.js";
import { applyMove, checkMove, type StaleMove, whyStale } from "./moves.js";
import { lockOf, type Program } from "./programs.js";

/** The words of `MoveTask.progress`: the threads yet to start, the applies so far, and the outcome if there is one. */
const [STARTING, APPLIED, RESULT] = [0, 1, 2];
const LONGEST_START_MS = 100;

/** How creatures' threads apply their own moves, when the coordinator does not. */
export interface Locking {
  /** The default is "none". */
  readonly discipline?: string;
  /** The longest pause before an apply, and before each lock but a thread's first step. */
  readonly jitterMs: number;
}

/** What every thread is given for one tick. */
export interface MoveTask {
  readonly programs: readonly Program[];
  readonly jitterMs: number;
  /** A lock's number in the table is its position here. */
  readonly locks: readonly LockName[];
  readonly table: Int32Array;
  readonly progress: Int32Array;
}

/** When a step was begun, and when it could go ahead. The two differ for a lock that had to be waited for. */
interface StepTime {
  readonly position: number;
  readonly askedMs: number;
  readonly heldMs: number;
}

/** What one thread's move came to. */
export interface Moved {
  readonly creature: number;
  /** Where in its program it stopped: the end, unless it gave up on a lock. */
  readonly position: number;
  /** Its move's place in the tick. The move that ended the game is the last. */
  readonly turn: number;
  readonly stale: StaleMove | undefined;
  readonly events: Int32Array;
  readonly times: readonly StepTime[];
  readonly endedMs: number;
}

export function moveTask(programs: readonly Program[], jitterMs: number): MoveTask {
  const locks = [...new Set(programs.flat().flatMap((step) => lockOf(step) ?? []))];
  const progress = sharedWords(RESULT + 1);
  progress[STARTING] = programs.filter(({ length }) => length > 0).length;
  progress[RESULT] = NEXT_TICK;
  return { programs, jitterMs, locks, table: LockTable.wordsFor(programs.length, locks.length), progress };
}

/** `NEXT_TICK`, or the outcome once a move has ended the game. */
export function resultOf({ progress }: MoveTask): number {
  return Atomics.load(progress, RESULT);
}

/** Runs a worker's program while the others run theirs. Under a discipline, each worker has one creature. */
export function moveOwnCreatures(run: Run, { from: creature }: Share, task: MoveTask, beacon: Int32Array): Moved {
  const table = new LockTable(task.table, task.programs.length);
  run.dice.reseed(run.seed);
  run.log.keeping = true;
  run.log.clear();
  if (task.jitterMs > 0) startTogether(task.progress);
  try {
    return takeSteps(run, creature, task, table, () => beacon[BEACON_PULSE]++);
  } catch (error) {
    table.abandon();
    throw run.failure(`The rules of ${run.game.name} failed`, error);
  }
}

function takeSteps(run: Run, creature: number, task: MoveTask, table: LockTable, pulse: () => void): Moved {
  const { programs, jitterMs, locks, progress } = task;
  const program = programs[creature];
  const times: StepTime[] = [];
  let [position, finding, turn] = [0, -1, 0];
  let stale: StaleMove | undefined;
  for (; position < program.length; position++) {
    const step = program[position];
    if (step === "apply" && finding < 0) continue;
    const lock = lockOf(step);
    if (step === "apply" || (lock !== undefined && position > 0)) sleep(jitterMs * (0.5 + Math.random() / 2));
    const askedMs = nowMs();
    const isGranted = lock === undefined || table.acquire(creature, locks.indexOf(lock), pulse);
    times.push({ position, askedMs, heldMs: lock === undefined ? askedMs : nowMs() });
    if (!isGranted) break;
    if (step === "check") finding = checkMove(run, creature, resultOf(task));
    else if (step === "apply") {
      const why = whyStale(run, creature, finding);
      if (why !== undefined) stale = { creature, why };
      const result = applyMove(run, creature, finding);
      const endsGame =
        result !== NEXT_TICK && Atomics.compareExchange(progress, RESULT, NEXT_TICK, result) === NEXT_TICK;
      turn = endsGame ? programs.length : Atomics.add(progress, APPLIED, 1);
    } else if ("unlock" in step) table.release(locks.indexOf(step.unlock));
  }
  return { creature, position, turn, stale, events: run.log.raw(), times, endedMs: nowMs() };
}

/** The threads are sent their task one after another. Without this, the first may be done before the last has begun. */
function startTogether(progress: Int32Array): void {
  if (Atomics.sub(progress, STARTING, 1) === 1) Atomics.notify(progress, STARTING);
  for (let left = Atomics.load(progress, STARTING); left > 0; left = Atomics.load(progress, STARTING)) {
    if (Atomics.wait(progress, STARTING, left, LONGEST_START_MS) === "timed-out") return;
  }
}
