import type { ReactElement } from "react";
import { grouped } from "../../core/words.js";
import type { Rate, Summary } from "../../stress/summary/summary.js";
import { interval, percent } from "./figures.js";

/** A bar from 0 to 100%, with whiskers at the ends of the interval. */
export function RateBar({ rate: { rate, low, high } }: { rate: Rate }): ReactElement {
  const [end, left, right] = [rate, low, high].map((share) => `${(100 * share).toFixed(2)}%`);
  return (
    <svg className="bar" height="16" aria-hidden="true">
      <rect className="track" y="3" width="100%" height="10" rx="2" />
      <rect className="fill" y="3" width={end} height="10" rx="2" />
      <line x1={left} x2={right} y1="8" y2="8" />
      <line x1={left} x2={left} y2="16" />
      <line x1={right} x2={right} y2="16" />
    </svg>
  );
}

export function Rates({ summary }: { summary: Summary }): ReactElement {
  return (
    <section className="card">
      <h3>Outcomes</h3>
      <table>
        <thead>
          <tr>
            <th>Outcome</th>
            <th className="number">Rate</th>
            <td className="wide" />
            <th className="number">95% interval</th>
            <th className="number">Runs</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(summary.outcomes).map(([outcome, rate]) => (
            <tr key={outcome}>
              <th scope="row">{outcome}</th>
              <td className="number strong">{percent(rate.rate)}</td>
              <td>
                <RateBar rate={rate} />
              </td>
              <td className="number">{interval(rate)}</td>
              <td className="number">{grouped(rate.count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
