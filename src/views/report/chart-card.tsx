import type { ReactElement, ReactNode } from "react";
import { figure } from "../../tools/stress/text/figures.js";
import { LineChart, type LineChartProps, MARKERS } from "../layout/line-chart.js";

/** The size of a plot that fills a card. */
export const PLOT: Readonly<Record<"width" | "height", number>> = { width: 394, height: 150 };

interface Props extends Pick<LineChartProps, "title" | "axis" | "lines" | "range"> {
  unit?: string;
  children?: ReactNode;
}

/** A card with a line chart and its key. */
export function ChartCard({ unit = "", children, ...chart }: Props): ReactElement {
  const { width } = chart.axis;
  const isWide = width > PLOT.width;
  return (
    <section className={isWide ? "card broad" : "card"}>
      <h3>{chart.title}</h3>
      {children}
      <div style={isWide ? { minWidth: width, maxWidth: 1.3 * width } : undefined}>
        <LineChart {...chart} height={PLOT.height} format={(value) => figure(value) + unit} />
      </div>
      <p className="key soft">
        {chart.lines.map(
          ({ label, series }) =>
            label && (
              <span key={label}>
                <svg className={`series series-${series}`} viewBox="-14 -6 28 12" width="28" aria-hidden="true">
                  <path className="curve" d="M-14,0H14" />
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
