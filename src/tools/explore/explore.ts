import type { Budget } from "../../core/analysis.js";
import type { Discipline } from "../../core/discipline.js";
import { NEXT_TICK } from "../../core/game.js";
import { followSchedule, openTick, type Schedule } from "../../engine/disciplines/interleaving.js";
import type { Violation } from "../../engine/failures.js";
import type { LocalRun } from "../../engine/local-run.js";
import { BYTES_PER_WORD, distinctSchedules, everySchedule } from "./schedules.js";

const BYTES_PER_START = 600;
/** How far past the ticks that were asked for a search looks for its first move. */
const MAX_EXTRA_TICKS = 100;

export interface ExploreOptions {
  readonly seed: number;
  readonly ticks: number;
  /** Visit every interleaving, with no reduction, and go on after a failure. */
  readonly all?: boolean;
}

/** The simplest schedule that fails: in the earliest tick, and with the fewest preemptions there. */
export interface Failure {
  /** By tick. The last one fails. */
  readonly schedules: readonly Schedule[];
  readonly preemptions: number;
  readonly violation: Violation;
}

export interface Exploration {
  readonly verdict: "safe" | "corrupt" | "deadlock" | "unknown";
  /** How many schedules were followed to their end, and how many of those failed. */
  readonly schedules: number;
  readonly failing: number;
  readonly states: number;
  /** How many ticks were searched to the end and found safe. It is short of those asked for if the game ends sooner. */
  readonly safeTicks: number;
  /** The budget that ran out, if one did. */
  readonly ranOutOf?: "time" | "memory";
  /** The verdict is "unknown" because every move was dropped, or nobody was asked for one. */
  readonly noMoveMade?: true;
  readonly failure?: Failure;
}

/** A world from which a tick can begin, and the way to it. */
interface Start {
  readonly saved: Int32Array;
  readonly way?: { readonly parent: Start; readonly schedule: Schedule };
}

class OutOfBudget extends Error {
  constructor(readonly budget: "time" | "memory") {
    super();
  }
}

/**
 * Searches the schedules of a run's first ticks, one tick after another. Ticks in which no move is made prove nothing of
 * a discipline, so it goes on to the first that has one. It starts the run, and leaves it anywhere.
 */
export function explore(run: LocalRun, discipline: Discipline, options: ExploreOptions, budget: Budget): Exploration {
  const search = (ticks: number): Exploration => new Explorer(run, discipline, { ...options, ticks }, budget).explore();
  const found = search(options.ticks);
  if (found.verdict !== "safe") return found;
  const first = firstTickWithMove(run, discipline, options.ticks + MAX_EXTRA_TICKS);
  if (first === undefined) return { ...found, verdict: "unknown", safeTicks: 0, noMoveMade: true };
  return first > options.ticks ? search(first) : found;
}

/** Until a move is made all schedules lead to one world, so one of them is enough to find it. */
function firstTickWithMove(run: LocalRun, discipline: Discipline, lastTick: number): number | undefined {
  run.start(run.seed);
  try {
    while (run.number < lastTick && run.outcome === null) {
      const threads = openTick(run, discipline);
      const { table } = threads;
      for (let [thread] = table.runnable(); thread !== undefined; [thread] = table.runnable()) {
        if (table.nextAction(thread) === "apply") return run.number;
        threads.take(thread);
      }
      if (threads.conclude() !== NEXT_TICK) break;
    }
    return undefined;
  } catch (error) {
    throw run.rulesFailure(error);
  }
}

class Explorer {
  private readonly counts = { schedules: 0, failing: 0, states: 0, safeTicks: 0 };
  private failure: Failure | undefined;
  private startBytes = 0;

  constructor(
    private readonly run: LocalRun,
    private readonly discipline: Discipline,
    private readonly options: ExploreOptions,
    private readonly budget: Budget,
  ) {}

  explore(): Exploration {
    const { run, options, counts } = this;
    let ranOutOf: Exploration["ranOutOf"];
    run.start(options.seed);
    try {
      for (let starts: Start[] = [{ saved: run.save() }]; starts.length > 0 && (options.all || !this.failure); ) {
        const next = new Map<string | number, Start>();
        for (const [index, start] of starts.entries()) this.searchTick(start, index, next);
        if (this.failure === undefined) counts.safeTicks++;
        starts = [...next.values()];
      }
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw run.rulesFailure(error);
      ranOutOf = error.budget;
    }
    const { failure } = this;
    const fault = failure?.violation.deadlock ? "deadlock" : "corrupt";
    return { verdict: failure ? fault : ranOutOf ? "unknown" : "safe", ...counts, ranOutOf, failure };
  }

  /** Judges each way through the tick that begins at `start`, and adds to `next` the worlds that go on. */
  private searchTick(start: Start, index: number, next: Map<string | number, Start>): void {
    const { run, options, counts } = this;
    this.goTo(start);
    const threads = openTick(run, this.discipline);
    const isLast = run.number === options.ticks || run.outcome !== null;
    const search = options.all ? everySchedule : distinctSchedules;
    for (const { order, preemptions } of search(threads, (bytes) => this.spend(bytes))) {
      const result = threads.conclude();
      const way = { parent: start, schedule: { programs: threads.programs, order } };
      if (run.fault !== undefined || isLast || result !== NEXT_TICK) counts.schedules++;
      else this.keep(way, index, next);
      if (run.fault === undefined) continue;
      counts.failing++;
      const best = this.failure;
      if (best === undefined || (best.violation.tick === run.number && preemptions < best.preemptions)) {
        this.failure = { schedules: schedulesOf(way), preemptions, violation: run.fault };
      }
      if (!options.all) return;
    }
  }

  /** Equal worlds play on alike, unless an actor remembers something of its own from the ticks before. */
  private keep(way: Start["way"], parentIndex: number, next: Map<string | number, Start>): void {
    const { run } = this;
    // The digest tells how the world came about, which must not keep equal worlds apart.
    run.log.low = run.log.high = 0;
    const saved = run.save();
    const key = this.options.all ? next.size : `${run.source.stateless ? "" : parentIndex}:${saved.join()}`;
    if (next.has(key)) return;
    next.set(key, { saved, way });
    this.startBytes += BYTES_PER_START + saved.length * BYTES_PER_WORD;
  }

  private goTo(start: Start): void {
    const { run } = this;
    if (run.source.stateless) run.restore(start.saved);
    else replay(run, schedulesOf(start.way));
  }

  private spend(bytes: number): void {
    this.counts.states++;
    if (bytes + this.startBytes > this.budget.bytes) throw new OutOfBudget("memory");
    if (!this.budget.allows(Number.POSITIVE_INFINITY)) throw new OutOfBudget("time");
  }
}

/** Starts the run again, and plays a tick under each schedule. */
function replay(run: LocalRun, schedules: readonly Schedule[]): void {
  run.start(run.seed);
  for (const schedule of schedules) {
    run.playTick({ decide: () => run.source.decide(), resolve: () => followSchedule(run, schedule) });
  }
}

function schedulesOf(last: Start["way"]): Schedule[] {
  const schedules: Schedule[] = [];
  for (let way = last; way !== undefined; way = way.parent.way) schedules.push(way.schedule);
  return schedules.reverse();
}
