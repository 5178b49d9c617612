import { type ReactElement, useRef } from "react";
import { type ChartLine, type ChartPoint, LineChart, MARGIN, MARKERS } from "../../../layout/line-chart.js";
import type { Series, Status } from "../../protocol.js";
import { Button } from "../button.js";
import type { Carried } from "../play/use-carried.js";
import { useSize } from "../use-size.js";

const NUMBER = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
} as Intl.NumberFormatOptions);

interface Props {
  series: Series;
  status: Status;
  carried: Carried;
}

/** A chart for each metric, on the same ticks and each with its own scale, or else one for them all. */
export function Metrics(props: Props): ReactElement {
  const { sharesChart, setSharesChart } = props.carried;
  const all = [...props.series.names.keys()];
  return (
    <section className="metrics column" aria-label="Metrics">
      {all.length > 1 && (
        <Button className="flat" aria-pressed={sharesChart} onClick={() => setSharesChart(!sharesChart)}>
          One chart
        </Button>
      )}
      {(sharesChart ? [all] : all.map((index) => [index])).map((indexes) => (
        <Chart key={indexes.join()} {...props} indexes={indexes} />
      ))}
    </section>
  );
}

/** Some of the metrics, with those of the last run faint behind them. */
function Chart({ series, status: { tick, lastTick }, carried, indexes }: Props & { indexes: number[] }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const { lastSeries } = carried;
  const last = String(lastSeries?.names) === String(series.names) && lastSeries?.points.length ? lastSeries : undefined;
  const runs = last === undefined ? [series] : [last, series];
  const rangeIn = (some: readonly Series[]): [number, number] => {
    const bounds = some.flatMap(({ ranges }) => indexes.flatMap((index) => ranges[index]));
    return [Math.min(...bounds), Math.max(...bounds)];
  };
  const lines = runs.flatMap((run) =>
    indexes.map(
      (index): ChartLine => ({
        label: run === last ? `${run.names[index]}, in the last run` : run.names[index],
        series: index % MARKERS.length,
        isFaint: run === last,
        points: pointsOf(run, index),
      }),
    ),
  );
  const values = series.points.findLast(([at]) => at <= tick)?.slice(1) ?? [];
  const end = Math.max(1, lastTick, last?.points.at(-1)?.[0] ?? 0);
  return (
    <figure className={indexes.length > 1 ? "metric shared column" : "metric column"}>
      <figcaption>
        {indexes.map((index) => (
          <span key={index}>
            <i className={`series series-${index % MARKERS.length}`} />
            {series.names[index]} <b>{Number.isFinite(values[index]) ? NUMBER.format(values[index]) : "none"}</b>{" "}
          </span>
        ))}
        <small>{rangeIn([series]).map(NUMBER.format).join(" to ")}</small>
      </figcaption>
      <div ref={box} className="plot">
        <LineChart
          title={`${indexes.map((index) => series.names[index]).join(", ")} over ${lastTick} ticks`}
          axis={{ span: [0, end], width: Math.max(1, width - MARGIN.left - MARGIN.right) }}
          height={Math.max(1, height - MARGIN.top - MARGIN.bottom)}
          lines={lines}
          range={rangeIn(runs)}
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
