import { max, min, ticks } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import type { ReactElement } from "react";
import { grouped } from "../../core/words.js";

/** The room around the plot, for the axes' words. */
export const MARGIN: Readonly<Record<"left" | "top" | "right" | "bottom", number>> = {
  left: 52,
  top: 10,
  right: 14,
  bottom: 20,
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
/** About how far apart the numbers of the axes are. */
const SPACING = { across: 70, down: 34 };

export type Interval = readonly [low: number, high: number];

export interface ChartPoint {
  readonly at: number;
  /** The line is broken where this is not finite. */
  readonly value: number;
  readonly low?: number;
  readonly high?: number;
  /** What its marker says under the pointer, before the value. A point with none has no marker. */
  readonly name?: string;
}

export interface ChartLine {
  readonly label: string;
  /** Which colour, dash and marker it has. */
  readonly series: number;
  /** It is there only to be compared with. */
  readonly isFaint?: boolean;
  readonly points: readonly ChartPoint[];
}

export interface Axis {
  readonly span: Interval;
  /** By default, round whole numbers. */
  readonly marks?: readonly { readonly at: number; readonly text: string }[];
  /** The marks' words are turned upright, so that there is room for all of them. */
  readonly turned?: boolean;
  /** In pixels, without the margins. */
  readonly width: number;
}

export interface LineChartProps {
  title: string;
  axis: Axis;
  /** In pixels, without the margins. */
  height: number;
  lines: readonly ChartLine[];
  /** The values that the scale takes in. By default they are those of the lines, and 0. */
  range?: Interval;
  /** Where an upright line stands. */
  cursor?: number;
  format(value: number): string;
}

/** Some lines on one scale, each with its whiskers or its band. */
export function LineChart({ title, axis, height, lines, range, cursor, format }: LineChartProps): ReactElement {
  const { span, turned, width } = axis;
  const [least, most] = range ?? rangeOf(lines.flatMap(({ points }) => points));
  const levels = Math.max(1, Math.round(height / SPACING.down));
  const x = scaleLinear(span, [0, width]);
  const y = scaleLinear([least, most === least ? least + 1 : most], [height, 0]).nice(levels);
  const marks = axis.marks ?? wholeMarks(span, width);
  const below = turned ? 12 + CHARACTER_WIDTH * (max(marks, ({ text }) => text.length) ?? 0) : MARGIN.bottom;
  const path = line<ChartPoint>()
    .digits(1)
    .defined(({ value }) => Number.isFinite(value))
    .x(({ at }) => x(at))
    .y(({ value }) => y(value));
  const band = area<ChartPoint>()
    .digits(1)
    .defined(({ low }) => low !== undefined)
    .x(({ at }) => x(at))
    .y0(({ value, low = value }) => y(low))
    .y1(({ value, high = value }) => y(high));
  const box = [-MARGIN.left, -MARGIN.top, MARGIN.left + width + MARGIN.right, MARGIN.top + height + below];
  return (
    <svg className="chart" viewBox={box.join(" ")} role="img" aria-label={title}>
      {y.ticks(levels).map((level) => (
        <g key={level} transform={`translate(0,${y(level)})`}>
          <path className="rule" d={`M0,0h${width}`} />
          <text x="-5" y="4" textAnchor="end">
            {format(level)}
          </text>
        </g>
      ))}
      {marks.map(({ at, text }) => (
        <text
          key={at}
          className="axis-mark"
          transform={`translate(${x(at)},${height})${turned ? "rotate(-90)translate(-8,3)" : "translate(0,15)"}`}
          textAnchor={turned ? "end" : "middle"}
        >
          {text}
        </text>
      ))}
      {cursor !== undefined && <path className="now" d={`M${x(cursor)},0V${height}`} />}
      {lines.map(({ label, series, isFaint, points }) => (
        <g key={label} className={`series series-${series}${isFaint ? " faint" : ""}`}>
          {points.length > MAX_MARKERS || points[0]?.name === undefined ? (
            <path className="band" d={band(points) ?? ""} />
          ) : (
            points.map(({ at, value, low = value, high = value, name }) => (
              <g key={at}>
                <title>{`${label}, ${name}: ${format(value)}`}</title>
                <path d={`M${x(at)},${y(low)}h-3h6h-3V${y(high)}h-3h6`} />
                <path className="marker" transform={`translate(${x(at)},${y(value)})`} d={MARKERS[series]} />
              </g>
            ))
          )}
          <path className="curve" d={path(points) ?? ""} />
        </g>
      ))}
    </svg>
  );
}

/** What takes in 0 and every point. */
export function rangeOf(points: readonly ChartPoint[]): Interval {
  const values = [0, ...points.flatMap(({ value, low = value, high = value }) => [low, high])];
  return [min(values) ?? 0, max(values) ?? 0];
}

/** Round whole numbers for an axis of some width in pixels. */
export function wholeMarks(span: Interval, width: number): NonNullable<Axis["marks"]> {
  const wholes = ticks(...span, width / SPACING.across).filter(Number.isInteger);
  return wholes.map((at) => ({ at, text: grouped(at) }));
}
