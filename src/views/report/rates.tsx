import type { ReactElement } from "react";
import { grouped } from "../../core/words.js";
import type { Summary } from "../../tools/stress/summary/summary.js";
import { percent } from "../../tools/stress/text/figures.js";
import { RateBar } from "../layout/rate-bar.js";
import { interval } from "./figures.js";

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
                <RateBar {...rate} />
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
