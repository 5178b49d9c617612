import type { Summary } from "../summary/summary.js";

/** "61.2%". A share that is not quite none, or not quite all, is never rounded to look so. */
export function percent(share: number): string {
  const gap = Math.min(share, 1 - share) * 100;
  const decimals = gap === 0 ? 1 : Math.min(8, Math.max(1, Math.ceil(-Math.log10(gap))));
  return `${(share * 100).toFixed(decimals)}%`;
}

/** "my-level with lives=3, speed=2" */
export function titleOf({ scenario, options = {} }: Pick<Summary, "scenario" | "options">): string {
  const settings = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  const name = scenario === "-" ? "standard input" : scenario;
  return settings.length === 0 ? name : `${name} with ${settings.join(", ")}`;
}
