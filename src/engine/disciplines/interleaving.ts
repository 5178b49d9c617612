import { NOBODY } from "../../core/behaviour.js";
import type { Discipline, LockName, ThreadStep } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Violation } from "../failures.js";
import type { LocalRun } from "../local-run.js";
import type { Run } from "../run.js";
import { Footprints } from "./footprints.js";
import {
  applyMove,
  checkMove,
  ENDED_TWICE,
  finishMoves,
  lockLabel,
  NO_DEADLOCK,
  type StaleMove,
  threadName,
  whyStale,
  wordsOf,
} from "./moves.js";
import { linkedGroups, lockOf, locksHeld, type Program, programsFor } from "./programs.js";
import { describeWait, type LockWait, type TraceStep } from "./trace.js";

/** Where the threads stand. With the world, it is all that decides what can happen next. It is never changed in place. */
export interface Threads {
  /** By thread: the position of its next step. */
  readonly positions: readonly number[];
  /** By thread: what its check found, until that is applied. */
  readonly findings: readonly number[];
  /** `NEXT_TICK`, or the outcome once a move has ended the game. */
  readonly result: number;
  readonly stale?: StaleMove;
}

/** One tick's threads, run a step at a time on the calling thread, in whatever order a scheduler asks for. */
export class Interleaving {
  state: Threads;
  /** By thread: the places of its move. Undefined in a game that does not tell. */
  private readonly places: readonly (readonly number[])[] | undefined;
  private readonly footprints: Footprints | undefined;
  private readonly held: readonly LockName[][][];

  /** The tick's intents must be known. Give a `trace` to have each step told there. */
  constructor(
    readonly run: Run,
    readonly programs: readonly Program[],
    readonly trace?: TraceStep[],
  ) {
    const { game, world, intents } = run;
    const zeros = programs.map(() => 0);
    this.state = { positions: zeros, findings: zeros, result: NEXT_TICK };
    this.held = programs.map(locksHeld);
    this.places =
      game.moves?.places &&
      programs.map(({ length }, thread) => {
        const move = length === 0 ? undefined : game.moves?.places?.(world, thread, intents[thread]);
        return move === undefined ? [] : [move.own, move.target];
      });
    this.footprints = this.places && new Footprints(run);
  }

  /**
   * Numbers each thread by its group. Threads are linked by a place that the game names, by a word of the world that
   * they have been seen to contest, and by whatever else `alsoShared` gives. So groups can only grow as steps are taken.
   */
  groups(alsoShared: (thread: number) => readonly LockName[] = () => []): number[] {
    const { places, footprints, programs } = this;
    if (places === undefined || footprints === undefined) return programs.map(() => 0);
    return linkedGroups(places.map((own, thread) => [...own, ...footprints.contested(thread), ...alsoShared(thread)]));
  }

  /** Undefined once the thread is done. */
  nextStep(thread: number): ThreadStep | undefined {
    return this.programs[thread][this.state.positions[thread]];
  }

  locksOf(thread: number): readonly LockName[] {
    return this.held[thread][this.state.positions[thread]];
  }

  /** The thread that holds the lock which this one wants next, or `NOBODY`. */
  blockerOf(thread: number): number {
    const lock = lockOf(this.nextStep(thread));
    return lock === undefined ? NOBODY : this.programs.findIndex((_, other) => this.locksOf(other).includes(lock));
  }

  canRun(thread: number): boolean {
    return this.nextStep(thread) !== undefined && this.blockerOf(thread) === NOBODY;
  }

  /** With none, the tick is over or deadlocked. */
  runnable(): number[] {
    return [...this.programs.keys()].filter((thread) => this.canRun(thread));
  }

  /** Takes the next step of a thread that can run. */
  take(thread: number): void {
    const { run } = this;
    const step = this.nextStep(thread) as ThreadStep;
    const world = this.footprints?.worldFor(thread) ?? run.world;
    let { positions, findings, result, stale } = this.state;
    if (step === "check") {
      findings = findings.with(thread, checkMove(run, thread, result, world));
      this.tell(thread, step, () => this.describeCheck(thread, findings[thread]));
    } else if (step === "apply") {
      let why = whyStale(run, thread, findings[thread], world);
      const detail = this.trace ? wordsOf(run).apply(run.world, thread, findings[thread]) : "";
      const own = applyMove(run, thread, findings[thread], world);
      if (result === NEXT_TICK) result = own;
      else if (own !== NEXT_TICK) why ??= ENDED_TWICE;
      if (why !== undefined) stale ??= { creature: thread, why };
      this.tell(thread, step, () => detail, why && `its check is out of date: ${why}`);
      findings = findings.with(thread, -1);
    } else if ("lock" in step) this.tell(thread, "lock", () => lockLabel(run, step.lock));
    else this.tell(thread, "unlock", () => lockLabel(run, step.unlock));
    const next = positions[thread] + 1;
    const skips = this.programs[thread][next] === "apply" && findings[thread] < 0;
    positions = positions.with(thread, skips ? next + 1 : next);
    this.state = { positions, findings, result, stale };
  }

  /** Ends the tick once no thread can run, and leaves what went wrong in `run.fault`. It returns what `resolve` would. */
  conclude(): number {
    const { run, state } = this;
    const deadlock = this.deadlock();
    const result = deadlock === undefined ? finishMoves(run, state.result, state.stale) : NEXT_TICK;
    const fault = deadlock ?? run.fault;
    run.fault = fault && this.trace ? { ...fault, trace: this.traceOfFailure(this.trace, fault) } : fault;
    return result;
  }

  /** Set if some threads wait for each other in a cycle. */
  deadlock(): Violation | undefined {
    const { run } = this;
    const deadlock = this.cycle().map(
      (thread): LockWait => ({
        thread: threadName(run, thread),
        holds: this.locksOf(thread).map((lock) => lockLabel(run, lock)),
        waitsFor: lockLabel(run, lockOf(this.nextStep(thread)) as LockName),
        heldBy: threadName(run, this.blockerOf(thread)),
      }),
    );
    if (deadlock.length === 0) return undefined;
    return { invariant: NO_DEADLOCK, detail: deadlock.map(describeWait).join("; "), tick: run.number, deadlock };
  }

  /** Each of these threads waits for the next, and the last for the first. */
  private cycle(): number[] {
    for (const first of this.programs.keys()) {
      const chain: number[] = [];
      let thread = first;
      for (; thread !== NOBODY && !chain.includes(thread); thread = this.blockerOf(thread)) chain.push(thread);
      if (thread === first) return chain;
    }
    return [];
  }

  private describeCheck(thread: number, finding: number): string {
    const { run } = this;
    const isOver = this.state.result !== NEXT_TICK;
    const found = isOver ? "the game is over" : wordsOf(run).check(run.world, thread, run.intents[thread], finding);
    return finding < 0 ? `${found}, so there is no move` : found;
  }

  private tell(thread: number, step: TraceStep["step"], detail: () => string, wrong?: string): void {
    this.trace?.push({ thread: threadName(this.run, thread), step, detail: detail(), ...(wrong && { wrong }) });
  }

  /** The steps taken and the locks never granted, with the threads that had no part marked as bystanders. */
  private traceOfFailure(taken: readonly TraceStep[], { deadlock }: Violation): TraceStep[] {
    const { run, programs, state } = this;
    const groups = this.groups();
    const hasPart = (thread: number): boolean =>
      state.stale === undefined || groups[thread] === groups[state.stale.creature];
    const parties = deadlock ? this.cycle() : [...programs.keys()].filter(hasPart);
    const involved = parties.map((thread) => threadName(run, thread));
    const blocked = (deadlock ?? []).map(({ thread, waitsFor, heldBy }): TraceStep => {
      return { thread, step: "lock", detail: waitsFor, wrong: `waits for ever: ${heldBy} holds it` };
    });
    return [...taken, ...blocked].map((step) => (involved.includes(step.thread) ? step : { ...step, bystander: true }));
  }
}

/** Has the behaviours choose for the next tick, and stops before any thread has taken a step. */
export function openTick(run: LocalRun, discipline: Discipline, trace?: TraceStep[]): Interleaving {
  run.playTick({ decide: () => run.source.decide(), resolve: () => NEXT_TICK });
  return new Interleaving(run, programsFor(run, discipline), trace);
}

/** One tick under a scheduler, as a recording holds it. It needs no discipline to replay. */
export interface Schedule {
  /** By thread. */
  readonly programs: readonly Program[];
  /** The thread that took each step. */
  readonly order: readonly number[];
}

/** Takes the place of the game's `resolve`. A step that cannot be taken is passed over, for the digest to tell. */
export function followSchedule(run: Run, { programs, order }: Schedule): number {
  const threads = new Interleaving(run, programs, []);
  for (const thread of order) if (threads.runnable().includes(thread)) threads.take(thread);
  return threads.conclude();
}
