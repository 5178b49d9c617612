import type { ReactElement } from "react";
import { counted, grouped } from "../../core/words.js";
import type { SeriesPoint } from "../../tools/stress/summary/summary.js";
import { figure } from "../../tools/stress/text/figures.js";
import { ChartCard, PLOT } from "./chart-card.js";
import type { ReportPart } from "./parts.js";

const MAX_POINTS = 300;

/** Each metric's final values, and its course over time. */
export function Metrics({ summary, series = [] }: ReportPart): ReactElement | null {
  const metrics = Object.entries(summary.metrics ?? {});
  if (metrics.length === 0) return null;
  return (
    <>
      <section className="card">
        <h3>Metrics at the end of a run</h3>
        <table>
          <thead>
            <tr>
              <th>Metric</th>
              {["Mean", "95% interval", "SD", "Min", "Max"].map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {metrics.map(([name, { mean, low, high, sd, min, max, runs }]) => (
              <tr key={name}>
                <th scope="row">
                  {name} {runs !== undefined && <small className="soft">from {counted(runs, "run")}</small>}
                </th>
                <td className="number strong">{figure(mean)}</td>
                <td className="number">{(runs ?? summary.runs) > 1 && `${figure(low)} to ${figure(high)}`}</td>
                <td className="number">{figure(sd)}</td>
                <td className="number">{figure(min)}</td>
                <td className="number">{figure(max)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div className="cards">
        {metrics.map(([name]) => (
          <OverTime key={name} name={name} points={series.filter(({ metric }) => metric === name)} />
        ))}
      </div>
    </>
  );
}

function OverTime({ name, points: all }: { name: string; points: readonly SeriesPoint[] }): ReactElement | null {
  const most = all.reduce((most, { runs }) => Math.max(most, runs), 0);
  // The last few runs would fill most of the chart with noise.
  const end = all.findLastIndex(({ runs }) => runs >= most / 20);
  if (end < 1) return null;
  const lastTick = all[end].tick;
  const every = Math.ceil(end / MAX_POINTS);
  const points = all
    .filter((_, at) => at === end || (at < end && at % every === 0))
    .map(({ tick, mean, sd, min, max }) => ({
      at: tick,
      value: mean,
      low: Math.max(min, mean - sd),
      high: Math.min(max, mean + sd),
    }));
  const left = all[end].runs < most ? `, of which ${grouped(all[end].runs)} reach tick ${grouped(lastTick)}` : "";
  return (
    <ChartCard
      title={`“${name}” by tick`}
      axis={{ span: [0, lastTick], width: PLOT.width }}
      lines={[{ label: "", series: 0, points }]}
    >
      <p className="soft">
        The mean, with a band of one standard deviation, over {counted(most, "run")}
        {left}.
      </p>
    </ChartCard>
  );
}
