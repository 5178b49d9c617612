import { studentT } from "./moments.js";
import { wilson } from "./statistics.js";
import type { Difference, MetricStatistics, Rate, Summary } from "./summary.js";
import { VIOLATION } from "./totals.js";

/** All that a difference is worked out from. */
export type Comparable = Pick<Summary, "runs" | "outcomes" | "metrics" | "alike">;

/** A difference in one outcome's rate or one metric's mean, with the interval that its formula gives. */
interface Estimate extends Difference {
  /** Its key in `Summary.difference`. */
  readonly name: string;
  readonly isRate: boolean;
  /** The row's own rate or mean. */
  readonly value: number;
}

/** A difference, and what can be said of it. All that shows or checks a difference goes by this. */
export interface Contrast extends Omit<Estimate, "low" | "high"> {
  /** Absent when the runs support none. It has no width only when nothing in either row is left to chance. */
  readonly interval?: Pick<Difference, "low" | "high">;
  /** "same" is exactly no difference. "noSpread" and "cutOff" say why there is no interval. */
  readonly verdict: "clear" | "unclear" | "same" | "noSpread" | "cutOff";
}

/** An interval that just excludes 0 does so in half of all tests. With this many times the runs, in four of five. */
const FOR_POWER = 2;

/** The summary with its `difference` from the first of its experiment. The first itself, given none, has none. */
export function withDifference(summary: Summary, first: Summary | undefined): Summary {
  const estimates = first === undefined ? [] : estimatesOf(summary, first);
  if (estimates.length === 0) return summary;
  return {
    ...summary,
    difference: Object.fromEntries(estimates.map(({ name, by, low, high }) => [name, { by, low, high }])),
  };
}

export function contrastsOf(row: Comparable, first: Comparable): Contrast[] {
  const isCutOff = cutOffIn(row) + cutOffIn(first) > 0;
  const isExact = row.alike && first.alike;
  return estimatesOf(row, first).map(({ low, high, ...figure }): Contrast => {
    const { name, isRate, by } = figure;
    // Nobody knows how those runs would have ended, and leaving them out would favour the others. Only their share is sound.
    if (isCutOff && !(isRate && name === VIOLATION)) return { ...figure, verdict: "cutOff" };
    if (isExact) return { ...figure, interval: { low: by, high: by }, verdict: by === 0 ? "same" : "clear" };
    // Runs that happen to agree say nothing of how far the next one may stray.
    if (low === high) return { ...figure, verdict: "noSpread" };
    return { ...figure, interval: { low, high }, verdict: low > 0 || high < 0 ? "clear" : "unclear" };
  });
}

/** How many runs were stopped before their end, by a broken invariant or an outgrown capacity. */
export function cutOffIn({ outcomes }: Pick<Summary, "outcomes">): number {
  return outcomes[VIOLATION]?.count ?? 0;
}

/** An outcome that one side lacks came up there 0 times. A metric that one side lacks is left out. */
function estimatesOf(row: Comparable, first: Comparable): Estimate[] {
  if (row.runs === 0 || first.runs === 0) return [];
  const outcomes = [...new Set([...Object.keys(first.outcomes), ...Object.keys(row.outcomes)])];
  const rates = outcomes.map((name): Estimate => {
    const [own, base] = [row, first].map(({ outcomes, runs }) =>
      Object.hasOwn(outcomes, name) ? outcomes[name] : wilson(0, runs),
    );
    return { name, isRate: true, value: own.rate, ...newcombe(own, base) };
  });
  const means = Object.entries(row.metrics ?? {}).flatMap(([metric, own]): Estimate[] => {
    if (first.metrics === undefined || !Object.hasOwn(first.metrics, metric)) return [];
    const difference = welch({ runs: row.runs, ...own }, { runs: first.runs, ...first.metrics[metric] });
    return [{ name: metricKey(metric, outcomes), isRate: false, value: own.mean, ...difference }];
  });
  return [...rates, ...means];
}

/** A metric's name where it stands among outcomes. */
export function metricKey(metric: string, outcomes: readonly string[]): string {
  return outcomes.includes(metric) ? `metrics.${metric}` : metric;
}

/** About how many runs of each side would make an unclear difference clear, if it is as large as it looks. */
export function runsToTell({ by, low, high }: Difference, runs: number): number {
  const reach = by > 0 ? by - low : high - by;
  return Number(Math.ceil(FOR_POWER * runs * (reach / by) ** 2).toPrecision(2));
}

/** Newcombe's hybrid score interval, which is made from the two Wilson intervals. */
function newcombe(own: Rate, base: Rate): Difference {
  const by = own.rate - base.rate;
  return {
    by,
    low: by - Math.hypot(own.rate - own.low, base.high - base.rate),
    high: by + Math.hypot(own.high - own.rate, base.rate - base.low),
  };
}

/** Welch's interval, for samples whose variances may differ. With one value on a side, both ends are the difference. */
function welch(own: Required<MetricStatistics>, base: Required<MetricStatistics>): Difference {
  const by = own.mean - base.mean;
  const [ownError, baseError] = [own, base].map(({ sd, runs }) => sd / Math.sqrt(runs));
  const error = Math.hypot(ownError, baseError);
  if (error === 0 || own.runs === 1 || base.runs === 1) return { by, low: by, high: by };
  const degrees = 1 / ((ownError / error) ** 4 / (own.runs - 1) + (baseError / error) ** 4 / (base.runs - 1));
  const reach = studentT(Math.max(1, degrees)) * error;
  return { by, low: by - reach, high: by + reach };
}
