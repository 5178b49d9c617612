import type { ReactElement } from "react";
import { groupBy } from "../../core/group-by.js";
import { grouped } from "../../core/words.js";
import type { MetricStatistics, Summary } from "../../tools/stress/summary/summary.js";
import { hasInterval, labeller, metricsIn, outcomesIn } from "../../tools/stress/text/figures.js";
import { shortened } from "../layout/lettering.js";
import { type Axis, CHARACTER_WIDTH, type ChartPoint, MARKERS, rangeOf } from "../layout/line-chart.js";
import { ChartCard, PLOT } from "./chart-card.js";

const MAX_LINES = 20;
/** The room that a name needs along the axis when it is turned upright. */
const NAME_WIDTH = 13;

type Value = string | number;

interface Measure {
  readonly title: string;
  readonly unit?: string;
  of(summary: Summary): Pick<ChartPoint, "value" | "low" | "high"> | undefined;
}

/** Charts of each metric, each outcome's rate and the runs' length, against the swept name that has most values. */
export function SweepCharts({ summaries }: { summaries: readonly Summary[] }): ReactElement | null {
  const valuesOf = (name: string): Value[] => [...new Set(summaries.map(({ options = {} }) => options[name]))];
  const names = Object.keys(summaries[0].options ?? {});
  const name = names.toSorted((a, b) => valuesOf(b).length - valuesOf(a).length).at(0);
  if (name === undefined) return null;
  const values = valuesOf(name);
  const places = new Map(values.map((value, at) => [value, at]));
  // A line for each setting of the other swept names.
  const lines = groupBy(summaries, labeller(summaries, name));
  const shown = [...lines].slice(0, MAX_LINES);
  const groups = shown.flatMap((_, at) => (at % MARKERS.length === 0 ? [shown.slice(at, at + MARKERS.length)] : []));
  const pointOf = (measure: Measure, summary: Summary): ChartPoint[] => {
    const [measured, value] = [measure.of(summary), summary.options?.[name] as Value];
    return measured ? [{ ...measured, at: places.get(value) as number, name: `${name}=${value}` }] : [];
  };
  const axis = axisOf(values);
  return (
    <>
      {lines.size > MAX_LINES && (
        <p className="soft">
          The charts show the first {MAX_LINES} of {grouped(lines.size)} lines.
        </p>
      )}
      <div className="cards">
        {measuresOf(summaries).flatMap((measure) => {
          const pointsOf = (own: readonly Summary[]): ChartPoint[] => own.flatMap((one) => pointOf(measure, one));
          // The charts of one measure are compared by eye, so they have one scale.
          const range = rangeOf(shown.flatMap(([, own]) => pointsOf(own)));
          return groups.map((group, at) => (
            <ChartCard
              key={`${measure.title} ${group[0][0]}`}
              title={`${measure.title} by ${name}${groups.length > 1 ? ` (${at + 1} of ${groups.length})` : ""}`}
              unit={measure.unit}
              axis={axis}
              range={range}
              lines={group.map(([label, own], series) => ({ label, series, points: pointsOf(own) }))}
            />
          ));
        })}
      </div>
    </>
  );
}

function measuresOf(summaries: readonly Summary[]): Measure[] {
  const rateOf = (outcome: string): Measure => ({
    title: `Rate of “${outcome}”`,
    unit: "%",
    of: ({ outcomes: { [outcome]: own } }) =>
      own && { value: 100 * own.rate, low: 100 * own.low, high: 100 * own.high },
  });
  const meanOf = (metric: string): Measure => ({
    title: `Final “${metric}”`,
    of: (summary) => {
      const own = summary.metrics?.[metric];
      return own && withinSign(hasInterval(own, summary) ? own : { ...own, low: own.mean, high: own.mean });
    },
  });
  const length: Measure = {
    title: "Mean ticks",
    of: ({ ticks: { mean } }) => ({ value: mean, low: mean, high: mean }),
  };
  return [...outcomesIn(summaries).map(rateOf), ...metricsIn(summaries).map(meanOf), length];
}

/** An interval from a few runs can reach past 0, where a metric such as a count never goes. It is drawn only up to 0. */
function withinSign({ mean, low, high, min, max }: MetricStatistics): Pick<ChartPoint, "value" | "low" | "high"> {
  return { value: mean, low: min < 0 ? low : Math.max(0, low), high: max > 0 ? high : Math.min(0, high) };
}

/** A number that does not fit can be told from its neighbours, but a name cannot, so every name is shown. */
function axisOf(values: readonly Value[]): Axis {
  const span = [-0.5, values.length - 0.5] as const;
  const marks = values.map((value, at) => ({ at, text: shortened(String(value), 24) }));
  const widest = CHARACTER_WIDTH * Math.max(...marks.map(({ text }) => text.length + 1));
  const every = Math.ceil((marks.length * widest) / PLOT.width);
  if (every === 1 || values.every((value) => typeof value === "number")) {
    return { span, marks: marks.filter(({ at }) => at % every === 0), width: PLOT.width };
  }
  return { span, marks, turned: true, width: Math.max(PLOT.width, marks.length * NAME_WIDTH) };
}
