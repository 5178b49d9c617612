import { existsSync, openSync, realpathSync, statSync, writeSync } from "node:fs";
import { InputError, messageOf } from "../core/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of its path is not a folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file has reached the size limit",
  ENAMETOOLONG: "its name is too long",
};

export function errorCode(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code);
}

export function fileError(verb: "read" | "write", path: string, error: unknown): InputError {
  return new InputError(`Cannot ${verb} ${path}: ${CAUSES[errorCode(error)] ?? messageOf(error)}.`);
}

/** Opens a file for writing, and refuses one that exists unless told to overwrite it. `remedy` ends the refusal. */
export function createFile(path: string, overwrite: boolean, remedy = "Choose another name, or add --force."): number {
  try {
    // Writing to a device or a pipe loses nothing, and opening a folder fails with the better message.
    const precious = !overwrite && statSync(path, { throwIfNoEntry: false })?.isFile() !== false;
    return openSync(path, precious ? "wx" : "w");
  } catch (error) {
    throw errorCode(error) === "EEXIST"
      ? new InputError(`${path} exists already. ${remedy}`)
      : fileError("write", path, error);
  }
}

export function isSameFile(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync(one) === realpathSync(other);
}

/** Not even `--force` lets a command write over a file that it reads. */
export function refuseOverwriting(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): void {
  for (const output of outputs) {
    if (output === undefined || !inputs.some((input) => input !== undefined && isSameFile(input, output))) continue;
    throw new InputError(`${output} is one of this command's inputs. Choose another name to write to.`);
  }
}

export function writeText(descriptor: number, path: string, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done);
  } catch (error) {
    throw fileError("write", path, error);
  }
}
