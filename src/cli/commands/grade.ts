import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, sep } from "node:path";
import { InputError } from "../../core/errors.js";
import { counted, shellWord } from "../../core/words.js";
import { drawSeed } from "../../engine/seeds.js";
import { fileError, OutputFile } from "../../host/files.js";
import { namesIn } from "../../host/shell.js";
import { feedbackFolders, REPORT, writeFeedback } from "../../tools/course/feedback.js";
import { gradeAll, type Marks } from "../../tools/course/grade.js";
import { adviceNotes, classCsv, classTable, marksJson, marksText } from "../../tools/course/marks.js";
import type { PackedCase } from "../../tools/course/pack.js";
import { inputName, writeCase } from "../../tools/course/pack-files.js";
import { Exit, FINDING } from "../exit-status.js";
import { note, print, printJson } from "../output.js";
import { gradingOf, narrowed, openPack, type PackFlags } from "./course-pack.js";

interface GradeFlags extends PackFlags {
  readonly program: readonly string[];
  readonly out?: string;
  readonly feedback?: string;
}

export async function grade(name: string, executables: readonly string[], flags: GradeFlags): Promise<void> {
  // A bare name would be looked for on the PATH.
  const paths = executables.map((path) => shellWord(basename(path) === path ? `.${sep}${path}` : path));
  const programs = [...paths, ...flags.program];
  if (programs.length === 0 || programs.some((program) => program.trim() === ""))
    throw new InputError("Name a program to grade, as in --program ./a.out.");
  const names = [...executables, ...flags.program];
  const { seed = drawSeed(), reference } = flags;
  const whole = await openPack(name, flags, seed);
  const grading = gradingOf(whole, flags);
  const inputs = [...executables, ...[...flags.program, reference ?? []].flat().flatMap(namesIn), ...flags.load];
  const folders = flags.feedback === undefined ? [] : feedbackFolders(flags.feedback, names, flags.force === true);
  const csv = flags.out === undefined ? undefined : new OutputFile(flags.out, { overwrite: flags.force, inputs });
  if (flags.seed === undefined) note(`Seed ${seed}.`);
  const pack = await narrowed(whole, reference, grading);

  const temporaryInput = failedCases(name);
  const all: Marks[] = [];
  for await (const graded of gradeAll(pack, programs, grading)) {
    const marks = { ...graded, program: names[all.length] };
    const folder = folders.at(all.length);
    if (folder !== undefined) writeFeedback(folder, marks);
    const inputOf = (one: PackedCase): string => (folder ? join(folder.path, inputName(one)) : temporaryInput(one));
    if (flags.json)
      await printJson({ ...marksJson(marks, inputOf), feedback: folder?.path, leftOut: pack.leftOut, seed });
    else await print(`${all.length > 0 ? "\n" : ""}${marksText(marks, inputOf, folder && join(folder.path, REPORT))}`);
    for (const text of adviceNotes(marks)) note(text);
    all.push(marks);
  }
  csv?.replace(classCsv(all, seed));
  if (!flags.json && all.length > 1) await print(`\n${classTable(all)}`);
  if (folders.length > 0) note(`Wrote the feedback on ${counted(all.length, "program")} to ${flags.feedback}.`);
  if (all.some(({ failures }) => failures.length > 0)) throw new Exit(FINDING);
}

/** Gives the path of a case's input, which it first writes to a temporary folder that outlasts the command. */
function failedCases(game: string): (one: PackedCase) => string {
  const written = new Set<PackedCase>();
  let folder: string | undefined;
  return (one) => {
    try {
      folder ??= mkdtempSync(join(tmpdir(), `warren-${game}-`));
    } catch (error) {
      throw fileError("write", tmpdir(), error);
    }
    if (!written.has(one)) writeCase(folder, one);
    written.add(one);
    return join(folder, inputName(one));
  };
}
