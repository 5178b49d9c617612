import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, parse } from "node:path";
import type { Ending } from "../../core/course.js";
import { InputError } from "../../core/errors.js";
import { errorCode, fileError, OutputFile, writeFile } from "../../host/files.js";
import { decodeText } from "../../scenario/text.js";
import type { Pack, PackedCase } from "./pack.js";
import { promptText } from "./prompts.js";

const INDEX_VERSION = 2;
const ENDING_WORDS: Readonly<Record<Ending, string>> = {
  won: "won",
  lost: "lost",
  playing: "still playing when the input quits",
};

export function inputName({ name }: PackedCase): string {
  return `${name}.in`;
}

/** A case's explanation comes before its input, because a pack that was cut short is known by its explanations. */
export function caseFiles(one: PackedCase): [name: string, text: string][] {
  return [
    [`${one.name}.txt`, explanation(one)],
    [inputName(one), one.input],
  ];
}

export function writeCase(folder: string, one: PackedCase): void {
  for (const [name, text] of caseFiles(one)) writeFile(join(folder, name), text, { overwrite: true });
}

/** Writes every case and `cases.json`, whose contents it returns. `origin` says how the pack was made. */
export function writePack(folder: string, pack: Pack, origin: object, overwrite: boolean): object {
  let indexFile: OutputFile;
  try {
    mkdirSync(folder, { recursive: true });
    if (!overwrite && readdirSync(folder).length > 0)
      throw new InputError(`${folder} is not empty. Choose another name, or add --force.`);
    // The index's lock stands for the whole folder. It is emptied first and filled last, so a pack that has one is whole.
    indexFile = new OutputFile(join(folder, "cases.json"), { overwrite });
    const earlier = earlierFiles(folder, pack.leftOut);
    indexFile.truncate(0);
    for (const file of earlier) rmSync(join(folder, file), { force: true });
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new InputError(`${folder} is a file. Name a folder for the cases.`);
    throw fileError("write", folder, error);
  }
  for (const one of pack.cases) writeCase(folder, one);
  const entry = (one: PackedCase): object => ({
    case: one.name,
    rule: ruleOf(one),
    side: one.side,
    input: inputName(one),
    expected: one.chance?.expected ?? one.ending,
  });
  const cases = pack.cases
    .filter(({ chance }) => chance === undefined)
    .map((one) => {
      const prompted = one.turns.filter(({ prompt }) => prompt !== undefined);
      return {
        ...entry(one),
        prompts: pack.course.prompts && prompted.map(({ prompt }) => promptText(prompt)),
        warnings: one.warning && prompted.map(({ warnings }) => warnings ?? null),
      };
    });
  const byChance = pack.cases.filter(({ chance }) => chance !== undefined).map(entry);
  const index = { version: INDEX_VERSION, ...origin, cases, byChance, leftOut: pack.leftOut };
  indexFile.replace(`${JSON.stringify(index, null, 2)}\n`);
  return index;
}

export function ruleOf({ rule }: PackedCase): string {
  return `${rule.name}: ${rule.text}`;
}

/** The files of a pack that was written here before. Left among the new ones, they would test other rules. */
function earlierFiles(folder: string, leftOut: readonly string[]): string[] {
  const read = (file: string): string => decodeText(readFileSync(join(folder, file)));
  const index = read("cases.json");
  const entries = readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const isExplained = (name: string): boolean =>
    files.includes(`${name}.txt`) && read(`${name}.txt`).startsWith(heading(name));
  // A write that failed has left the index empty, and perhaps one input with no explanation.
  const hasFailed = index === "" && files.some((file) => isExplained(parse(file).name));
  const isCase = (name: string): boolean =>
    hasFailed ? isExplained(name) || leftOut.includes(name) : index.includes(`"input": "${name}.in"`);
  return files.filter((file) => /\.(in|txt)$/.test(file) && isCase(parse(file).name)).sort();
}

function heading(name: string): string {
  return `Case:    ${name}\nRule:    `;
}

function explanation(one: PackedCase): string {
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);
  const turns = one.turns.flatMap(({ command, told, prompt }) => [
    `> ${command}`,
    ...indented(prompt === undefined ? told : [...told, `The next prompt has ${promptText(prompt)}.`]),
  ]);
  const lines = [
    `${heading(one.name)}${ruleOf(one)}`,
    `Here:    ${one.point}`,
    `Ending:  ${one.chance === undefined ? ENDING_WORDS[one.ending] : "left to chance. This is one way that it may go."}`,
    ...(one.world.length > 0 ? ["", ...one.world] : []),
    "",
    ...turns,
  ];
  return `${lines.join("\n")}\n`;
}
