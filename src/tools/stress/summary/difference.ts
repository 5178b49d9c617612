import { studentT } from "./moments.js";
import { wilson } from "./statistics.js";
import type { Difference, MetricStatistics, Rate, Summary } from "./summary.js";

/** All that a difference is worked out from. */
export type Comparable = Pick<Summary, "runs" | "outcomes" | "metrics" | "alike">;

/** A difference in one outcome's rate or one metric's mean, and what can be said of it. */
export interface Contrast extends Difference {
  /** Its key in `Summary.difference`. */
  readonly name: string;
  readonly isRate: boolean;
  /** The row's own rate or mean. */
  readonly value: number;
  /** "none" is for figures that no run could tell apart. "unknown" has no interval, since a side has only one value. */
  readonly verdict: "clear" | "unclear" | "none" | "unknown";
}

/** An interval that just excludes 0 does so in half of all tests. With this many times the runs, in four of five. */
const FOR_POWER = 2;

/** The summary with its `difference` from the first of its experiment. The first itself, given none, has none. */
export function withDifference(summary: Summary, first: Summary | undefined): Summary {
  const contrasts = first === undefined ? [] : contrastsOf(summary, first);
  if (contrasts.length === 0) return summary;
  return {
    ...summary,
    difference: Object.fromEntries(contrasts.map(({ name, by, low, high }) => [name, { by, low, high }])),
  };
}

/** An outcome that one side lacks came up there 0 times. A metric that one side lacks is left out. */
export function contrastsOf(row: Comparable, first: Comparable): Contrast[] {
  if (row.runs === 0 || first.runs === 0) return [];
  const isExact = row.alike && first.alike;
  const outcomes = [...new Set([...Object.keys(first.outcomes), ...Object.keys(row.outcomes)])];
  const rates = outcomes.map((name): Contrast => {
    const [own, base] = [row, first].map(({ outcomes, runs }) =>
      Object.hasOwn(outcomes, name) ? outcomes[name] : wilson(0, runs),
    );
    const difference = newcombe(own, base);
    return { name, isRate: true, value: own.rate, ...difference, verdict: verdictOn(difference, isExact) };
  });
  const means = Object.entries(row.metrics ?? {}).flatMap(([metric, own]): Contrast[] => {
    if (first.metrics === undefined || !Object.hasOwn(first.metrics, metric)) return [];
    const samples = [
      { runs: row.runs, ...own },
      { runs: first.runs, ...first.metrics[metric] },
    ] as const;
    const difference = welch(...samples);
    const isKnown = isExact || samples.every(({ runs }) => runs > 1);
    const verdict = isKnown ? verdictOn(difference, difference.low === difference.high) : "unknown";
    return [{ name: metricKey(metric, outcomes), isRate: false, value: own.mean, ...difference, verdict }];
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

function verdictOn({ by, low, high }: Difference, isExact: boolean): Contrast["verdict"] {
  if (isExact) return by === 0 ? "none" : "clear";
  return low > 0 || high < 0 ? "clear" : "unclear";
}
