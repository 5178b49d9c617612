import { Finding, InputError } from "../../core/errors.js";
import { counted, nearest, quote, unknownName } from "../../core/words.js";
import { WITHIN_CAPACITY } from "../../engine/failures.js";
import { type Contrast, contrastsOf, metricKey } from "./summary/difference.js";
import type { Difference, Summary } from "./summary/summary.js";
import { titleOf } from "./text/figures.js";

const COMPARISONS: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  ">=": (value, bound) => value >= bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  "<": (value, bound) => value < bound,
  "=": (value, bound) => value === bound,
};

/**
 * A claim given to `--expect`. It returns a sentence if the summary does not meet it, and otherwise none. `first` is
 * given for each summary after the first, and a claim about a difference holds for the first itself.
 */
export type Expectation = (summary: Summary, first?: Summary) => string[];

interface Context {
  /** The scenario's name, if it is one of several. */
  readonly scenario?: string;
  /** Whether the test has more than one summary. */
  readonly compares?: boolean;
}

/** Reads "won>=0.4", for a scenario that has these outcomes and metrics. */
export function parseExpectation(
  text: string,
  outcomes: readonly string[],
  metrics: readonly string[] = [],
  { scenario, compares }: Context = {},
): Expectation {
  const parts = /^\s*([^<>=!]*[^<>=!\s])\s*([<>]=?|==?)\s*([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d+))?\s*(%?)\s*$/.exec(
    text,
  );
  if (parts === null) {
    throw new InputError(
      `--expect needs a name, one of >= <= > < =, and a number, such as "won>=0.4", but found ${quote(text)}. ` +
        "In a shell, put it in quotes.",
    );
  }
  const [, typed, comparison, digits, exponent = 0, percent] = parts;
  const figures = figuresOf(outcomes, metrics);
  const names = [...figures.keys()];
  const name = figures.has(typed) ? typed : names.find((known) => known.toLowerCase() === typed.toLowerCase());
  const place = `--expect ${quote(text)}${scenario === undefined ? "" : `, in ${scenario}`}`;
  const refuse = (why: string): InputError => new InputError(`${place}: ${why}`);
  if (name === undefined) throw refuse(unknownFigure(typed, names));
  const [kind, read] = figures.get(name) as Figure;
  const isDifference = kind === "rate difference" || kind === "mean difference";
  if (isDifference && !compares) throw refuse("a difference needs a second scenario, --sweep or --ablate.");
  // By its exponent, because 57 / 100 can differ from 0.57 in the last place.
  const bound = Number(`${digits}e${Number(exponent) - (percent ? 2 : 0)}`);
  if (kind === "share" && bound > 1) throw refuse(`${name} is a share of the runs: write it as 0.4 or as 40%.`);
  if (kind === "rate difference" && Math.abs(bound) > 1) {
    throw refuse(`${name} is a difference of two shares: write five points as 0.05 or as 5%.`);
  }
  if ((kind === "count" || kind === "mean difference") && percent)
    throw refuse(`${name} is not a share, so leave out the %.`);
  return (summary, first) => {
    if (isDifference && first === undefined) return [];
    const value = read(summary, first);
    if (typeof value === "number" && COMPARISONS[comparison.replace("==", "=")](value, bound)) return [];
    const found = typeof value === "number" ? `is ${Number(value.toPrecision(6))}` : "has no value";
    const why = typeof value === "string" ? `, since ${value}` : "";
    return [`Expected ${text.trim()}, but ${name} ${found} in ${titleOf(summary)}${why}.`];
  };
}

function unknownFigure(typed: string, names: readonly string[]): string {
  if (/^difference\.ticks\b/i.test(typed) && !names.includes("difference.ticks")) {
    return "only outcomes and metrics have a difference. To bound the length of the runs, use ticks.mean.";
  }
  const wantsDifference = /differ/i.test(nearest(typed, names) ?? typed);
  const offered = names.filter((known) => known.startsWith("difference.") === wantsDifference);
  return unknownName("outcome or figure", typed, offered);
}

/** Throws a finding if a run broke an invariant, or an expectation has failed. */
export function throwFindings(summaries: readonly Summary[], failures: readonly string[]): void {
  const findings = [...failures];
  const violations = summaries.reduce((sum, summary) => sum + summary.violations, 0);
  const [first] = summaries.flatMap(({ broken }) => broken);
  if (first !== undefined) {
    const broke = `${counted(violations, "run")} broke an invariant`;
    const shown = summaries.find((summary) => summary.shrunk)?.shrunk ?? (summaries[0].bot ? undefined : first);
    findings.unshift(shown ? `${broke}. To see ${quote(shown.invariant)} broken: ${shown.command}` : `${broke}.`);
  }
  const overflow = summaries.flatMap(({ broken }) => broken).find(({ invariant }) => invariant === WITHIN_CAPACITY);
  if (overflow !== undefined) findings.splice(1, 0, overflow.detail);
  if (findings.length > 0) throw new Finding(findings.join("\n"));
}

type Figure = readonly [
  kind: "share" | "count" | "metric" | "rate difference" | "mean difference",
  /** Where there is no value, it may give the reason in words. */
  read: (summary: Summary, first?: Summary) => number | string | undefined,
];

/** A difference with no interval has no ends. */
function fieldOf({ by, interval, verdict }: Contrast, field: keyof Difference): number | string {
  if (verdict === "cutOff") return "runs were cut off";
  if (field === "by") return by;
  return interval?.[field] ?? "the runs show no spread to make an interval from";
}

/** `difference.NAME`, and its `.by`, `.low` and `.high`. */
function differenceFigures(name: string, kind: Figure[0]): [string, Figure][] {
  const reader =
    (field: keyof Difference): Figure[1] =>
    (summary, first) => {
      const contrast = contrastsOf(summary, first ?? summary).find((contrast) => contrast.name === name);
      return contrast && fieldOf(contrast, field);
    };
  const fields = ["by", "low", "high"] as const;
  return [
    [`difference.${name}`, [kind, reader("by")]],
    ...fields.map((field): [string, Figure] => [`difference.${name}.${field}`, [kind, reader(field)]]),
  ];
}

function figuresOf(outcomes: readonly string[], metrics: readonly string[]): Map<string, Figure> {
  const figures = new Map<string, Figure>([
    ...outcomes.flatMap((outcome) => differenceFigures(outcome, "rate difference")),
    ...metrics.flatMap((metric) => differenceFigures(metricKey(metric, outcomes), "mean difference")),
  ]);
  for (const metric of metrics) {
    const name = metric === "ticks" || outcomes.includes(metric) ? `metrics.${metric}` : metric;
    for (const field of ["mean", "sd", "low", "high", "min", "max"] as const)
      figures.set(`${name}.${field}`, ["metric", (summary) => summary.metrics?.[metric]?.[field]]);
  }
  for (const outcome of outcomes) {
    for (const field of ["rate", "low", "high"] as const)
      figures.set(field === "rate" ? outcome : `${outcome}.${field}`, [
        "share",
        (summary) => summary.outcomes[outcome][field],
      ]);
  }
  for (const field of ["mean", "p50", "p95", "max"] as const)
    figures.set(`ticks.${field}`, ["count", ({ ticks }) => ticks[field]]);
  return figures.set("violations", ["count", ({ violations }) => violations]);
}
