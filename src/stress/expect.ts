import { Finding, InputError } from "../core/errors.js";
import { counted, quote, unknownName } from "../core/words.js";
import type { Summary } from "./summary/summary.js";
import { titleOf } from "./text/figures.js";

const COMPARISONS: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  ">=": (value, bound) => value >= bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  "<": (value, bound) => value < bound,
  "=": (value, bound) => value === bound,
};

type Measure = (summary: Summary) => number;

/** A claim about a summary, as given to `--expect`. */
export interface Expectation {
  readonly text: string;
  readonly name: string;
  readonly measure: Measure;
  holds(value: number): boolean;
}

/** Reads "won>=0.4", for a scenario that has these outcomes and metrics. */
export function parseExpectation(
  text: string,
  outcomes: readonly string[],
  metrics: readonly string[] = [],
): Expectation {
  const parts = /^\s*([^<>=!]*[^<>=!\s])\s*([<>]=?|==?)\s*(-?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d+))?\s*(%?)\s*$/.exec(
    text,
  );
  if (parts === null) {
    throw new InputError(
      `--expect needs a name, one of >= <= > < =, and a number, such as "won>=0.4", but found ${quote(text)}. ` +
        "In a shell, put it in quotes.",
    );
  }
  const [, typed, comparison, digits, exponent = 0, percent] = parts;
  const { shares, others } = measures(outcomes, metrics);
  const names = [...shares.keys(), ...others.keys()];
  const name =
    names.find((known) => known === typed) ?? names.find((known) => known.toLowerCase() === typed.toLowerCase());
  const refuse = (why: string): InputError => new InputError(`--expect ${quote(text)}: ${why}`);
  if (name === undefined) throw refuse(unknownName("outcome or figure", typed, names));
  // By its exponent, because 57 / 100 can differ from 0.57 in the last place.
  const bound = Number(`${digits}e${Number(exponent) - (percent ? 2 : 0)}`);
  if (shares.has(name) && bound > 1) throw refuse(`${name} is a share of the runs: write it as 0.4 or as 40%.`);
  if (/^(violations$|ticks\.)/.test(name) && percent) throw refuse(`${name} is not a share, so leave out the %.`);
  const compare = COMPARISONS[comparison.replace("==", "=")];
  const measure = (shares.get(name) ?? others.get(name)) as Measure;
  return { text: text.trim(), name, measure, holds: (value) => compare(value, bound) };
}

/** A sentence for each expectation that the summary does not meet. */
export function unmet(expectations: readonly Expectation[], summary: Summary): string[] {
  return expectations
    .filter(({ measure, holds }) => !holds(measure(summary)))
    .map(({ text, name, measure }) => {
      const value = Number(measure(summary).toPrecision(6));
      return `Expected ${text}, but ${name} ${Number.isNaN(value) ? "has no value" : `is ${value}`} in ${titleOf(summary)}.`;
    });
}

/** Throws a finding if a run broke an invariant, or there are `failures` from `unmet`. */
export function throwFindings(summaries: readonly Summary[], failures: readonly string[]): void {
  const findings = [...failures];
  const violations = summaries.reduce((sum, summary) => sum + summary.violations, 0);
  const [first] = summaries.flatMap(({ broken }) => broken);
  if (first !== undefined) {
    const broke = `${counted(violations, "run")} broke an invariant`;
    const shown = summaries.find((summary) => summary.shrunk)?.shrunk ?? (summaries[0].bot ? undefined : first);
    findings.unshift(shown ? `${broke}. To see ${quote(shown.invariant)} broken: ${shown.command}` : `${broke}.`);
  }
  if (findings.length > 0) throw new Finding(findings.join("\n"));
}

function measures(
  outcomes: readonly string[],
  metrics: readonly string[],
): Record<"shares" | "others", Map<string, Measure>> {
  const shares = new Map<string, Measure>();
  for (const outcome of outcomes) {
    shares.set(outcome, (summary) => summary.outcomes[outcome].rate);
    for (const end of ["low", "high"] as const)
      shares.set(`${outcome}.${end}`, (summary) => summary.outcomes[outcome][end]);
  }
  const others = new Map<string, Measure>([["violations", ({ violations }) => violations]]);
  for (const figure of ["mean", "p50", "p95", "max"] as const)
    others.set(`ticks.${figure}`, ({ ticks }) => ticks[figure]);
  for (const metric of metrics) {
    for (const figure of ["mean", "sd", "low", "high", "min", "max"] as const)
      others.set(`${metric}.${figure}`, (summary) => summary.metrics?.[metric]?.[figure] ?? Number.NaN);
  }
  return { shares, others };
}
