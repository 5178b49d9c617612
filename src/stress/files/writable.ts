import { closeSync, lstatSync, openSync, rmSync, type Stats } from "node:fs";
import { createFile, fileError } from "../../host/files.js";

/** Refuses now a file that could not be created later, and leaves no trace. */
export function checkWritable(path: string, overwrite: boolean): void {
  let existing: Stats | undefined;
  try {
    existing = lstatSync(path, { throwIfNoEntry: false });
    // Closing a pipe would tell its reader that all is over.
    if (existing?.isFIFO()) return;
    if (existing !== undefined && overwrite) closeSync(openSync(path, "a"));
  } catch (error) {
    throw fileError("write", path, error);
  }
  if (existing === undefined || !overwrite) closeSync(createFile(path, false));
  if (existing === undefined) rmSync(path);
}
