import { type ReactElement, useRef } from "react";
import { type ChartPoint, LineChart, MARGIN, MARKERS } from "../../../layout/line-chart.js";
import type { Series, Status } from "../../protocol.js";
import { useSize } from "../use-size.js";

const NUMBER = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
} as Intl.NumberFormatOptions);

interface Props {
  series: Series;
  status: Status;
}

/** A chart for each metric, one above the other on the same ticks. Each has its own scale. */
export function Metrics(props: Props): ReactElement {
  return (
    <section className="metrics column" aria-label="Metrics">
      {props.series.names.map((name, index) => (
        <Metric key={name} {...props} index={index} />
      ))}
    </section>
  );
}

function Metric({ series, status: { tick, lastTick }, index }: Props & { index: number }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const [name, range] = [series.names[index], series.ranges[index]];
  const value = series.points.findLast(([at]) => at <= tick)?.[index + 1] ?? Number.NaN;
  return (
    <figure className="metric column">
      <figcaption>
        {name} <b>{Number.isFinite(value) ? NUMBER.format(value) : "none"}</b>
        <small>{range.map(NUMBER.format).join(" to ")}</small>
      </figcaption>
      <div ref={box} className="plot">
        <LineChart
          title={`${name} over ${lastTick} ticks`}
          axis={{ span: [0, Math.max(1, lastTick)], width: Math.max(1, width - MARGIN.left - MARGIN.right) }}
          height={Math.max(1, height - MARGIN.top - MARGIN.bottom)}
          lines={[{ label: name, series: index % MARKERS.length, points: pointsOf(series, index) }]}
          range={range}
          cursor={tick}
          format={NUMBER.format}
        />
      </div>
    </figure>
  );
}

/** Ticks that a jump along the timeline passed over were never measured, so the line is broken there. */
function pointsOf({ points, stride }: Series, index: number): ChartPoint[] {
  return points.flatMap(([at, ...values], i) => {
    const point = { at, value: values[index] };
    return i > 0 && at - points[i - 1][0] > stride ? [{ at, value: Number.NaN }, point] : point;
  });
}
