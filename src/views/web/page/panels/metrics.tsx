import type { ReactElement } from "react";
import type { Series, Status } from "../../protocol.js";

const NUMBER = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
} as Intl.NumberFormatOptions);

/** A chart for each metric, one above the other on the same ticks. Each has its own scale. */
export function Metrics({ series, status: { tick, lastTick } }: { series: Series; status: Status }): ReactElement {
  const { names, points, ranges, stride } = series;
  const now = points.findLast(([at]) => at <= tick);
  const x = (at: number): number => (1000 * at) / Math.max(1, lastTick);
  return (
    <section className="metrics column" aria-label="Metrics">
      {names.map((name, index) => {
        const known = points.map((point) => [point[0], point[index + 1]]).filter(([, value]) => Number.isFinite(value));
        const [low, high] = ranges[index];
        const y = (value: number): number => 100 - (100 * (value - low)) / (high - low || 1);
        // Ticks that a jump along the timeline passed over were never measured, so the line is broken there.
        const joins = (i: number): boolean => i > 0 && known[i][0] - known[i - 1][0] <= stride;
        const line = known.map(
          ([at, value], i) => `${joins(i) ? "L" : "M"}${x(at).toFixed(1)},${y(value).toFixed(1)}h0`,
        );
        const value = now?.[index + 1] ?? Number.NaN;
        return (
          <figure key={name} className={`metric column series series-${index % 5}`}>
            <figcaption>
              {name} <b>{Number.isFinite(value) ? NUMBER.format(value) : "none"}</b>
              <small>
                {NUMBER.format(low)} to {NUMBER.format(high)}
              </small>
            </figcaption>
            <svg
              viewBox="0 -4 1000 108"
              preserveAspectRatio="none"
              role="img"
              aria-label={`${name} over ${lastTick} ticks`}
            >
              <path className="now" d={`M${x(tick)},-4V104`} />
              <path d={line.join("")} />
            </svg>
          </figure>
        );
      })}
      <p className="row fine">
        <span>tick 0</span>
        <span>{NUMBER.format(lastTick)}</span>
      </p>
    </section>
  );
}
