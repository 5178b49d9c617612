import { InputError } from "../core/errors.js";
import type { Compiling } from "../core/format.js";
import type { Game } from "../core/game.js";
import type { FileOption, Rows } from "../core/options.js";
import { found } from "./fault.js";
import { accepted } from "./options.js";

export interface DataFile {
  /** Without its folder. */
  readonly name: string;
  readonly rows: Rows;
}

/** `isTyped`: the user gave the path, with `--set`. Otherwise a scenario did, which may be a stranger's. */
export type DataReader = (path: string, option: FileOption, isTyped: boolean) => Promise<DataFile>;

/** Reads the file of each such option that is given, and reports those that cannot be read. */
export async function readFiles(
  game: Game,
  given: Readonly<Record<string, unknown>>,
  read: DataReader | undefined,
  { wasSet, report }: Pick<Compiling, "wasSet" | "report">,
): Promise<Record<string, DataFile>> {
  const files: Record<string, DataFile> = {};
  for (const [name, option] of Object.entries(game.options)) {
    if (option.kind !== "file" || !Object.hasOwn(given, name)) continue;
    const path = ["options", name];
    const file = given[name];
    try {
      if (typeof file !== "string" || file.trim() === "")
        throw new InputError(`${name} must be ${accepted(game, option)}, but found ${found(file)}.`);
      if (read === undefined) throw new InputError(`${name} names a file, and none can be read here.`);
      files[name] = await read(file.trim(), option, wasSet(path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(path, error.message);
    }
  }
  return files;
}
