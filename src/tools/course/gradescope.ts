// Gradescope's results.json: https://gradescope-autograders.readthedocs.io/en/latest/specs/
import type { Failure, Marks } from "./grade.js";
import { failureText, totalText } from "./marks.js";

const toHundredths = (value: number): number => Math.round(100 * value) / 100;

/** A test for each rule, with its share of 100 points. */
export function gradescopeResults(marks: Marks): object {
  const { program, score, rules, failures } = marks;
  const casesBefore = (end: number): number => rules.slice(0, end).reduce((sum, { cases }) => sum + cases, 0);
  // Rounding the running total makes the shares add up.
  const pointsBefore = (end: number): number => toHundredths((100 * casesBefore(end)) / casesBefore(rules.length));
  const tests = rules.map(({ rule, cases, passed, marks: earned, forfeit = "" }, index) => {
    const points = toHundredths(pointsBefore(index + 1) - pointsBefore(index));
    const own = failures.filter((failure) => failure.case.rule.name === rule);
    const tally = `Passed ${passed} of ${cases}. ${forfeit}`.trimEnd();
    return {
      name: rule,
      score: toHundredths((points * earned) / cases),
      max_score: points,
      status: earned === cases ? "passed" : "failed",
      output: [tally, ...own.map((failure) => withInput(program, failure))].join("\n\n"),
    };
  });
  return {
    score,
    output: totalText(marks),
    // Gradescope would otherwise take `output` for HTML, and students choose their programs' names and output.
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    tests,
  };
}

/** Gradescope shows no files, so the input comes with the failure. */
function withInput(program: string, failure: Failure): string {
  const input = failure.case.input.trimEnd().split("\n");
  return [failureText(program, failure, "below"), "  The input:", ...input.map((line) => `    ${line}`)].join("\n");
}
