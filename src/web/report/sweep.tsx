import type { ReactElement } from "react";
import type { Summary } from "../../stress/summary/summary.js";
import { pair } from "../drawing/geometry.js";
import { shortened } from "../drawing/ground.js";
import { amount, labelOf, outcomesIn, roundStep } from "./figures.js";

const PLOT = { left: 46, top: 10, width: 400, height: 150 };
/** Lines differ in marker and dash as well as in colour, and there are this many of each. */
const MARKERS = [
  "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0",
  "M-3.5,-3.5h7v7h-7z",
  "M0,-4.5l4.5,8h-9z",
  "M0,-5l5,5l-5,5l-5,-5z",
  "M0,4.5l4.5,-8h-9z",
];
const MAX_AXIS_LABELS = 10;

interface Measure {
  readonly title: string;
  readonly unit: string;
  of(summary: Summary): { value: number; low: number; high: number } | undefined;
}

/** A line for each setting of the other swept names. */
interface Line {
  readonly label: string;
  readonly summaries: readonly Summary[];
}

/** Charts of each outcome's rate, and of the runs' length, against the swept name that has most values. */
export function SweepCharts({ summaries }: { summaries: readonly Summary[] }): ReactElement | null {
  const valuesOf = (name: string): string[] => [...new Set(summaries.map(({ options }) => String(options?.[name])))];
  const names = Object.keys(summaries[0].options ?? {});
  const name = names.toSorted((a, b) => valuesOf(b).length - valuesOf(a).length).at(0);
  if (name === undefined) return null;
  const lines = linesAlong(name, summaries);
  const groups = Array.from({ length: Math.ceil(lines.length / MARKERS.length) }, (_, i) =>
    lines.slice(i * MARKERS.length, (i + 1) * MARKERS.length),
  );
  const length: Measure = {
    title: "Mean ticks",
    unit: "",
    of: ({ ticks: { mean } }) => ({ value: mean, low: mean, high: mean }),
  };
  return (
    <div className="cards">
      {[...outcomesIn(summaries).map(rateOf), length].flatMap((measure) =>
        groups.map((group) => (
          <Chart
            key={`${measure.title} ${group[0].label}`}
            {...{ measure, name }}
            values={valuesOf(name)}
            lines={group}
          />
        )),
      )}
    </div>
  );
}

function rateOf(outcome: string): Measure {
  return {
    title: `Rate of “${outcome}”`,
    unit: "%",
    of({ outcomes }) {
      if (!Object.hasOwn(outcomes, outcome)) return undefined;
      const { rate, low, high } = outcomes[outcome];
      return { value: 100 * rate, low: 100 * low, high: 100 * high };
    },
  };
}

function linesAlong(name: string, summaries: readonly Summary[]): Line[] {
  const labels = summaries.map((summary) => {
    const { [name]: _, ...options } = summary.options ?? {};
    return labelOf({ ...summary, options }, summaries);
  });
  return [...new Set(labels)].map((label) => ({ label, summaries: summaries.filter((_, i) => labels[i] === label) }));
}

interface ChartProps {
  measure: Measure;
  name: string;
  values: readonly string[];
  lines: readonly Line[];
}

function Chart({ measure, name, values, lines }: ChartProps): ReactElement {
  const highest = Math.max(0.1, ...lines.flatMap((line) => line.summaries.map((each) => measure.of(each)?.high ?? 0)));
  const step = roundStep(highest / 5);
  const levels = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => i * step);
  const y = (value: number): number => Math.round(10 * PLOT.height * (1 - value / levels[levels.length - 1])) / 10;
  const x = (value: string): number => Math.round((PLOT.width * (values.indexOf(value) + 0.5)) / values.length);
  const labelled = values.filter((_, i) => i % Math.ceil(values.length / MAX_AXIS_LABELS) === 0);
  const title = `${measure.title} by ${name}`;
  return (
    <section className="card">
      <h3>{title}</h3>
      <svg className="chart sweep" viewBox="0 0 460 184" role="img" aria-label={title}>
        <g transform={`translate(${PLOT.left},${PLOT.top})`}>
          {levels.map((level) => (
            <g key={level} transform={`translate(0,${y(level)})`}>
              <path className="rule" d={`M0,0h${PLOT.width}`} />
              <text x="-5" y="4" textAnchor="end">
                {amount(level) + measure.unit}
              </text>
            </g>
          ))}
          {labelled.map((value) => (
            <text key={value} x={x(value)} y={PLOT.height + 17} textAnchor="middle">
              {shortened(value, Math.floor(70 / labelled.length))}
            </text>
          ))}
          {lines.map(({ label, summaries }, series) => {
            const points = summaries.flatMap((summary) => {
              const [measured, setting] = [measure.of(summary), String(summary.options?.[name])];
              return measured ? { ...measured, setting, x: x(setting), y: y(measured.value) } : [];
            });
            return (
              <g key={label} className={`series series-${series}`}>
                <polyline points={points.map(pair).join(" ")} />
                {points.map((point) => (
                  <g key={point.setting}>
                    <title>{`${label}, ${name}=${point.setting}: ${amount(point.value)}${measure.unit}`}</title>
                    <path d={`M${point.x - 3},${y(point.low)}h6h-3V${y(point.high)}h-3h6`} />
                    <path className="marker" transform={`translate(${pair(point)})`} d={MARKERS[series]} />
                  </g>
                ))}
              </g>
            );
          })}
        </g>
      </svg>
      <p className="key soft">
        {lines.map(({ label }, series) => (
          <span key={label}>
            <svg className={`series series-${series}`} viewBox="-14 -6 28 12" width="28" aria-hidden="true">
              <polyline points="-14,0 14,0" />
              <path className="marker" d={MARKERS[series]} />
            </svg>{" "}
            {label}
          </span>
        ))}
      </p>
    </section>
  );
}
