import { NOBODY } from "../../core/behaviour.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Run } from "../run.js";
import { sharedWords } from "../state/column-store.js";
import { HEARTBEAT_PULSE } from "../threads/heartbeat.js";
import { sleep } from "../threads/lock.js";
import { nowMs } from "../threads/lock-trace.js";
import { applyMove, checkMove, dropMove, ENDED_TWICE, type StaleMove, whyStale } from "./moves.js";
import { lockOf, type Program } from "./programs.js";
import { SharedTable } from "./shared-table.js";
import type { Action } from "./thread-table.js";

/** The words of `MoveTask.progress`: the threads yet to start, the moves so far, and the outcome if there is one. */
const [STARTING, MOVES, RESULT] = [0, 1, 2];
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
  /** The words of a `SharedTable`. */
  readonly table: Int32Array;
  readonly progress: Int32Array;
}

/** When a step was begun, and how long it was blocked on a lock or asleep. */
interface StepTime {
  action: Action;
  readonly askedMs: number;
  waitedMs: number;
  /** The last thread that held the lock, or had the turn, while this one waited. */
  blocker?: number;
  /** The thread waited for this step in vain. */
  isDenied?: boolean;
}

/** What one thread's move came to. */
export interface Moved {
  readonly creature: number;
  /** Its move's place in the tick. The move that ended the game is the last. */
  readonly rank: number;
  readonly stale: StaleMove | undefined;
  readonly events: Int32Array;
  readonly times: readonly StepTime[];
  readonly endedMs: number;
}

export function moveTask(programs: readonly Program[], jitterMs: number): MoveTask {
  const progress = sharedWords(RESULT + 1);
  progress[STARTING] = programs.filter(({ length }) => length > 0).length;
  progress[RESULT] = NEXT_TICK;
  return { programs, jitterMs, table: SharedTable.wordsFor(programs), progress };
}

/** `NEXT_TICK`, or the outcome once a move has ended the game. */
export function resultOf({ progress }: MoveTask): number {
  return Atomics.load(progress, RESULT);
}

/** Runs one creature's program on its own thread, while the others run theirs. */
export class MovingThread {
  private readonly shared: SharedTable;
  private readonly times: StepTime[] = [];
  private finding = -1;
  private rank = 0;
  private stale: StaleMove | undefined;
  private isUnderWay = false;

  constructor(
    private readonly run: Run,
    private readonly creature: number,
    private readonly task: MoveTask,
    private readonly heartbeat: Int32Array,
  ) {
    this.shared = new SharedTable(task.programs, task.table);
  }

  takeSteps(): Moved {
    const { run, creature, times, shared } = this;
    run.dice.reseed(run.seed);
    run.log.keeping = true;
    run.log.clear();
    try {
      // This needs no guard. Another thread can only wake this one, and `take` allows for that.
      let action = shared.table.nextAction(creature);
      while (action !== undefined && this.take(action)) action = shared.table.nextAction(creature);
    } catch (error) {
      shared.abandon();
      throw run.rulesFailure(error);
    } finally {
      this.showProgress();
    }
    const { rank, stale } = this;
    return { creature, rank, stale, events: run.log.raw(), times, endedMs: nowMs() };
  }

  /** False for a step that can never be taken. */
  private take(action: Action): boolean {
    const { run, creature, task, shared } = this;
    const { table } = shared;
    if (action === "apply" || (lockOf(action) !== undefined && this.times.length > 0)) this.pause();
    const time: StepTime = { action, askedMs: nowMs(), waitedMs: 0 };
    this.times.push(time);
    if (action === "check") this.finding = checkMove(run, creature, resultOf(task));
    if (action === "apply") this.apply();

    let givesUpTurn = false;
    const advance = (): void => {
      // A sleeper that was woken meanwhile takes its lock.
      time.action = table.nextAction(creature) as Action;
      givesUpTurn = table.advance(creature, this.finding < 0);
    };
    const noteWait = (): void => {
      time.action = table.nextAction(creature) as Action;
      const blocker = table.isAsleep(creature) ? table.turn : table.blockerOf(creature);
      if (blocker !== NOBODY && blocker !== creature) time.blocker = blocker;
      this.showProgress();
    };
    time.isDenied = !shared.whenRunnable(creature, advance, noteWait);
    if (time.blocker !== undefined) time.waitedMs = nowMs() - time.askedMs;
    if (givesUpTurn) this.drop();
    return !time.isDenied;
  }

  private drop(): void {
    const { run, creature, task } = this;
    dropMove(run, creature, this.finding, resultOf(task));
    this.rank = Atomics.add(task.progress, MOVES, 1);
  }

  private apply(): void {
    const { run, creature, finding } = this;
    const { progress, programs } = this.task;
    const why = whyStale(run, creature, finding);
    if (why !== undefined) this.stale = { creature, why };
    const result = applyMove(run, creature, finding);
    const endsGame = result !== NEXT_TICK && Atomics.compareExchange(progress, RESULT, NEXT_TICK, result) === NEXT_TICK;
    if (result !== NEXT_TICK && !endsGame) this.stale ??= { creature, why: ENDED_TWICE };
    this.rank = endsGame ? programs.length : Atomics.add(progress, MOVES, 1);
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
