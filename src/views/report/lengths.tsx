import { tickStep } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { ReactElement } from "react";
import { capitalised, counted, grouped } from "../../core/words.js";
import type { Lengths } from "../../tools/stress/summary/summary.js";
import { wholeMarks } from "../layout/line-chart.js";
import { amount } from "./figures.js";

const PLOT = { left: 46, top: 14, width: 400, height: 100 };
/** About how many bars there are. */
const BINS = 32;

/** How long the runs of one outcome took, and the commands that show three of them. */
export function RunLengths({ outcome, lengths }: { outcome: string; lengths: Lengths }): ReactElement {
  const { mean, p50, p95, max } = lengths;
  return (
    <section className="card">
      <h3>Length of runs: {outcome}</h3>
      <p className="soft">
        In ticks: mean {amount(mean)}, median {grouped(p50)}, 95th percentile {grouped(p95)}, longest {grouped(max)}
      </p>
      {lengths.histogram.length > 1 && <Histogram outcome={outcome} lengths={lengths} />}
      {(lengths.histogram.length > 1 ? (["shortest", "typical", "longest"] as const) : (["typical"] as const)).map(
        (which) => (
          <p key={which} className="notable">
            <span className="soft">
              {capitalised(which)}, {counted(lengths[which].ticks, "tick")}
            </span>
            <code>{lengths[which].command}</code>
          </p>
        ),
      )}
    </section>
  );
}

function Histogram({ outcome, lengths: { histogram, p50, p95, max } }: Parameters<typeof RunLengths>[0]): ReactElement {
  // A few very long runs would squeeze all the others into one bar, so the last bar takes them in.
  const end = Math.min(max, 2 * p95) + 1;
  const size = Math.max(1, tickStep(0, end, BINS));
  const bins = Array.from({ length: Math.ceil(end / size) }, (_, i) => ({ from: i * size, runs: 0 }));
  for (const [ticks, runs] of histogram) bins[Math.min(bins.length - 1, Math.floor(ticks / size))].runs += runs;
  const span = bins.length * size;
  const tallest = Math.max(...bins.map(({ runs }) => runs));
  const x = scaleLinear([0, span], [0, PLOT.width]);
  const heightOf = scaleLinear([0, tallest], [1, PLOT.height]);
  return (
    <svg className="chart" viewBox="0 0 460 134" role="img" aria-label={`Lengths of the runs that ended ${outcome}`}>
      <g transform={`translate(${PLOT.left},${PLOT.top})`}>
        <path className="rule" d={`M0,0h${PLOT.width}M0,${PLOT.height}h${PLOT.width}`} />
        <text x="-5" y="4" textAnchor="end">
          {grouped(tallest)}
        </text>
        <text x="-5" y="16" textAnchor="end">
          runs
        </text>
        {bins.map(({ from, runs }) => {
          const height = runs === 0 ? 0 : heightOf(runs);
          const last = from + size === span ? max : from + size - 1;
          return (
            <rect key={from} className="fill" x={x(from)} y={PLOT.height - height} width={x(size) - 1} height={height}>
              <title>{`${last > from ? `${from} to ${last}` : from} ticks: ${counted(runs, "run")}`}</title>
            </rect>
          );
        })}
        <path className="median" d={`M${x(p50 + 0.5)},-2v${PLOT.height + 2}`} />
        <text x={x(p50 + 0.5)} y="-5" textAnchor="middle">
          median
        </text>
        {wholeMarks([0, span - 1], PLOT.width).map(({ at, text }) => (
          <text key={at} x={x(at + 0.5)} y={PLOT.height + 15} textAnchor="middle">
            {text}
          </text>
        ))}
        {max >= span && (
          <text x={PLOT.width} y={PLOT.height + 3}>
            …
          </text>
        )}
      </g>
    </svg>
  );
}
