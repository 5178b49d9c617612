import type { ReactElement } from "react";
import { counted, grouped } from "../../core/words.js";
import { DETAILED_PARTS } from "../../tools/stress/options.js";
import { contrastsOf, cutOffIn, metricKey } from "../../tools/stress/summary/difference.js";
import type { Summary } from "../../tools/stress/summary/summary.js";
import { byText, intervalText, verdictText } from "../../tools/stress/text/differences.js";
import { figure, labeller, margin, metricsIn, outcomesIn, percent } from "../../tools/stress/text/figures.js";
import { RateBar } from "../layout/rate-bar.js";
import { amount, interval } from "./figures.js";

export const MAX_ROWS = 500;

/** The scenarios and combinations in one table. On a narrow screen each row is a block, and `data-name` heads its cells. */
export function Comparison({ summaries }: { summaries: readonly Summary[] }): ReactElement {
  const [outcomes, metrics, labelOf] = [outcomesIn(summaries), metricsIn(summaries), labeller(summaries)];
  const { length } = summaries;
  return (
    <section className="card">
      <h3>Side by side</h3>
      <p className="soft">
        Each row played the same seeds. Rates, and the means of metrics at the end, have their 95% intervals. Beneath
        each is its difference from the first row, in bold if that is clear.
        {length > DETAILED_PARTS && ` The first ${DETAILED_PARTS} have a section below.`}
        {length > MAX_ROWS && ` These are the first ${MAX_ROWS} of ${grouped(length)}; --json prints them all.`}
      </p>
      <table className="comparison">
        <thead>
          <tr>
            <td />
            {outcomes.map((outcome) => (
              <th key={outcome}>{outcome}</th>
            ))}
            {["Mean ticks", ...metrics].map((name) => (
              <th key={name} className="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...summaries.slice(0, MAX_ROWS).entries()].map(([part, summary]) => (
            <tr key={part}>
              <th scope="row">
                {part < DETAILED_PARTS ? <a href={`#part-${part + 1}`}>{labelOf(summary)}</a> : labelOf(summary)}
                {cutOffIn(summary) > 0 && (
                  <small className="against soft">{counted(cutOffIn(summary), "run")} cut off</small>
                )}
              </th>
              {outcomes.map((outcome) => (
                <td key={outcome} data-name={outcome}>
                  {Object.hasOwn(summary.outcomes, outcome) && (
                    <>
                      <b>{percent(summary.outcomes[outcome].rate)}</b>{" "}
                      <small className="soft">{interval(summary.outcomes[outcome])}</small>
                      <RateBar {...summary.outcomes[outcome]} />
                      <Against summary={summary} first={summaries[0]} name={outcome} />
                    </>
                  )}
                </td>
              ))}
              <td className="number" data-name="Mean ticks">
                {amount(summary.ticks.mean)}
              </td>
              {metrics.map((name) => (
                <td key={name} className="number" data-name={name}>
                  {summary.metrics?.[name] && (
                    <>
                      {figure(summary.metrics[name].mean)}{" "}
                      <small className="soft">{margin(summary.metrics[name], summary)}</small>
                      <Against
                        summary={summary}
                        first={summaries[0]}
                        name={metricKey(name, Object.keys(summary.outcomes))}
                      />
                    </>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Against({ summary, first, name }: { summary: Summary; first: Summary; name: string }): ReactElement | null {
  const contrast = contrastsOf(summary, first).find((contrast) => contrast.name === name);
  if (contrast === undefined || summary === first) return null;
  const interval = contrast.interval === undefined ? "" : `${intervalText(contrast)}: `;
  return (
    <small
      className={contrast.verdict === "clear" ? "against strong" : "against soft"}
      title={interval + verdictText(contrast, summary.runs)}
    >
      {byText(contrast)}
    </small>
  );
}
