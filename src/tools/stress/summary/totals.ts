import { mix } from "../../../core/dice.js";
import type { Violation } from "../../../engine/failures.js";
import type { Move } from "../../../engine/history/step.js";
import { Moments, type StoredMoments } from "./moments.js";
import { MomentsByTick, type PackedMoments } from "./moments-by-tick.js";
import type { Faults } from "./summary.js";

/** The outcome of a run that was stopped because it broke an invariant. */
export const VIOLATION = "violation";

/** Some runs, summed up in whole numbers. So totals add up exactly, however the runs were shared out. */
export interface Totals {
  readonly runs: number;
  /** How many of them Warren 0.2 or earlier played, which kept no held values and fewer tallies. Absent if all. */
  readonly olderRuns?: number;
  /** Two wrapping 32-bit sums of hash(index, the run's digest). */
  readonly digest: readonly [number, number];
  /** Whether anything was left to chance. */
  readonly chance: boolean;
  readonly lengths: readonly Length[];
  /** The counts above zero, by position in the game's tallies laid end to end. */
  readonly tallies: readonly (readonly [position: number, count: number])[];
  readonly broken: readonly BrokenRuns[];
  /** By `Counter`. */
  readonly counters: Readonly<Record<string, number>>;
  /** Each metric's final values. Files from before there were metrics have none. */
  readonly metrics?: readonly (readonly [name: string, final: StoredMoments])[];
  /** When it was asked for: each metric's values at each tick. */
  readonly series?: readonly (readonly [name: string, byTick: PackedMoments])[];
  /** Beside `series`: each metric's final values, at the tick in which their runs ended. */
  readonly endings?: Totals["series"];
  readonly states?: readonly StateCounts[];
}

/** How many decisions a behaviour made, and how many of them ended in each of its innermost states. */
export type StateCounts = readonly [
  behaviour: string,
  decisions: number,
  counts: readonly (readonly [state: string, count: number])[],
];

/** Whatever else a mode of playing counts. The summary's `faults`, `bot`, `seats`, `locked` and `locking` say what each means. */
export type Counter =
  | keyof Faults
  | `${"bot" | `seat${number}`}${"Refusals" | "Forfeits"}`
  | `seat${number}Wins`
  | "lockedViolations"
  | "waitedMicroseconds";

/** How many runs had this outcome after this many ticks, and the lowest index among them. */
export type Length = readonly [outcome: string, ticks: number, runs: number, first: number];

/** Why a run was stopped. */
export interface Stop extends Violation {
  /** Its moves, where the seed alone does not give them: a bot's commands, or the order in which threads arrived. */
  readonly moves?: readonly Move[];
}

/** How many runs broke an invariant, and what the one with the lowest index found. */
interface BrokenRuns extends Stop {
  readonly count: number;
  readonly run: number;
}

/** Adds up single runs and other totals, in any order. Its size depends on the scenario, not on the number of runs. */
export class Accumulator {
  runs = 0;
  chance = false;
  private olderRuns = 0;
  /** In a typed array, because a field that holds 32 bits may cost an allocation. */
  private readonly digest = new Int32Array(2);
  private readonly lengths = new Map<string, { runs: number; first: number }[]>();
  private readonly tallies = new Map<number, number>();
  private readonly broken = new Map<string, BrokenRuns>();
  private readonly counters = new Map<string, number>();
  private readonly metrics = new Map<string, Moments>();
  private readonly series = new Map<string, MomentsByTick>();
  private readonly endings = new Map<string, MomentsByTick>();
  private readonly states = new Map<string, { decisions: number; readonly counts: Map<string, number> }>();

  static of(parts: Iterable<Totals>): Accumulator {
    const sum = new Accumulator();
    for (const part of parts) sum.add(part);
    return sum;
  }

  /** `low` and `high` are the state of the run's own digest. */
  addRun(run: number, outcome: string, ticks: number, low: number, high: number): void {
    const one = mix(low ^ mix(high + mix(run | 0)));
    const other = mix(high ^ mix(one + ((run / 2 ** 32) | 0) + low));
    this.digest[0] += other;
    this.digest[1] += one;
    this.runs++;
    this.addLength(outcome, ticks, 1, run);
  }

  addBroken(broken: BrokenRuns): void {
    const known = this.broken.get(broken.invariant);
    const first = known !== undefined && known.run < broken.run ? known : broken;
    this.broken.set(broken.invariant, { ...first, count: broken.count + (known?.count ?? 0) });
  }

  addTally(position: number, count: number): void {
    this.tallies.set(position, count + (this.tallies.get(position) ?? 0));
  }

  final(metric: string): Moments {
    if (!this.metrics.has(metric)) this.metrics.set(metric, new Moments());
    return this.metrics.get(metric) as Moments;
  }

  byTick(metric: string): MomentsByTick {
    if (!this.series.has(metric)) this.series.set(metric, new MomentsByTick());
    return this.series.get(metric) as MomentsByTick;
  }

  byEnding(metric: string): MomentsByTick {
    if (!this.endings.has(metric)) this.endings.set(metric, new MomentsByTick());
    return this.endings.get(metric) as MomentsByTick;
  }

  addStates([behaviour, decisions, counts]: StateCounts): void {
    const known = this.states.get(behaviour) ?? { decisions: 0, counts: new Map<string, number>() };
    this.states.set(behaviour, known);
    known.decisions += decisions;
    for (const [state, count] of counts) known.counts.set(state, count + (known.counts.get(state) ?? 0));
  }

  count(counter: string, count: number): void {
    this.counters.set(counter, count + (this.counters.get(counter) ?? 0));
  }

  add(totals: Totals): void {
    this.runs += totals.runs;
    this.olderRuns += totals.olderRuns ?? totals.runs;
    this.chance ||= totals.chance;
    this.digest[0] += totals.digest[0];
    this.digest[1] += totals.digest[1];
    for (const length of totals.lengths) this.addLength(...length);
    for (const [position, count] of totals.tallies) this.addTally(position, count);
    for (const broken of totals.broken) this.addBroken(broken);
    for (const [counter, count] of Object.entries(totals.counters)) this.count(counter, count);
    for (const [name, final] of totals.metrics ?? []) this.final(name).merge(final);
    for (const [name, byTick] of totals.series ?? []) this.byTick(name).merge(byTick);
    for (const [name, byTick] of totals.endings ?? []) this.byEnding(name).merge(byTick);
    for (const counts of totals.states ?? []) this.addStates(counts);
  }

  /** Their series hold only until more is added. */
  totals(): Totals {
    const lengths: Length[] = [];
    for (const [outcome, byTicks] of this.lengths) {
      for (const [ticks, { runs, first }] of Object.entries(byTicks))
        lengths.push([outcome, Number(ticks), runs, first]);
    }
    return {
      runs: this.runs,
      olderRuns: this.olderRuns,
      digest: [this.digest[0] >>> 0, this.digest[1] >>> 0],
      chance: this.chance,
      lengths,
      tallies: [...this.tallies],
      broken: [...this.broken.values()],
      counters: Object.fromEntries(this.counters),
      metrics: Array.from(this.metrics, ([name, final]) => [name, final.stored()]),
      ...(this.series.size > 0 && {
        series: Array.from(this.series, ([name, byTick]) => [name, byTick.packed()]),
        endings: Array.from(this.endings, ([name, byTick]) => [name, byTick.packed()]),
      }),
      ...(this.states.size > 0 && {
        states: Array.from(this.states, ([behaviour, { decisions, counts }]) => [behaviour, decisions, [...counts]]),
      }),
    };
  }

  private addLength(outcome: string, ticks: number, runs: number, first: number): void {
    let byTicks = this.lengths.get(outcome);
    if (byTicks === undefined) {
      byTicks = [];
      this.lengths.set(outcome, byTicks);
    }
    const known = byTicks[ticks];
    if (known === undefined) byTicks[ticks] = { runs, first };
    else {
      known.runs += runs;
      if (first < known.first) known.first = first;
    }
  }
}
