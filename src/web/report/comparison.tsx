import type { ReactElement } from "react";
import type { Summary } from "../../stress/summary/summary.js";
import { amount, interval, labelOf, outcomesIn, percent } from "./figures.js";
import { RateBar } from "./rates.js";

/** Every scenario and combination in one table. */
export function Comparison({ summaries }: { summaries: readonly Summary[] }): ReactElement {
  const outcomes = outcomesIn(summaries);
  return (
    <section className="card">
      <h3>Side by side</h3>
      <p className="soft">Each row played the same seeds. Rates have their 95% intervals.</p>
      <table className="comparison">
        <thead>
          <tr>
            <td />
            {outcomes.map((outcome) => (
              <th key={outcome}>{outcome}</th>
            ))}
            <th className="number">Mean ticks</th>
          </tr>
        </thead>
        <tbody>
          {[...summaries.entries()].map(([part, summary]) => (
            <tr key={part}>
              <th scope="row">
                <a href={`#part-${part + 1}`}>{labelOf(summary, summaries)}</a>
              </th>
              {outcomes.map((outcome) => (
                <td key={outcome}>
                  {Object.hasOwn(summary.outcomes, outcome) && (
                    <>
                      <b>{percent(summary.outcomes[outcome].rate)}</b>{" "}
                      <small className="soft">{interval(summary.outcomes[outcome])}</small>
                      <RateBar rate={summary.outcomes[outcome]} />
                    </>
                  )}
                </td>
              ))}
              <td className="number">{amount(summary.ticks.mean)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
