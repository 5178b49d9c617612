import { Moments } from "../summary/moments.js";
import { MomentsByTick } from "../summary/moments-by-tick.js";
import type { Totals } from "../summary/totals.js";
import { SHARD_VERSION, type ShardIndex, type ShardPart } from "./shard.js";

const NO_VALUES = new Moments().stored();

/** The same, with its totals as JSON holds them and `TOTALS` reads them: a series in full, and only the endings that came up. */
export function withStoredTotals<Holder extends { readonly totals: Totals }>(
  holder: Holder,
): Omit<Holder, "totals"> & { readonly totals: object } {
  const series = holder.totals.series?.map(([name, packed]) => {
    const byTick = MomentsByTick.over(packed);
    return [name, Array.from({ length: byTick.length }, (_, tick) => byTick.at(tick) ?? NO_VALUES)];
  });
  const endings = holder.totals.endings?.map(([name, packed]) => {
    const byTick = MomentsByTick.over(packed);
    const entries = Array.from({ length: byTick.length }, (_, tick) => [tick, byTick.at(tick)]);
    return [name, entries.filter(([, finals]) => finals !== undefined)];
  });
  return { ...holder, totals: { ...holder.totals, series, endings } };
}

/** A `Shard` as JSON holds it, and as `readShard` reads it. */
export function storedShard(index: ShardIndex, part: ShardPart, warren: string, hasSeries: boolean): object {
  return {
    version: SHARD_VERSION,
    warren,
    ...index,
    ...part,
    result: withStoredTotals(part.result),
    ...(hasSeries && { series: true }),
  };
}
