import type { ReactElement } from "react";
import { counted } from "../../core/words.js";
import type { MetricStatistics, SeriesPoint } from "../../tools/stress/summary/summary.js";
import { figure, hasInterval } from "../../tools/stress/text/figures.js";
import { ChartCard, PLOT } from "./chart-card.js";
import type { ReportPart } from "./parts.js";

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
                <td className="number">{hasInterval({ sd }, summary) && `${figure(low)} to ${figure(high)}`}</td>
                <td className="number">{figure(sd)}</td>
                <td className="number">{figure(min)}</td>
                <td className="number">{figure(max)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div className="cards">
        {metrics.map(([name, final]) => (
          <OverTime key={name} name={name} final={final} points={series.filter(({ metric }) => metric === name)} />
        ))}
      </div>
    </>
  );
}

interface OverTimeProps {
  name: string;
  final: MetricStatistics;
  points: readonly SeriesPoint[];
}

function OverTime({ name, final, points }: OverTimeProps): ReactElement | null {
  if (points.length < 2) return null;
  const runs = counted(Math.max(...points.map(({ runs }) => runs)), "run");
  const line = points.map(({ tick, mean, sd, min, max, heldMean = mean, heldSd = sd }) => ({
    at: tick,
    value: heldMean,
    low: Math.max(Math.min(min, final.min), heldMean - heldSd),
    high: Math.min(Math.max(max, final.max), heldMean + heldSd),
  }));
  return (
    <ChartCard
      title={`“${name}” by tick`}
      axis={{ span: [0, points[points.length - 1].tick], width: PLOT.width }}
      lines={[{ label: "", series: 0, points: line }]}
    >
      <p className="soft">
        The mean, with a band of one standard deviation, over{" "}
        {points[0].heldMean === undefined
          ? `those of ${runs} that are still going.`
          : `${runs}. One that has ended holds its final value.`}
      </p>
    </ChartCard>
  );
}
