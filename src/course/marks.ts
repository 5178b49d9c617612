import { aligned, counted, csvLine, listed } from "../core/words.js";
import type { Failure, Marks } from "./grade.js";
import type { Pack, PackedCase } from "./pack.js";
import { ruleOf } from "./pack-files.js";

/** The path of a case's input. */
type InputOf = (one: PackedCase) => string;

/** The advice for a program in whose output an ending was never found. */
export function unheardNote({ program, unheard }: Marks): string {
  const flags = listed(unheard.map((ending) => `--${ending}`));
  const what = `${program} never prints that the game is ${listed(unheard, "or")}`;
  return `Note: ${what}. ${flags} may be wrong: if it has other words for that, give them, as in --${unheard[0]} 'its words'.`;
}

export function marksJson({ program, passed, failures }: Marks, inputOf: InputOf): object {
  return {
    program,
    passed,
    failed: failures.length,
    failures: failures.map(({ case: one, expected, got, detail, output }) => ({
      case: one.name,
      rule: ruleOf(one),
      expected,
      got,
      point: one.point,
      detail,
      input: inputOf(one),
      output: output.join("\n"),
    })),
  };
}

/** A program's failures, and its total. When all cases fail, the cause is in none of the rules, and one is shown. */
export function marksText({ program, passed, failures }: Marks, inputOf: InputOf): string {
  const telling = failures.find(({ got }) => got !== "silent") ?? failures[0];
  const blocks = (passed === 0 ? [telling] : failures).map((failure) => failureText(program, failure, inputOf));
  const total = `${program} passed ${passed} of ${counted(passed + failures.length, "case")}.`;
  return [...blocks, passed === 0 ? `${total} One failure is shown, and --json has them all.` : total].join("\n\n");
}

function failureText(program: string, { case: one, expected, got, detail, output }: Failure, inputOf: InputOf): string {
  return [
    `${program} failed ${one.name}`,
    `  Rule:      ${ruleOf(one)}`,
    `  Here:      ${one.point}`,
    `  Input:     ${inputOf(one)}`,
    `  Expected:  ${expected}`,
    `  Got:       ${got}${detail === undefined ? "" : `. ${detail}`}`,
    output.length === 0 ? "  It printed nothing." : "  Its output ends:",
    ...output.map((line) => `    | ${line}`),
  ].join("\n");
}

/** Each rule, with how many cases it has, and how many of them each program failed. */
function byRule({ cases }: Pack, all: readonly Marks[]): { name: string; cases: number; failed: number[] }[] {
  return [...new Set(cases.map(({ rule }) => rule.name))].map((name) => ({
    name,
    cases: cases.filter(({ rule }) => rule.name === name).length,
    failed: all.map(({ failures }) => failures.filter((failure) => failure.case.rule.name === name).length),
  }));
}

/** A row for each program and a column for each rule. The rules' names are stepped, to keep the columns narrow. */
export function classTable(pack: Pack, all: readonly Marks[]): string {
  const rules = byRule(pack, all);
  const cell = (text: string | number): string => String(text).padStart(2);
  const row = (cells: (string | number)[]): string => cells.map(cell).join(" ");
  const rows = [
    ...rules.map(({ name }, i) => ["", "", `${row([...Array(i).fill("|"), ""]).slice(0, -1)}${name}`]),
    ["Cases", String(pack.cases.length), row(rules.map(({ cases }) => cases))],
    ...all.map(({ program, passed }, i) => [
      program,
      String(passed),
      row(rules.map(({ failed }) => (failed[i] === 0 ? "." : failed[i]))),
    ]),
  ];
  return ["Cases passed, and those failed under each rule:", "", ...aligned(rows, [1])].join("\n");
}

export function classCsv(pack: Pack, all: readonly Marks[], seed: number): string {
  const rules = byRule(pack, all);
  const ruleColumns = rules.map(({ name, cases }) => `${name} (of ${cases})`);
  const header = ["program", "passed", "failed", "percent", ...ruleColumns, "seed"];
  const rows = all.map(({ program, passed, failures }, i) => {
    const percent = Math.round((1000 * passed) / pack.cases.length) / 10;
    return [program, passed, failures.length, percent, ...rules.map(({ cases, failed }) => cases - failed[i]), seed];
  });
  return [header, ...rows].map(csvLine).join("");
}
