import { accessSync, constants, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { errorCode, fileError, writeFile } from "../../host/files.js";
import { stdio } from "../../host/stdio.js";
import type { Marks } from "./grade.js";
import { gradescopeResults } from "./gradescope.js";
import { studentReport } from "./marks.js";
import { caseFiles } from "./pack-files.js";

export const REPORT = "report.txt";
const RESULTS = "results.json";
const VERSION = 1;
/** In characters, of up to four bytes each. A file system allows 255 bytes. */
const LONGEST_NAME = 60;

/** Where one program's feedback goes. */
export interface FeedbackFolder {
  readonly path: string;
  /** The files that earlier feedback left there, which the new feedback replaces. */
  readonly earlier: readonly string[];
}

/** A folder for each program. Call it before the grading, since it refuses any that cannot be used. */
export function feedbackFolders(root: string, programs: readonly string[], overwrite: boolean): FeedbackFolder[] {
  if (root.trim() === "") throw new InputError("--feedback: Name a folder, as in --feedback feedback.");
  try {
    const made = mkdirSync(resolve(root), { recursive: true });
    if (made !== undefined) stdio.once("exit", () => removeIfEmpty(resolve(root), made));
    accessSync(root, constants.W_OK);
    return folderNames(programs).map((name) => claim(join(root, name), overwrite));
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new InputError(`${root} is a file. Name a folder for the feedback.`);
    throw fileError("write", root, error);
  }
}

/** A command that wrote no feedback leaves none of the folders that it made, from `path` up to `outermost`. */
function removeIfEmpty(path: string, outermost: string): void {
  try {
    rmdirSync(path);
  } catch {
    return;
  }
  if (path !== outermost) removeIfEmpty(dirname(path), outermost);
}

export function writeFeedback({ path, earlier }: FeedbackFolder, marks: Marks): void {
  const files = [[REPORT, studentReport(marks)], ...marks.failures.flatMap((failure) => caseFiles(failure.case))];
  const warren = { version: VERSION, files: files.map(([name]) => name) };
  const results = { ...gradescopeResults(marks), extra_data: { warren } };
  try {
    mkdirSync(path, { recursive: true });
    for (const name of earlier) rmSync(join(path, name), { force: true });
  } catch (error) {
    throw fileError("write", path, error);
  }
  const taken = files.find(([name]) => lstatSync(join(path, name), { throwIfNoEntry: false }));
  if (taken) throw new InputError(`${join(path, taken[0])} is not Warren's, and is in the way. Move it.`);
  // The list of files is the last to go and the first to come, so feedback that was cut short can be replaced too.
  writeFile(join(path, RESULTS), `${JSON.stringify(results, null, 2)}\n`, { overwrite: true });
  for (const [name, text] of files) writeFile(join(path, name), text);
}

/** Each program's name without the folders that all share, in letters that are safe in a path, and unlike any other. */
export function folderNames(programs: readonly string[]): string[] {
  const paths = programs.map((program) => program.normalize().split(/[/\\]/));
  const shared = paths[0].findIndex((part, i) => paths.some((other) => other[i] !== part || other.length === i + 1));
  const plain = paths.map((parts) => {
    const words = String(parts.slice(shared)).match(/[\p{L}\p{M}\p{N}_]+(\.[\p{L}\p{M}\p{N}_]+)*/gu) ?? ["program"];
    return [...words.join("-")].slice(0, LONGEST_NAME).join("");
  });
  // Some file systems ignore letter case. No plain name has a plus sign.
  const folded = plain.map((name) => name.toUpperCase());
  return plain.map((name, index) => {
    const twins = folded.slice(0, index).filter((other) => other === folded[index]).length;
    return twins === 0 ? name : `${name}+${twins + 1}`;
  });
}

function claim(path: string, overwrite: boolean): FeedbackFolder {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found === undefined) return { path, earlier: [] };
  const present = found.isDirectory() ? readdirSync(path) : undefined;
  if (present?.length === 0) return { path, earlier: [] };
  const listed = present && listedFiles(join(path, RESULTS));
  if (present === undefined || listed === undefined) {
    throw new InputError(`${path} exists already, and is not Warren's feedback. Choose another folder for --feedback.`);
  }
  if (!overwrite) throw new InputError(`${path} holds feedback already. Choose another folder, or add --force.`);
  return { path, earlier: present.filter((name) => listed.includes(name)) };
}

/** Undefined unless Warren wrote these results. */
function listedFiles(path: string): unknown[] | undefined {
  try {
    const { version, files } = JSON.parse(readFileSync(path, "utf8")).extra_data.warren;
    return version === VERSION && Array.isArray(files) && lstatSync(path).isFile() ? files : undefined;
  } catch {
    return undefined;
  }
}
