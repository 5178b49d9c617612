import { aligned, counted, grouped, listed } from "../../../core/words.js";
import { type Contrast, contrastsOf, cutOffIn, runsToTell } from "../summary/difference.js";
import type { Summary } from "../summary/summary.js";
import { figure, isAblation, labeller, percent } from "./figures.js";

/** If every figure of every row would take more lines than this, only the leading figure is shown. */
const MAX_FULL_LINES = 10;
/** From this many rows on, some may well be clear by chance. */
const MANY = 5;
const CHANCE = 0.05;
const MAX_NAMED_ROWS = 5;

/** One figure of one row, against the first row. */
export interface RowContrast {
  readonly summary: Summary;
  readonly contrast: Contrast;
}

/** What a test of several rows found, for the plain summary and the report. */
export interface Differences {
  /** In the order of the rows. The changes of `--ablate` are ranked instead, the largest effect first. */
  readonly findings: readonly RowContrast[];
  /** The first row's value of the leading figure: "won 8.0%". If that is not the first outcome, it says why. */
  readonly base: string;
  /** Whole sentences. */
  readonly remarks: readonly string[];
}

/** Undefined if there is nothing to compare. The leading figure is the first that differs anywhere: outcomes come first. */
export function differencesIn(summaries: readonly Summary[]): Differences | undefined {
  const [first, ...others] = summaries;
  const all = others.flatMap((summary) => contrastsOf(summary, first).map((contrast) => ({ summary, contrast })));
  if (all.length === 0) return undefined;
  const differing = new Set(all.filter(({ contrast }) => contrast.by !== 0).map(({ contrast }) => contrast.name));
  const lead = all.find(({ contrast }) => differing.has(contrast.name))?.contrast ?? all[0].contrast;
  const leading = all.filter(({ contrast }) => contrast.name === lead.name);
  const full = all.filter(({ contrast }) => contrast.name === lead.name || differing.has(contrast.name));
  const ranks = isAblation(others);
  const findings = ranks || full.length > MAX_FULL_LINES ? leading : full;
  if (ranks) findings.sort((one, other) => Math.abs(other.contrast.by) - Math.abs(one.contrast.by));
  const unshown = findings === full ? [] : all.filter(({ contrast }) => contrast.name !== lead.name);
  const own = contrastsOf(first, first).find(({ name }) => name === lead.name) ?? { ...lead, value: 0 };
  const foremost = all[0].contrast;
  const unmoved =
    differing.has(foremost.name) || lead === foremost ? "" : `${foremost.name} ${valueText(foremost)} in every row; `;
  return {
    findings,
    base: `${unmoved}${lead.name} ${valueText(own)}`,
    remarks: [...cutOff(summaries), ...byChance(findings), ...alsoClear(unshown)],
  };
}

export function differenceLines(summaries: readonly Summary[]): string[] {
  const differences = differencesIn(summaries);
  if (differences === undefined) return [];
  const { findings, base, remarks } = differences;
  const labelOf = labeller(summaries);
  // Any other test has a table of the values too.
  const ranks = isAblation(summaries);
  const rows = findings.map(({ summary, contrast }, at) => [
    `  ${summary === findings[at - 1]?.summary ? "" : labelOf(summary)}`,
    contrast.name,
    ...(ranks ? [valueText(contrast)] : []),
    byText(contrast),
    intervalText(contrast) && `(${intervalText(contrast)})`,
    verdictText(contrast, summary.runs),
  ]);
  const [run] = ranks ? Object.values(findings[0].summary.lengths) : [];
  return [
    `${againstText(summaries, base)}:`,
    ...aligned(rows, ranks ? [2, 3, 4] : [2, 3]),
    ...remarks,
    ...(run === undefined ? [] : [`To see the first: ${run.typical.command}`]),
  ];
}

/** "Against lives=1 (won 6.5%)" */
export function againstText(summaries: readonly Summary[], base: string): string {
  if (isAblation(summaries)) return `Against the scenario as it is (${base}), the largest effect first`;
  return `Against ${labeller(summaries)(summaries[0])} (${base})`;
}

export function valueText({ isRate, value }: Contrast): string {
  return isRate ? percent(value) : figure(value);
}

/** "+4.7 pt" for a rate, which differs by percentage points, and "-0.21" for a mean. */
export function byText({ isRate, by }: Contrast): string {
  return signed(by, isRate) + (isRate ? " pt" : "");
}

/** "-0.5 to +7.0", "exact", or "" where there is no interval. */
export function intervalText({ isRate, interval }: Contrast): string {
  if (interval === undefined) return "";
  const { low, high } = interval;
  return low === high ? "exact" : `${signed(low, isRate)} to ${signed(high, isRate)}`;
}

export function verdictText({ verdict, by, interval }: Contrast, runs: number): string {
  if (verdict === "clear") return by > 0 ? "clearly higher" : "clearly lower";
  if (verdict === "same") return "the same in every run";
  if (verdict === "cutOff") return "not known; runs were cut off";
  if (by === 0) return "no difference seen";
  if (interval === undefined) return "not clear; no spread to judge by";
  return `not clear; try about ${grouped(runsToTell({ by, ...interval }, runs))} runs`;
}

function signed(value: number, isRate: boolean): string {
  const size = Math.abs(value);
  const digits = isRate ? percent(size).slice(0, -1) : figure(size < 1000 ? Number(size.toPrecision(3)) : size);
  return `${value === 0 ? "" : value > 0 ? "+" : "-"}${digits}`;
}

function cutOff(summaries: readonly Summary[]): string[] {
  const labelOf = labeller(summaries);
  const rows = summaries.filter((summary) => cutOffIn(summary) > 0);
  if (rows.length === 0) return [];
  const counts = rows
    .slice(0, MAX_NAMED_ROWS)
    .map((row) => `${grouped(cutOffIn(row))} of ${grouped(row.runs)} (${labelOf(row)})`);
  if (rows.length > counts.length) counts.push(`some in ${counted(rows.length - counts.length, "more row")}`);
  return [`Runs cut off before their end: ${listed(counts)}.`];
}

/** Chance can make a difference look clear only if its interval has a width. */
function byChance(findings: readonly RowContrast[]): string[] {
  const sampled = findings.filter(({ contrast: { interval } }) => interval && interval.low < interval.high);
  if (new Set(sampled.map(({ summary }) => summary)).size < MANY) return [];
  const clear = findings.filter(({ contrast }) => contrast.verdict === "clear").length;
  const expected = Number((CHANCE * sampled.length).toPrecision(2));
  const found = `Of ${counted(findings.length, "difference")}, ${grouped(clear)} ${clear === 1 ? "is" : "are"} clear.`;
  return [`${found} By chance alone, about ${expected} would look so.`];
}

function alsoClear(findings: readonly RowContrast[]): string[] {
  const names = new Set(
    findings.filter(({ contrast }) => contrast.verdict === "clear").map(({ contrast }) => contrast.name),
  );
  return names.size === 0 ? [] : [`Some rows also differ clearly in ${listed([...names])}.`];
}
