import { grouped } from "../../core/words.js";
import type { Rate, Summary } from "../../tools/stress/summary/summary.js";
import { percent } from "../../tools/stress/text/figures.js";

export function interval({ low, high }: Rate): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** "1,234", "31.2", "0.04" */
export function amount(value: number): string {
  return value >= 100 ? grouped(Math.round(value)) : String(Number(value.toPrecision(value >= 1 ? 3 : 2)));
}

/** Makes the function that tells a summary from the others in its report. `leftOut` is a swept name not to mention. */
export function labeller(all: readonly Summary[], leftOut?: string): (summary: Summary) => string {
  const several = all.some(({ scenario }) => scenario !== all[0].scenario);
  return ({ scenario, options = {} }) => {
    const settings = Object.entries(options).flatMap(([name, value]) => (name === leftOut ? [] : `${name}=${value}`));
    return [...(several || settings.length === 0 ? [scenario] : []), ...settings].join(", ");
  };
}
