import type { Suggestion } from "../../../core/game.js";
import { grouped } from "../../../core/words.js";
import { type InvariantChecks, type MetricStatistics, SAMPLED_EVERY, type Summary } from "../summary/summary.js";

export const CHECKED: Readonly<Record<InvariantChecks, string>> = {
  sampled: `every final state, and every tick of each ${SAMPLED_EVERY}th run`,
  all: "every tick of every run",
};

/** "61.2%". A share that is not quite none, or not quite all, is never rounded to look so. */
export function percent(share: number): string {
  const gap = Math.min(share, 1 - share) * 100;
  const decimals = gap === 0 ? 1 : Math.min(8, Math.max(1, Math.ceil(-Math.log10(gap))));
  return `${(share * 100).toFixed(decimals)}%`;
}

/** A real number to four digits: "37.52", "0.8452", "-12,346". */
export function figure(value: number): string {
  const size = Math.abs(value);
  return size >= 1000 && size < 1e15 ? grouped(Math.round(value)) : String(Number(value.toPrecision(4)));
}

/** "±1.1": how far the interval of a mean reaches. One value gives no interval, and "±0" would claim a perfect one. */
export function margin({ mean, high, runs }: MetricStatistics, allRuns: number): string {
  return (runs ?? allRuns) === 1 ? "±?" : `±${figure(Number((high - mean).toPrecision(2)))}`;
}

/** The outcomes that came up in any of the summaries. */
export function outcomesIn(summaries: readonly Summary[]): string[] {
  const names = new Set(summaries.flatMap(({ outcomes }) => Object.keys(outcomes)));
  return [...names].filter((name) => summaries.some(({ outcomes }) => outcomes[name]?.count > 0));
}

export function metricsIn(summaries: readonly Summary[]): string[] {
  return [...new Set(summaries.flatMap(({ metrics = {} }) => Object.keys(metrics)))];
}

/** "my-level with lives=3, speed=2", "my-level (without Cole)" */
export function titleOf({ scenario, options = {}, change }: Pick<Summary, "scenario" | "options" | "change">): string {
  const settings = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  const name = scenario === "-" ? "standard input" : scenario;
  if (change !== undefined) return `${name} (${change})`;
  return settings.length === 0 ? name : `${name} with ${settings.join(", ")}`;
}

/** Makes the function that tells a summary from the others of its test. `leftOut` is a swept name not to mention. */
export function labeller(all: readonly Summary[], leftOut?: string): (summary: Summary) => string {
  if (isAblation(all)) return ({ change = "as it is" }) => change;
  const several = all.some(({ scenario }) => scenario !== all[0].scenario);
  return ({ scenario, options = {} }) => {
    const settings = Object.entries(options).flatMap(([name, value]) => (name === leftOut ? [] : `${name}=${value}`));
    return [...(several || settings.length === 0 ? [scenario] : []), ...settings].join(", ");
  };
}

export function isAblation(summaries: readonly Pick<Summary, "ablated">[]): boolean {
  return summaries.some(({ ablated }) => ablated !== undefined);
}

export function suggestionLine({ option, value, reason }: Suggestion): string {
  return `${reason} Try --set ${option}=${value}.`;
}
