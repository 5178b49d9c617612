import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Ending } from "../core/course.js";
import { InputError } from "../core/errors.js";
import { errorCode, fileError, OutputFile, writeFile } from "../host/files.js";
import { decodeText } from "../scenario/text.js";
import type { Pack, PackedCase } from "./pack.js";

const INDEX_VERSION = 1;
const ENDING_WORDS: Readonly<Record<Ending, string>> = {
  won: "won",
  lost: "lost",
  playing: "still playing when the input quits",
};

/** Writes a case's input and its explanation, and returns the path of the input. */
export function writeCase(folder: string, one: PackedCase): string {
  const path = join(folder, one.name);
  writeFile(`${path}.in`, one.input, { overwrite: true });
  writeFile(`${path}.txt`, explanation(one), { overwrite: true });
  return `${path}.in`;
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
    const earlier = earlierFiles(folder);
    indexFile.truncate(0);
    for (const file of earlier) rmSync(join(folder, file), { force: true });
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new InputError(`${folder} is a file. Name a folder for the cases.`);
    throw fileError("write", folder, error);
  }
  for (const one of pack.cases) writeCase(folder, one);
  const cases = pack.cases.map((one) => ({
    case: one.name,
    rule: ruleOf(one),
    input: `${one.name}.in`,
    expected: one.ending,
    prompts: pack.course.prompts && one.turns.flatMap(({ prompt }) => prompt ?? []),
  }));
  const index = { version: INDEX_VERSION, ...origin, cases, leftOut: pack.leftOut };
  indexFile.replace(`${JSON.stringify(index, null, 2)}\n`);
  return index;
}

export function ruleOf({ rule }: PackedCase): string {
  return `${rule.name}: ${rule.text}`;
}

/** The files of a pack that was written here before. Left among the new ones, they would test other rules. */
function earlierFiles(folder: string): string[] {
  const index = decodeText(readFileSync(join(folder, "cases.json")));
  return readdirSync(folder).filter((file) => index.includes(`"input": "${file.replace(/\.txt$/, ".in")}"`));
}

function explanation(one: PackedCase): string {
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);
  const turns = one.turns.flatMap(({ command, told, prompt }) => [
    `> ${command}`,
    ...indented(prompt === undefined ? told : [...told, `The next prompt has ${prompt}.`]),
  ]);
  const lines = [
    `Case:    ${one.name}`,
    `Rule:    ${ruleOf(one)}`,
    `Here:    ${one.point}`,
    `Ending:  ${ENDING_WORDS[one.ending]}`,
    ...(one.world.length > 0 ? ["", ...one.world] : []),
    "",
    ...turns,
  ];
  return `${lines.join("\n")}\n`;
}
