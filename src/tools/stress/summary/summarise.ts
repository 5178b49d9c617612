import { runSeed } from "../../../core/dice.js";
import { NO_DEADLOCK } from "../../../engine/disciplines/moves.js";
import type { BotSeat } from "../trial.js";
import type { Legend } from "./legend.js";
import { statisticsOf } from "./moments.js";
import { percentile, runsIn, tickStatistics, ticksIn, wilson } from "./statistics.js";
import type { Lengths, LockingSummary, NotableRun, Summary, TallyEntry, TallySummary } from "./summary.js";
import { type Counter, type Length, type Totals, VIOLATION } from "./totals.js";

const MAX_TALLY_ENTRIES = 2000;

/** Totals, and how long they took by the wall clock. */
export interface TimedTotals {
  readonly totals: Totals;
  readonly elapsedMs: number;
}

/** The summary depends on what the totals hold, and never on the order in which they were added up. */
export function summarise(legend: Legend, { totals, elapsedMs }: TimedTotals, plannedRuns: number): Summary {
  const { scenario, game, options, seed, invariants, suggestion } = legend;
  const player = legend.bot === undefined ? legend.player : `bot:${legend.bot}`;
  const { runs } = totals;
  const count = (counter: Counter): number => totals.counters[counter] ?? 0;
  const lengths = totals.lengths.toSorted((one, other) => one[1] - other[1]);
  const violations = totals.broken.reduce((sum, { count }) => sum + count, 0);
  const byOutcome = [...legend.outcomes, ...(violations > 0 ? [VIOLATION] : [])].map(
    (outcome) => [outcome, lengths.filter(([name]) => name === outcome)] as const,
  );
  return {
    scenario,
    game,
    ...(player !== undefined && { player }),
    ...(suggestion && { suggestion }),
    ...(options && { options }),
    ...(legend.ablated !== undefined && { ablated: legend.ablated, change: legend.change }),
    seed,
    runs,
    ...(runs < plannedRuns && { interrupted: true }),
    outcomes: Object.fromEntries(byOutcome.map(([outcome, own]) => [outcome, wilson(runsIn(own), runs)])),
    ticks: tickStatistics(lengths),
    ...metricsOf(totals),
    ...(legend.states && { states: statesOf(totals) }),
    violations,
    digest: totals.digest.map((word) => word.toString(16).padStart(8, "0")).join(""),
    runsPerSecond: elapsedMs > 0 ? Number(((runs * 1000) / elapsedMs).toPrecision(6)) : 0,
    invariants,
    broken: totals.broken
      .toSorted((one, other) => one.run - other.run)
      .map(({ invariant, count, detail, run, tick }) => ({
        invariant,
        count,
        detail,
        ...notable(legend, [VIOLATION, tick, count, run]),
      })),
    ...(legend.unlocked && !legend.discipline && { locked: { violations: count("lockedViolations") } }),
    ...(legend.unlocked && { locking: lockingOf(legend, totals, violations, count("waitedMicroseconds") / 1000) }),
    ...(legend.chaos && { faults: { delays: count("delays"), reorders: count("reorders"), kills: count("kills") } }),
    ...(legend.bot !== undefined && {
      bot: { command: legend.bot, refusals: count("botRefusals"), forfeits: count("botForfeits") },
    }),
    ...(legend.seats && { seats: seatsOf(legend.seats, count, runs) }),
    // A user's code may have a chance of its own, which the dice know nothing of. A broken run may end
    // sooner only because it was checked more often.
    alike: runs > 0 && !totals.chance && (totals.lengths.length === 1 || totals.broken.length > 0),
    lengths: Object.fromEntries(
      byOutcome.filter(([, own]) => own.length > 0).map(([outcome, own]) => [outcome, lengthsOf(legend, own)]),
    ),
    tallies: tallySummaries(legend, totals),
  };
}

function seatsOf(seats: readonly BotSeat[], count: (counter: Counter) => number, runs: number): Summary["seats"] {
  const entries = seats.map(({ name, command }, at) => {
    const won = wilson(count(`seat${at}Wins`), runs);
    return [name, { command, won, refusals: count(`seat${at}Refusals`), forfeits: count(`seat${at}Forfeits`) }];
  });
  return Object.fromEntries(entries);
}

function lockingOf(
  { discipline = "none" }: Legend,
  totals: Totals,
  violations: number,
  waitedMs: number,
): LockingSummary {
  const deadlocks = totals.broken.find(({ invariant }) => invariant === NO_DEADLOCK)?.count ?? 0;
  const waitedMsPerTick = Number((waitedMs / Math.max(1, ticksIn(totals.lengths))).toFixed(3));
  return { discipline, corrupt: violations - deadlocks, deadlocks, waitedMs, waitedMsPerTick };
}

function metricsOf({ metrics = [], runs }: Totals): Pick<Summary, "metrics"> {
  const entries = metrics
    .filter(([, [measured]]) => measured > 0)
    .map(([name, final]) => [name, { ...statisticsOf(final), ...(final[0] < runs && { runs: final[0] }) }]);
  return metrics.length > 0 ? { metrics: Object.fromEntries(entries) } : {};
}

/** A behaviour that made no decision is left out. */
function statesOf({ states = [] }: Totals): Summary["states"] {
  const shares = states
    .filter(([, decisions]) => decisions > 0)
    .map(([behaviour, decisions, counts]) => [
      behaviour,
      Object.fromEntries(counts.map(([state, count]) => [state, count / decisions])),
    ]);
  return Object.fromEntries(shares);
}

function lengthsOf(legend: Legend, lengths: readonly Length[]): Lengths {
  const [shortest, typical, longest] = [0, 50, 100].map((percent) => notable(legend, percentile(lengths, percent)));
  const histogram = lengths.map(([, ticks, runs]) => [ticks, runs] as const);
  return { ...tickStatistics(lengths), shortest, typical, longest, histogram };
}

function notable(legend: Legend, [outcome, ticks, , run]: Length): NotableRun {
  const seed = runSeed(legend.seed, run);
  const [before, after] = legend.watch;
  const checks = outcome === VIOLATION ? " --invariants all" : "";
  return { run, seed, ticks, command: `${before} --seed ${seed}${after}${checks}` };
}

function tallySummaries(legend: Legend, totals: Totals): TallySummary[] {
  const countAt = new Map(totals.tallies);
  let end = 0;
  return legend.tallies.flatMap((tally) => {
    const { name, title, byPlace, unusedTitle, featured, labels, size = labels.length } = tally;
    const start = end;
    end += size;
    if (tally.namesField && totals.olderRuns !== 0) return [];
    const entry = (id: number): TallyEntry => ({ id, label: labels[id] ?? `number ${id}` });
    const used = totals.tallies.filter(([position]) => position >= start && position < end);
    used.sort(([position, count], [otherPosition, otherCount]) => otherCount - count || position - otherPosition);
    const unused: TallyEntry[] = [];
    for (let id = 0; id < size && unused.length < MAX_TALLY_ENTRIES; id++) {
      if (!countAt.has(start + id)) unused.push(entry(id));
    }
    return {
      name,
      title,
      byPlace,
      ...(featured && { featured }),
      total: used.reduce((sum, [, count]) => sum + count, 0),
      used: used.length,
      counts: used.slice(0, MAX_TALLY_ENTRIES).map(([position, count]) => ({ ...entry(position - start), count })),
      ...(unusedTitle !== undefined && { unused: { title: unusedTitle, count: size - used.length, entries: unused } }),
    };
  });
}
