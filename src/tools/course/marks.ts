import { aligned, counted, csvLine, printable } from "../../core/words.js";
import type { Failure, Marks } from "./grade.js";
import type { PackedCase } from "./pack.js";
import { inputName, ruleOf } from "./pack-files.js";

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

/**
 * A program's failures, and its total. When all cases fail, the cause is in none of the rules, and one is shown.
 * `reportPath` is where its feedback has them all.
 */
export function marksText(marks: Marks, inputOf: InputOf, reportPath?: string): string {
  const { program, passed, failures } = marks;
  const telling = failures.find(({ got }) => got !== "silent") ?? failures[0];
  const shown = passed === 0 ? [telling] : failures;
  const blocks = shown.map((failure) => failureText(program, failure, inputOf(failure.case)));
  const remark = passed === 0 ? printable(` One failure is shown, and ${reportPath ?? "--json"} has them all.`) : "";
  return [...blocks, totalText(marks) + remark + forfeitsText(marks)].join("\n\n");
}

/** For the program's author, in a folder that holds the failing inputs too. */
export function studentReport(marks: Marks): string {
  const { program, rules, failures } = marks;
  const rows = rules.map(({ rule, cases, passed, marks: earned }) => [rule, cases, passed, earned].map(String));
  const parts = [
    totalText(marks) + forfeitsText(marks),
    aligned([["Rule", "Cases", "Passed", "Marks"], ...rows], [1, 2, 3]).join("\n"),
    ...(failures.length > 0 ? ["Beside each input is a .txt file that says what should happen at each command."] : []),
    ...failures.map((failure) => failureText(program, failure, inputName(failure.case))),
  ];
  return `${parts.join("\n\n")}\n`;
}

export function totalText({ program, score, passed, failures }: Marks): string {
  return printable(`${program} passed ${passed} of ${counted(passed + failures.length, "case")}, and scores ${score}.`);
}

function forfeitsText({ rules }: Marks): string {
  return rules.map(({ rule, forfeit }) => (forfeit ? `\n  No marks for ${rule}. ${forfeit}` : "")).join("");
}

/** `input` says where the case's input is. */
export function failureText(program: string, failure: Failure, input: string): string {
  const { case: one, expected, got, detail, line, command, output } = failure;
  const lines = [
    `${program} failed ${one.name}`,
    `  Rule:      ${ruleOf(one)}`,
    `  Here:      ${one.point}`,
    `  Input:     ${input}`,
    ...(line === undefined ? [] : [`  Astray:    at line ${line} (${command})`]),
    `  Expected:  ${expected}`,
    `  Got:       ${got}${detail === undefined ? "" : `. ${detail}`}`,
    output.length === 0 ? "  It printed nothing." : "  Its output ends:",
    ...output.map((text) => `    | ${text}`),
  ];
  return printable(lines.join("\n"));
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
