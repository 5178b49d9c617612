// Finds and reads the files that options name.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { InputError, LineError } from "../core/errors.js";
import type { FileOption } from "../core/options.js";
import { printable, quote } from "../core/words.js";
import { fileError, protectInput } from "../host/files.js";
import type { DataFile, DataReader } from "./file-options.js";
import { decodeText, LOST_LETTER, notText, notUtf8 } from "./text.js";

const MAX_MIB = 16;

/** `scenario` is the path of the scenario's own file, if it has one. A sweep reads each data file only once. */
export function dataReader(scenario: string | undefined, onNote: (remark: string) => void = () => {}): DataReader {
  const known = new Map<string, DataFile>();
  return async (path, option, isTyped) => {
    const key = JSON.stringify([path, option, isTyped]);
    if (!known.has(key)) {
      const text = readText(isTyped ? resolve(path) : besideScenario(scenario, path), printable(path));
      known.set(key, { name: basename(path), rows: await parse(text, printable(path), option, onNote) });
    }
    return known.get(key) as DataFile;
  };
}

/** A scenario is passed from hand to hand, and what it reads goes into recordings and pages. So it reaches no further. */
function besideScenario(scenario: string | undefined, path: string): string {
  const remedy = "Give the file with --set.";
  if (scenario === undefined || !statSync(scenario).isFile())
    throw new InputError(`This scenario is not a file, so it has no folder in which to find ${quote(path)}. ${remedy}`);
  const folder = dirname(realpathSync(scenario));
  const inside = (file: string): string => {
    const way = relative(folder, file);
    if (way.split(sep)[0] !== ".." && !isAbsolute(way)) return file;
    throw new InputError(
      `A scenario may name only files in or under its own folder, and ${quote(path)} leads out of it. ${remedy}`,
    );
  };
  try {
    return inside(realpathSync(inside(resolve(folder, path))));
  } catch (error) {
    throw fileError("read", printable(path), error);
  }
}

function readText(file: string, name: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new InputError(`Cannot read ${name}: it is not an ordinary file.`);
    if (stats.size > MAX_MIB * 2 ** 20)
      throw new InputError(`${name} is larger than ${MAX_MIB} MiB, the limit for a data file.`);
    protectInput(file);
    const text = decodeText(readFileSync(file));
    if (text.startsWith("PK\u0003\u0004")) throw new InputError(`${name} is a workbook or an archive. Save it as CSV.`);
    if (text.includes("\0")) throw new InputError(notText(name));
    const lost = text.indexOf(LOST_LETTER);
    if (lost >= 0) throw new InputError(notUtf8(name, text.slice(0, lost).split("\n").length));
    return text;
  } catch (error) {
    throw fileError("read", name, error);
  }
}

async function parse(
  text: string,
  name: string,
  option: FileOption,
  onNote: (remark: string) => void,
): Promise<DataFile["rows"]> {
  const { rowsOf } = await import("./csv/rows.js");
  try {
    return rowsOf(text, option, (line, remark) => onNote(`${name}, line ${line}: ${remark}`));
  } catch (error) {
    throw error instanceof LineError ? new InputError(`${name}, line ${error.line}: ${error.message}`) : error;
  }
}
