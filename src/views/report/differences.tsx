import type { ReactElement } from "react";
import type { Summary } from "../../tools/stress/summary/summary.js";
import {
  againstText,
  byText,
  type Differences,
  intervalText,
  valueText,
  verdictText,
} from "../../tools/stress/text/differences.js";
import { labeller } from "../../tools/stress/text/figures.js";
import { MAX_ROWS } from "./comparison.js";

interface Props {
  summaries: readonly Summary[];
  differences: Differences;
}

/** How each row differs from the first, and whether that is clear. */
export function DifferenceTable({ summaries, differences: { findings, base, remarks } }: Props): ReactElement {
  const labelOf = labeller(summaries);
  return (
    <section className="card">
      <h3>{againstText(summaries, base)}</h3>
      <table className="differences">
        <thead>
          <tr>
            <td />
            <th>Figure</th>
            <th className="number">Difference</th>
            <th className="number">95% interval</th>
            <th>Verdict</th>
          </tr>
        </thead>
        <tbody>
          {findings.slice(0, MAX_ROWS).map(({ summary, contrast }) => (
            <tr key={`${summaries.indexOf(summary)} ${contrast.name}`}>
              <th scope="row">{labelOf(summary)}</th>
              <td>
                {contrast.name} {valueText(contrast)}
              </td>
              <td className="number strong">{byText(contrast)}</td>
              <td className="number">{intervalText(contrast)}</td>
              <td className={contrast.verdict === "clear" ? "strong" : "soft"}>
                {verdictText(contrast, summary.runs)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="soft">{remarks.join(" ")}</p>
    </section>
  );
}
