import { Finding } from "../core/errors.js";
import { counted, quote } from "../core/words.js";
import { type Expectation, unmet } from "./expect.js";
import type { Summary } from "./summary/summary.js";

/** Throws a finding if a run broke an invariant, or a summary does not meet its own expectations. */
export function judge(summaries: readonly Summary[], expectations: readonly (readonly Expectation[])[]): void {
  const findings = summaries.flatMap((summary, part) => unmet(expectations[part], summary));
  const violations = summaries.reduce((sum, summary) => sum + summary.violations, 0);
  const [first] = summaries.flatMap(({ broken }) => broken);
  if (first !== undefined) {
    const broke = `${counted(violations, "run")} broke an invariant`;
    const shrunk = summaries.find((summary) => summary.shrunk)?.shrunk;
    const shown = shrunk ?? (summaries[0].bot ? undefined : first);
    findings.unshift(shown ? `${broke}. To see ${quote(shown.invariant)} broken: ${shown.command}` : `${broke}.`);
  }
  if (findings.length > 0) throw new Finding(findings.join("\n"));
}
