import { aligned, counted, csvLine, printable } from "../../core/words.js";
import type { Failure, Marks } from "./grade.js";
import type { PackedCase } from "./pack.js";
import { ruleOf } from "./pack-files.js";

/** The path of a case's input. */
type InputOf = (one: PackedCase) => string;

export function adviceNotes({ program, advice }: Marks): string[] {
  return advice.map((sentence) => printable(`Note: ${program} ${sentence}`));
}

export function marksJson({ program, score, passed, rules, failures }: Marks, inputOf: InputOf): object {
  return {
    program,
    score,
    passed,
    failed: failures.length,
    rules,
    failures: failures.map(({ case: one, output, ...fault }) => ({
      case: one.name,
      rule: ruleOf(one),
      ...fault,
      point: one.point,
      input: inputOf(one),
      output: output.join("\n"),
    })),
  };
}

/** A program's failures, and its total. When all cases fail, the cause is in none of the rules, and one is shown. */
export function marksText({ program, score, passed, rules, failures }: Marks, inputOf: InputOf): string {
  const telling = failures.find(({ got }) => got !== "silent") ?? failures[0];
  const blocks = (passed === 0 ? [telling] : failures).map((failure) => failureText(program, failure, inputOf));
  const total = `${program} passed ${passed} of ${counted(passed + failures.length, "case")}, and scores ${score}.`;
  const summary = [
    passed === 0 ? `${total} One failure is shown, and --json has them all.` : total,
    ...rules.flatMap(({ rule, forfeit }) => (forfeit === undefined ? [] : `  No marks for ${rule}. ${forfeit}`)),
  ];
  return printable([...blocks, summary.join("\n")].join("\n\n"));
}

function failureText(program: string, failure: Failure, inputOf: InputOf): string {
  const { case: one, expected, got, detail, line, command, output } = failure;
  return [
    `${program} failed ${one.name}`,
    `  Rule:      ${ruleOf(one)}`,
    `  Here:      ${one.point}`,
    `  Input:     ${inputOf(one)}`,
    ...(line === undefined ? [] : [`  Astray:    at line ${line} (${command})`]),
    `  Expected:  ${expected}`,
    `  Got:       ${got}${detail === undefined ? "" : `. ${detail}`}`,
    output.length === 0 ? "  It printed nothing." : "  Its output ends:",
    ...output.map((text) => `    | ${text}`),
  ].join("\n");
}

/** A row for each program and a column for each rule. The rules' names are stepped, to keep the columns narrow. */
export function classTable(all: readonly Marks[]): string {
  const [{ rules }] = all;
  const row = (cells: (string | number)[]): string => cells.map((cell) => String(cell).padStart(2)).join(" ");
  const rows = [
    ...rules.map(({ rule }, i) => ["", "", `${row([...Array(i).fill("|"), ""]).slice(0, -1)}${rule}`]),
    ["Cases", "", row(rules.map(({ cases }) => cases))],
    ...all.map((marks) => [
      printable(marks.program),
      marks.score.toFixed(1),
      row(marks.rules.map(({ cases, passed }) => (passed === cases ? "." : cases - passed))),
    ]),
  ];
  return ["Scores, and the cases failed under each rule:", "", ...aligned(rows, [1])].join("\n");
}

export function classCsv(all: readonly Marks[], seed: number): string {
  const ruleColumns = all[0].rules.map(({ rule, cases }) => `${rule} (of ${cases})`);
  const header = ["program", "passed", "failed", "percent", ...ruleColumns, "seed"];
  const rows = all.map(({ program, passed, failures, score, rules }) => [
    program,
    passed,
    failures.length,
    score,
    ...rules.map(({ marks }) => marks),
    seed,
  ]);
  return [header, ...rows].map(csvLine).join("");
}
