import type { Suggestion } from "../../../core/game.js";
import { grouped } from "../../../core/words.js";
import { cutOffIn } from "../summary/difference.js";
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

/** A mean has no interval where runs were cut off, or where there was one value or they only happened to agree. */
export function hasInterval({ sd }: Pick<MetricStatistics, "sd">, summary: Summary): boolean {
  return (sd > 0 || summary.alike) && cutOffIn(summary) === 0;
}

/** "±1.1": how far the interval of a mean reaches. Where there is none, "±0" would claim a perfect one. */
export function margin(metric: MetricStatistics, summary: Summary): string {
  return hasInterval(metric, summary) ? `±${figure(Number((metric.high - metric.mean).toPrecision(2)))}` : "±?";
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

/** Nobody knows which player does better until both have played. A command that can sweep says who played. */
export function suggestionLine({ option, value, reason }: Suggestion, player?: string): string {
  const flag = player === undefined ? `--set ${option}=${value}` : `--sweep ${option}=${player},${value}`;
  return `${reason} To compare, use ${flag}.`;
}
