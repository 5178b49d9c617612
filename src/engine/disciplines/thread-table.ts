import { NOBODY } from "../../core/behaviour.js";
import type { LockName, ThreadStep, WaitStep } from "../../core/discipline.js";
import { lockOf, locksHeld, type Program, takesTurns } from "./programs.js";

/** What a thread does next. A sleeper can only "wake", and then it has to take its lock again. */
export type Action = ThreadStep | "wake";

/** The table's first words. Each thread's position in its program follows, and then each thread's phase. */
const [TURNS_PASSED, OUT_OF_TURN, HEAD_WORDS] = [0, 1, 2];
/** The phases of a `wait`. A thread is "offered" a wake-up that only one sleeper can have. */
const [AWAKE, ASLEEP, OFFERED, WOKEN] = [0, 1, 2, 3];

/**
 * Where one tick's threads stand, and so what locks, waits and turns mean. The explorer steps copies of its words, and
 * real threads share one set.
 *
 * To wake one sleeper is to offer each a wake-up, which the first of them to run takes. Nobody else runs meanwhile. So
 * the order of the threads is the only choice that a scheduler ever makes.
 */
export class ThreadTable {
  readonly threads: readonly number[];
  /** Those who were in the game when the tick began. The turn goes down this list. */
  private readonly roster: readonly number[];
  private readonly held: readonly LockName[][][];

  constructor(
    readonly programs: readonly Program[],
    public words: number[] | Int32Array = ThreadTable.atStart(programs),
  ) {
    this.threads = [...programs.keys()];
    this.roster = this.threads.filter((thread) => programs[thread].length > 0);
    this.held = programs.map(locksHeld);
  }

  static atStart(programs: readonly Program[]): number[] {
    return new Array<number>(HEAD_WORDS + 2 * programs.length).fill(0).with(OUT_OF_TURN, NOBODY);
  }

  /** The thread whose turn it is, or `NOBODY` once all have had theirs. */
  get turn(): number {
    return this.roster[this.words[TURNS_PASSED]] ?? NOBODY;
  }

  get nextTurn(): number {
    return this.roster[this.words[TURNS_PASSED] + 1] ?? NOBODY;
  }

  /** The thread that has moved out of turn, or `NOBODY`. The tick stops there. */
  get outOfTurn(): number {
    return this.words[OUT_OF_TURN];
  }

  positionOf(thread: number): number {
    return this.words[HEAD_WORDS + thread];
  }

  isAsleep(thread: number): boolean {
    return this.phaseOf(thread) === ASLEEP || this.phaseOf(thread) === OFFERED;
  }

  /** Undefined once the thread is done. */
  nextAction(thread: number): Action | undefined {
    if (this.isAsleep(thread)) return "wake";
    return this.phaseOf(thread) === WOKEN ? { lock: this.waitOf(thread).under } : this.stepOf(thread);
  }

  locksOf(thread: number): readonly LockName[] {
    const held = this.held[thread][this.positionOf(thread)];
    return this.phaseOf(thread) === AWAKE ? held : held.filter((lock) => lock !== this.waitOf(thread).under);
  }

  /** The thread that holds the lock which this one wants next, or `NOBODY`. */
  blockerOf(thread: number): number {
    const lock = lockOf(this.nextAction(thread));
    return lock === undefined ? NOBODY : this.threads.findIndex((other) => this.locksOf(other).includes(lock));
  }

  sleepersOn(condition: string): number[] {
    return this.threads.filter((thread) => this.isAsleep(thread) && this.waitOf(thread).wait === condition);
  }

  canRun(thread: number): boolean {
    if (this.stepOf(thread) === undefined || this.outOfTurn !== NOBODY) return false;
    if (this.threads.some((other) => this.phaseOf(other) === OFFERED)) return this.phaseOf(thread) === OFFERED;
    return !this.isAsleep(thread) && this.blockerOf(thread) === NOBODY;
  }

  /** With none, the tick is over or deadlocked. */
  runnable(): number[] {
    return this.threads.filter((thread) => this.canRun(thread));
  }

  unfinished(): number[] {
    return this.threads.filter((thread) => this.stepOf(thread) !== undefined);
  }

  /**
   * Takes the next action of a thread that can run. A `check` or an `apply` is the caller's to make, beforehand.
   * `isDropped` is what the thread's latest check found. True if the thread takes turns, and has now skipped its `apply`.
   */
  advance(thread: number, isDropped: boolean): boolean {
    const isApply = this.stepOf(thread) === "apply";
    if (!this.act(thread)) return false;
    this.words[HEAD_WORDS + thread]++;
    const skips = isDropped && this.stepOf(thread) === "apply";
    if (skips) this.words[HEAD_WORDS + thread]++;
    if (!(isApply || skips) || !takesTurns(this.programs[thread])) return false;
    if (thread !== this.turn) this.words[OUT_OF_TURN] = thread;
    return skips;
  }

  /** False if the thread is still at the same step of its program, as it is all through a wait. */
  private act(thread: number): boolean {
    const step = this.stepOf(thread) as ThreadStep;
    if (step === "pass") this.words[TURNS_PASSED]++;
    if (typeof step === "string") return true;
    if ("wakeAll" in step) this.setPhase(this.sleepersOn(step.wakeAll), WOKEN);
    if ("wakeOne" in step) this.setPhase(this.sleepersOn(step.wakeOne), OFFERED);
    return "wait" in step ? this.wait(thread, step) : true;
  }

  private wait(thread: number, { wait: condition, test }: WaitStep): boolean {
    switch (this.phaseOf(thread)) {
      case OFFERED:
        this.setPhase(this.sleepersOn(condition), ASLEEP);
        this.setPhase([thread], WOKEN);
        return false;
      case WOKEN:
        this.setPhase([thread], AWAKE);
        return test === "if";
      default:
        if (thread !== this.turn) this.setPhase([thread], ASLEEP);
        return thread === this.turn;
    }
  }

  private stepOf(thread: number): ThreadStep | undefined {
    return this.programs[thread][this.positionOf(thread)];
  }

  private waitOf(thread: number): WaitStep {
    return this.stepOf(thread) as WaitStep;
  }

  private phaseOf(thread: number): number {
    return this.words[HEAD_WORDS + this.programs.length + thread];
  }

  private setPhase(threads: readonly number[], phase: number): void {
    for (const thread of threads) this.words[HEAD_WORDS + this.programs.length + thread] = phase;
  }
}
