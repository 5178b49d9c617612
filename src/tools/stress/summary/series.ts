import { Moments, statisticsOf } from "./moments.js";
import { MomentsByTick } from "./moments-by-tick.js";
import { percentile } from "./statistics.js";
import type { SeriesPoint } from "./summary.js";
import type { Totals } from "./totals.js";

const MAX_CHART_POINTS = 300;
/** A chart ends when this share of the runs has, because a few long ones would fill most of it. */
const CHARTED_PERCENT = 99;

/**
 * By tick, and then by metric. A tick at which a metric had no value in any run has no point. A series can be long, so
 * each point is made when it is asked for.
 */
export function* seriesOf(totals: Totals, isWanted: (tick: number) => boolean = () => true): Generator<SeriesPoint> {
  const endings = new Map(totals.endings);
  const metrics = (totals.series ?? []).map(([metric, packed]) => {
    const ending = endings.get(metric);
    return {
      metric,
      going: MomentsByTick.over(packed),
      ending: ending && MomentsByTick.over(ending),
      ended: new Moments(),
    };
  });
  for (let tick = 0; tick <= lastTickOf(totals); tick++) {
    for (const { metric, going, ending, ended } of metrics) {
      const values = isWanted(tick) ? going.at(tick) : undefined;
      if (values !== undefined) {
        const { mean, sd, min, max } = statisticsOf(values);
        const held = ended.runs === 0 ? { mean, sd } : statisticsOf(ended.with(values));
        const heldCells = totals.olderRuns === 0 && { heldMean: held.mean, heldSd: held.sd };
        yield { tick, metric, runs: values[0], mean, sd, min, max, ...heldCells };
      }
      const finals = ending?.at(tick);
      if (finals !== undefined) ended.merge(finals);
    }
  }
}

/** As much of the series as a chart can show. */
export function chartedSeriesOf(totals: Totals): SeriesPoint[] {
  if (totals.runs === 0) return [];
  const lengths = totals.lengths.toSorted((one, other) => one[1] - other[1]);
  const last = Math.min(lastTickOf(totals), percentile(lengths, CHARTED_PERCENT)[1]);
  const every = Math.ceil(last / MAX_CHART_POINTS);
  return [...seriesOf(totals, (tick) => tick === last || (tick < last && tick % every === 0))];
}

function lastTickOf({ series = [] }: Totals): number {
  return series.reduce((last, [, { length }]) => Math.max(last, length - 1), -1);
}
