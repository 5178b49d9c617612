import { grouped } from "../../core/words.js";
import type { Rate } from "../../tools/stress/summary/summary.js";
import { percent } from "../../tools/stress/text/figures.js";

export function interval({ low, high }: Rate): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** "1,234", "31.2", "0.04" */
export function amount(value: number): string {
  return value >= 100 ? grouped(Math.round(value)) : String(Number(value.toPrecision(value >= 1 ? 3 : 2)));
}
