import type { Suggestion } from "../../../core/game.js";

/** What a stress test found for one scenario with one set of options: a line of `stress --json`. */
export interface Summary {
  /** As it was named on the command line, or else its own name. */
  readonly scenario: string;
  readonly game: string;
  /** Who played: a behaviour, or "bot:COMMAND". Absent in a game with no player, and from shards that do not say. */
  readonly player?: string;
  /** Another player that the game thinks better suited to the scenario. */
  readonly suggestion?: Suggestion;
  /** In a sweep: this combination's value for each swept name, in the order of the `--sweep` flags. */
  readonly options?: SweptOptions;
  /** With `--ablate`, in each summary but the first: the thing that was changed, as `--set` names it. */
  readonly ablated?: string;
  /** That change in words: "without Cole". */
  readonly change?: string;
  readonly seed: number;
  readonly runs: number;
  /** The test was stopped, and `runs` is how many had been played by then. */
  readonly interrupted?: true;
  /** The game's outcomes, then "timeout", "quit" with a bot, and "violation" if any run broke an invariant. */
  readonly outcomes: Readonly<Record<string, Rate>>;
  readonly ticks: TickStatistics;
  /** The final values of the game's metrics. Absent in a game that has none. */
  readonly metrics?: Readonly<Record<string, MetricStatistics>>;
  /** In each summary of an experiment but the first: each outcome's rate and each metric's mean, less the first's. */
  readonly difference?: Readonly<Record<string, Difference>>;
  /** With `--states`: by behaviour and innermost state, the share of its decisions that ended there. */
  readonly states?: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** How many runs broke an invariant. */
  readonly violations: number;
  readonly digest: string;
  /** By the wall clock, the start of threads included. It is the one field that two equal tests differ in. */
  readonly runsPerSecond: number;
  readonly invariants: InvariantChecks;
  readonly broken: readonly BrokenInvariant[];
  /** With `--no-lock`: how many of the same seeds broke an invariant when played with the lock. */
  readonly locked?: { readonly violations: number };
  /** With `--locking` or `--no-lock`. */
  readonly locking?: LockingSummary;
  /** The first run of the command that broke an invariant, made small. `merge` and the library shrink nothing. */
  readonly shrunk?: ShrunkRun;
  /** With `--chaos`. */
  readonly faults?: Faults;
  /** With `--bot`. A game that it forfeits, by passing a limit, is among those with the outcome "quit". */
  readonly bot?: { readonly command: string; readonly refusals: number; readonly forfeits: number };
  /** With `--seat`, by name. */
  readonly seats?: Readonly<Record<string, SeatSummary>>;
  /** Nothing was left to chance, so every run is the same run. */
  readonly alike: boolean;
  /** For each outcome that came up. */
  readonly lengths: Readonly<Record<string, Lengths>>;
  readonly tallies: readonly TallySummary[];
  /** In the library, with `series: true`. */
  readonly series?: readonly SeriesPoint[];
}

export type SweptOptions = Readonly<Record<string, string | number>>;

/** "sampled" checks every final state, and every tick of each 64th run. "all" checks every tick of every run. */
export type InvariantChecks = "sampled" | "all";

export const SAMPLED_EVERY = 64;

/** A share of the runs, with its 95% Wilson interval. */
export interface Rate {
  readonly count: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

/** One figure less another, with its 95% interval. */
export interface Difference {
  readonly by: number;
  readonly low: number;
  readonly high: number;
}

/** How the bot in one seat did. It has not won a game that it forfeited or quit, whatever its behaviour made of the rest. */
export interface SeatSummary {
  readonly command: string;
  readonly won: Rate;
  readonly refusals: number;
  readonly forfeits: number;
}

/** Percentiles are by nearest rank, so each is the length of some run. All are 0 when there are no runs. */
export interface TickStatistics {
  readonly mean: number;
  readonly p50: number;
  readonly p95: number;
  readonly max: number;
}

/** A metric over some runs. `low` and `high` bound the mean at 95%, by Student's t. */
export interface MetricStatistics {
  readonly mean: number;
  readonly sd: number;
  readonly low: number;
  readonly high: number;
  readonly min: number;
  readonly max: number;
  /** Present when only this many of the runs gave it a value. */
  readonly runs?: number;
}

/** A metric at one tick, over the runs that reached it: a row of `--series`. */
export interface SeriesPoint extends Pick<MetricStatistics, "mean" | "sd" | "min" | "max"> {
  readonly tick: number;
  readonly metric: string;
  readonly runs: number;
  /** Over all the runs, where one that has ended holds its final value. Absent if Warren 0.2 played some of them. */
  readonly heldMean?: number;
  readonly heldSd?: number;
}

/** How long the runs of one outcome took. */
export interface Lengths extends TickStatistics {
  readonly shortest: NotableRun;
  /** A run of the median length. */
  readonly typical: NotableRun;
  readonly longest: NotableRun;
  /** Every length that came up, ascending, with its number of runs. */
  readonly histogram: readonly (readonly [ticks: number, runs: number])[];
}

/** Of several runs that would do, it is the one with the lowest index. */
export interface NotableRun {
  /** Its index in the test, from 0. */
  readonly run: number;
  readonly seed: number;
  readonly ticks: number;
  /** The shell command that shows this very run. With a bot, it lets you play the same game yourself. */
  readonly command: string;
}

/** An invariant that some runs broke, with the first of them. `ticks` is the tick in which it was found broken. */
interface BrokenInvariant extends NotableRun {
  readonly invariant: string;
  readonly count: number;
  readonly detail: string;
}

/** A recording that ends at a broken invariant: the earliest that its run broke. */
export interface ShrunkRun {
  readonly invariant: string;
  readonly detail: string;
  readonly seed: number;
  readonly creatures: number;
  readonly ticks: number;
  /** The run before it was shrunk, up to that invariant. */
  readonly from: { readonly creatures: number; readonly ticks: number };
  readonly file: string;
  /** The shell command that replays it. */
  readonly command: string;
}

/** How a locking discipline did on real threads. */
export interface LockingSummary {
  readonly discipline: string;
  /** Runs. Together they are the summary's `violations`. */
  readonly corrupt: number;
  readonly deadlocks: number;
  /** The time for which threads were blocked on locks, added up over threads and runs, and its mean for a tick. */
  readonly waitedMs: number;
  readonly waitedMsPerTick: number;
}

/** How many faults were injected. */
export interface Faults {
  /** A worker dawdled while it held the read lock. */
  readonly delays: number;
  /** A worker's reply was held back, for the others to overtake it. */
  readonly reorders: number;
  /** A worker was terminated in the middle of a round. */
  readonly kills: number;
}

/** One of a game's counters over all the runs: where captures happen, why runs are lost. */
export interface TallySummary {
  readonly name: string;
  readonly title: string;
  /** Each `id` is that of a place in the scene, so the counts can be drawn as a heat map. */
  readonly byPlace: boolean;
  /** The game wants it shown before the others. */
  readonly featured?: boolean;
  /** The sum of all its counts, listed or not. */
  readonly total: number;
  /** How many entries are above zero, listed or not. */
  readonly used: number;
  /** The entries above zero, largest first; at most 2,000. */
  readonly counts: readonly (TallyEntry & { readonly count: number })[];
  /** The entries never counted, where those are of interest: how many, and the first 2,000. */
  readonly unused?: { readonly title: string; readonly count: number; readonly entries: readonly TallyEntry[] };
}

export interface TallyEntry {
  readonly id: number;
  readonly label: string;
}
