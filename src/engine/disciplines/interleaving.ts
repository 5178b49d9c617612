import { NOBODY } from "../../core/behaviour.js";
import type { Discipline } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import type { Violation } from "../failures.js";
import type { LocalRun } from "../local-run.js";
import type { Run } from "../run.js";
import { Footprints } from "./footprints.js";
import {
  applyMove,
  checkMove,
  dropMove,
  ENDED_TWICE,
  finishMoves,
  type StaleMove,
  threadName,
  whoseTurn,
  whyStale,
} from "./moves.js";
import { linkedGroups, type Program, programsFor } from "./programs.js";
import { deniedStep, tellStep } from "./step-words.js";
import { stoppage } from "./stoppage.js";
import { ThreadTable } from "./thread-table.js";
import type { TraceStep } from "./trace.js";

/** With the world, this is all that decides what can happen next. It is never changed in place. */
export interface Threads {
  /** Those of the `ThreadTable`. */
  readonly words: ThreadTable["words"];
  /** By thread: what its check found, until that is applied. */
  readonly findings: readonly number[];
  /** `NEXT_TICK`, or the outcome once a move has ended the game. */
  readonly result: number;
  readonly stale?: StaleMove;
}

/** One tick's threads, run a step at a time on the calling thread, in whatever order a scheduler asks for. */
export class Interleaving {
  readonly table: ThreadTable;
  private current: Threads;
  /** By thread: the places of its move. Undefined in a game that does not tell. */
  private readonly places: readonly (readonly number[])[] | undefined;
  private readonly footprints: Footprints | undefined;

  /** The tick's intents must be known. Give a `trace` to have each step told there. */
  constructor(
    readonly run: Run,
    readonly programs: readonly Program[],
    readonly trace?: TraceStep[],
  ) {
    const { game, world, intents } = run;
    this.table = new ThreadTable(programs);
    this.current = { words: this.table.words, findings: programs.map(() => 0), result: NEXT_TICK };
    this.places =
      game.moves?.places &&
      programs.map(({ length }, thread) => {
        const move = length === 0 ? undefined : game.moves?.places?.(world, thread, intents[thread]);
        return move === undefined ? [] : [move.own, move.target];
      });
    this.footprints = this.places && new Footprints(run);
  }

  get state(): Threads {
    return this.current;
  }

  set state(state: Threads) {
    this.current = state;
    this.table.words = state.words;
  }

  /**
   * Numbers each thread by its group. Threads are linked by a place that the game names, by a word of the world that
   * they have been seen to contest, and by whatever else `alsoShared` gives. So groups can only grow as steps are taken.
   */
  groups(alsoShared: (thread: number) => readonly unknown[] = () => []): number[] {
    const { places, footprints, programs } = this;
    if (places === undefined || footprints === undefined) return programs.map(() => 0);
    return linkedGroups(places.map((own, thread) => [...own, ...footprints.contested(thread), ...alsoShared(thread)]));
  }

  /** Takes the next step of a thread that can run. */
  take(thread: number): void {
    const { run, table } = this;
    const action = table.nextAction(thread);
    const world = this.footprints?.worldFor(thread) ?? run.world;
    let { findings, result, stale } = this.state;
    let wrong: string | undefined;
    if (action === "check") findings = findings.with(thread, checkMove(run, thread, result, world));
    const told = this.trace && tellStep(run, table, thread, findings[thread], result);
    if (action === "apply") {
      let why = whyStale(run, thread, findings[thread], world);
      const own = applyMove(run, thread, findings[thread], world);
      if (result === NEXT_TICK) result = own;
      else if (own !== NEXT_TICK) why ??= ENDED_TWICE;
      if (why !== undefined) stale ??= { creature: thread, why };
      wrong = why && `its check is out of date: ${why}`;
      findings = findings.with(thread, -1);
    }
    this.state = { words: table.words.slice(), findings, result, stale };
    const givesUpTurn = table.advance(thread, findings[thread] < 0);
    if (givesUpTurn) dropMove(run, thread, findings[thread], result);
    if (table.outOfTurn !== NOBODY) wrong = `out of turn: ${whoseTurn(run, table.turn)}`;
    if (told) this.trace?.push(wrong ? { ...told, wrong } : told);
  }

  /** Ends the tick once no thread can run, and leaves what went wrong in `run.fault`. It returns what `resolve` would. */
  conclude(): number {
    const { run, state } = this;
    const stopped = stoppage(run, this.table);
    const result = stopped === undefined ? finishMoves(run, state.result, state.stale) : NEXT_TICK;
    const fault = stopped ?? run.fault;
    run.fault = fault && this.trace ? { ...fault, trace: this.traceOfFailure(this.trace, fault) } : fault;
    return result;
  }

  /** The steps taken and those waited for in vain, with the threads that had no part marked as bystanders. */
  private traceOfFailure(taken: readonly TraceStep[], fault: Violation): TraceStep[] {
    const involved = this.partiesTo(fault);
    const steps = [...taken, ...(fault.deadlock ?? []).map(deniedStep)];
    return steps.map((step) => (involved.includes(step.thread) ? step : { ...step, bystander: true }));
  }

  private partiesTo({ deadlock }: Violation): string[] {
    const { run, table } = this;
    if (deadlock?.every(({ heldBy }) => heldBy !== null)) return deadlock.map(({ thread }) => thread);
    const { stale } = this.state;
    const groups = this.groups();
    // Any thread may have passed the turn, or woken the wrong sleeper.
    const isAboutTurns = deadlock !== undefined || table.outOfTurn !== NOBODY;
    const hasPart = (thread: number): boolean =>
      isAboutTurns || stale === undefined || groups[thread] === groups[stale.creature];
    return table.threads.filter(hasPart).map((thread) => threadName(run, thread));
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
  for (const thread of order) if (threads.table.runnable().includes(thread)) threads.take(thread);
  return threads.conclude();
}
