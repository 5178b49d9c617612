import type { ReactElement, ReactNode } from "react";
import { figure } from "../../tools/stress/text/figures.js";
import { pair } from "../layout/geometry.js";
import { roundStep } from "./figures.js";

export const PLOT: Readonly<Record<"left" | "top" | "width" | "height", number>> = {
  left: 52,
  top: 10,
  width: 394,
  height: 150,
};
/** About how wide a character of an axis is. */
export const CHARACTER_WIDTH = 5.6;
/** Lines differ in marker and dash as well as in colour, and there are this many of each. */
export const MARKERS: readonly string[] = [
  "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0",
  "M-3.5,-3.5h7v7h-7z",
  "M0,-4.5l4.5,8h-9z",
  "M0,-5l5,5l-5,5l-5,-5z",
  "M0,4.5l4.5,-8h-9z",
];
/** With more points than this, a line has a band in place of markers and whiskers. */
const MAX_MARKERS = 40;

export interface ChartPoint {
  /** From 0 at the left to 1 at the right. */
  readonly along: number;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  /** What its marker says under the pointer, before the value. A point with none has no marker. */
  readonly name?: string;
}

export interface Axis {
  readonly marks: readonly { readonly along: number; readonly text: string }[];
  /** The marks' words are turned upright, so that there is room for all of them. */
  readonly turned?: boolean;
  readonly width?: number;
}

interface Props {
  title: string;
  unit?: string;
  axis: Axis;
  lines: readonly { readonly label: string; readonly points: readonly ChartPoint[] }[];
  /** The points that the scale takes in, where other charts share it. By default they are those of the lines. */
  domain?: readonly ChartPoint[];
  children?: ReactNode;
}

/** A card with some lines, each with its whiskers or its band. */
export function LineChart({ title, unit = "", axis, lines, domain, children }: Props): ReactElement {
  const { marks, turned, width = PLOT.width } = axis;
  const levels = levelsFor(domain ?? lines.flatMap(({ points }) => points));
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const x = (along: number): number => Math.round(10 * width * along) / 10;
  const y = (value: number): number => Math.round((10 * PLOT.height * (top - value)) / (top - bottom)) / 10;
  const path = (points: readonly ChartPoint[], end: "value" | "low" | "high"): string =>
    points.map((point) => pair({ x: x(point.along), y: y(point[end]) })).join(" ");
  const below = turned ? 12 + CHARACTER_WIDTH * Math.max(...marks.map(({ text }) => text.length)) : 24;
  const isWide = width > PLOT.width;
  return (
    <section className={isWide ? "card broad" : "card"}>
      <h3>{title}</h3>
      {children}
      <svg
        className="chart"
        viewBox={`0 0 ${PLOT.left + width + 14} ${Math.ceil(PLOT.top + PLOT.height + below)}`}
        style={isWide ? { minWidth: width, maxWidth: 1.3 * width } : undefined}
        role="img"
        aria-label={title}
      >
        <g transform={`translate(${PLOT.left},${PLOT.top})`}>
          {levels.map((level) => (
            <g key={level} transform={`translate(0,${y(level)})`}>
              <path className="rule" d={`M0,0h${width}`} />
              <text x="-5" y="4" textAnchor="end">
                {figure(level) + unit}
              </text>
            </g>
          ))}
          {marks.map(({ along, text }) => (
            <text
              key={along}
              className="mark"
              transform={`translate(${x(along)},${PLOT.height})${turned ? "rotate(-90)translate(-8,3)" : "translate(0,17)"}`}
              textAnchor={turned ? "end" : "middle"}
            >
              {text}
            </text>
          ))}
          {lines.map(({ label, points }, series) => (
            <g key={label} className={`series series-${series}`}>
              {points.length > MAX_MARKERS || points[0]?.name === undefined ? (
                <polygon className="band" points={`${path(points, "high")} ${path(points.toReversed(), "low")}`} />
              ) : (
                points.map(({ along, value, low, high, name }) => (
                  <g key={along}>
                    <title>{`${label}, ${name}: ${figure(value)}${unit}`}</title>
                    <path d={`M${x(along)},${y(low)}h-3h6h-3V${y(high)}h-3h6`} />
                    <path className="marker" transform={`translate(${x(along)},${y(value)})`} d={MARKERS[series]} />
                  </g>
                ))
              )}
              <polyline points={path(points, "value")} />
            </g>
          ))}
        </g>
      </svg>
      <p className="key soft">
        {lines.map(
          ({ label }, series) =>
            label && (
              <span key={label}>
                <svg className={`series series-${series}`} viewBox="-14 -6 28 12" width="28" aria-hidden="true">
                  <polyline points="-14,0 14,0" />
                  <path className="marker" d={MARKERS[series]} />
                </svg>{" "}
                {label}
              </span>
            ),
        )}
      </p>
    </section>
  );
}

/** Round values that take in 0 and every point. */
function levelsFor(points: readonly ChartPoint[]): number[] {
  const lowest = points.reduce((least, { low }) => Math.min(least, low), 0);
  const highest = points.reduce((most, { high }) => Math.max(most, high), 0) || (lowest < 0 ? 0 : 1);
  const step = roundStep((highest - lowest) / 5);
  const first = Math.floor(lowest / step);
  return Array.from({ length: Math.ceil(highest / step) - first + 1 }, (_, at) => (first + at) * step);
}
