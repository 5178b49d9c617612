import type { LockName, ThreadStep } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { sharedWords } from "../state/column-store.js";
import { HEARTBEAT_PULSE } from "../threads/heartbeat.js";
import { sleep } from "../threads/lock.js";
import { nowMs } from "../threads/lock-trace.js";
import { LockTable } from "./lock-table.js";
import { applyMove, checkMove, ENDED_TWICE, type StaleMove, whyStale } from "./moves.js";
import { lockOf, type Program } from "./programs.js";

/** The words of `MoveTask.progress`: the threads yet to start, the applies so far, and the outcome if there is one. */
const [STARTING, APPLIED, RESULT] = [0, 1, 2];
const LONGEST_START_MS = 1000;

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

/** When a step was begun, and how long it was blocked on a lock. */
interface StepTime {
  readonly position: number;
  readonly askedMs: number;
  waitedMs: number;
  /** The last thread that held the lock while this one waited. */
  blocker?: number;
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

/** Runs one creature's program on its own thread, while the others run theirs. */
export class MovingThread {
  private readonly table: LockTable;
  private readonly times: StepTime[] = [];
  private position = 0;
  private finding = -1;
  private turn = 0;
  private stale: StaleMove | undefined;
  private isUnderWay = false;

  constructor(
    private readonly run: Run,
    private readonly creature: number,
    private readonly task: MoveTask,
    private readonly heartbeat: Int32Array,
  ) {
    this.table = new LockTable(task.table, task.programs.length);
  }

  takeSteps(): Moved {
    const { run, creature, times } = this;
    const program = this.task.programs[creature];
    run.dice.reseed(run.seed);
    run.log.keeping = true;
    run.log.clear();
    try {
      while (this.position < program.length && this.take(program[this.position])) this.position++;
    } catch (error) {
      this.table.abandon();
      throw run.rulesFailure(error);
    } finally {
      this.showProgress();
    }
    const { position, turn, stale } = this;
    return { creature, position, turn, stale, events: run.log.raw(), times, endedMs: nowMs() };
  }

  /** False for a lock that will never be granted. */
  private take(step: ThreadStep): boolean {
    const { run, creature, task, table, position } = this;
    if (step === "apply" && this.finding < 0) return true;
    const lock = lockOf(step);
    if (step === "apply" || (lock !== undefined && position > 0)) this.pause();
    const time: StepTime = { position, askedMs: nowMs(), waitedMs: 0 };
    this.times.push(time);
    if (step === "check") this.finding = checkMove(run, creature, resultOf(task));
    else if (step === "apply") this.apply();
    else if ("unlock" in step) table.release(task.locks.indexOf(step.unlock));
    else {
      const isGranted = table.acquire(creature, task.locks.indexOf(step.lock), (holder) => {
        time.blocker = holder;
        this.showProgress();
      });
      if (time.blocker !== undefined) time.waitedMs = nowMs() - time.askedMs;
      return isGranted;
    }
    return true;
  }

  private apply(): void {
    const { run, creature, finding } = this;
    const { progress, programs } = this.task;
    const why = whyStale(run, creature, finding);
    if (why !== undefined) this.stale = { creature, why };
    const result = applyMove(run, creature, finding);
    const endsGame = result !== NEXT_TICK && Atomics.compareExchange(progress, RESULT, NEXT_TICK, result) === NEXT_TICK;
    if (result !== NEXT_TICK && !endsGame) this.stale ??= { creature, why: ENDED_TWICE };
    this.turn = endsGame ? programs.length : Atomics.add(progress, APPLIED, 1);
  }

  /** Threads wake far apart on a busy machine, so a pause first waits until every other has paused, blocked or finished. */
  private pause(): void {
    const { progress, jitterMs } = this.task;
    if (jitterMs === 0) return;
    this.showProgress();
    for (let left = Atomics.load(progress, STARTING); left > 0; left = Atomics.load(progress, STARTING)) {
      if (Atomics.wait(progress, STARTING, left, LONGEST_START_MS) === "timed-out") break;
    }
    sleep(jitterMs * (0.5 + Math.random() / 2));
  }

  private showProgress(): void {
    const { progress } = this.task;
    this.heartbeat[HEARTBEAT_PULSE]++;
    if (!this.isUnderWay && Atomics.sub(progress, STARTING, 1) === 1) Atomics.notify(progress, STARTING);
    this.isUnderWay = true;
  }
}
