import * as fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { importedBy } from "./imports.js";
import { PACKAGE_ROOT } from "./package-files.js";
import { stdio } from "./stdio.js";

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

/** The bytes to lock. macOS locks only whole files. Windows lets nobody read what is locked, so it gets a far one. */
const LOCKED_RANGE = process.platform === "win32" ? [2 ** 50, 1] : [];

export function errorCode(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code);
}

export function fileError(verb: "read" | "write", path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`Cannot ${verb} ${path}: ${CAUSES[errorCode(error)] ?? messageOf(error)}.`);
}

export interface WriteOptions {
  /** Whether a file that exists, and is not empty, may be written. */
  readonly overwrite?: boolean;
  /** Files and scenario arguments that the command reads. They are refused under any name, even with `overwrite`. */
  readonly inputs?: readonly (string | undefined)[];
  /** What to do about a file that exists. The default offers `--force`. */
  readonly remedy?: string;
}

/**
 * The one way to write a file. Opening it takes the system's lock, which ends with the process, and changes nothing
 * in it. So open it before the work that fills it. A new file that is closed with nothing written is removed.
 */
export class OutputFile {
  /** A device or a pipe is simply written to, with no lock and no way back. */
  readonly isOrdinary: boolean;
  private descriptor: number;
  private isUnwritten: boolean;
  private draft: { readonly descriptor: number; readonly path: string } | undefined;

  constructor(
    readonly path: string,
    { overwrite, inputs = [], remedy = "Choose another name, or add --force." }: WriteOptions = {},
  ) {
    const before = this.attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    if (before?.isFile() && isInput(path, inputs))
      throw new InputError(`${path} is one of this command's inputs. Choose another name to write to.`);
    this.isUnwritten = before === undefined;
    this.isOrdinary = before?.isFile() ?? true;
    const { O_RDWR, O_CREAT } = fs.constants;
    this.descriptor = this.attempt(() => fs.openSync(path, this.isOrdinary ? O_RDWR | O_CREAT : "w"));
    const refusal = this.isOrdinary && this.refusal(overwrite ? undefined : remedy);
    if (refusal) {
      fs.closeSync(this.descriptor);
      throw new InputError(`${path} ${refusal}`);
    }
    stdio.on("exit", this.close);
  }

  get size(): number {
    return fs.fstatSync(this.descriptor).size;
  }

  read(from: number, to: number): Buffer {
    const bytes = Buffer.alloc(to - from);
    return bytes.subarray(0, fs.readSync(this.descriptor, bytes, 0, bytes.length, from));
  }

  truncate(size: number): void {
    this.isUnwritten = false;
    if (this.isOrdinary) this.attempt(() => fs.ftruncateSync(this.descriptor, size));
  }

  /** Adds all of the text, or else none of it. */
  append(text: string): void {
    writeText(this.descriptor, this.path, text, this.isOrdinary ? this.size : undefined);
    this.isUnwritten = false;
  }

  /** Waits until what was written is on the disk. */
  flush(): void {
    this.attempt(() => fs.fdatasyncSync(this.descriptor));
  }

  /** Gives the file new contents in one step. A failure or a kill leaves the old ones. */
  replace(text: string | Uint8Array): void {
    try {
      writeText(this.startDraft(), this.path, text);
      this.commitDraft();
    } finally {
      this.dropDraft();
    }
  }

  /** A descriptor for contents that take the file's place at `commitDraft`, and can be added to afterwards. */
  startDraft(): number {
    if (!this.isOrdinary) return this.descriptor;
    return this.attempt(() => {
      const path = `${fs.realpathSync(this.path)}.warren-draft`;
      fs.rmSync(path, { force: true });
      const { mode } = fs.fstatSync(this.descriptor);
      this.draft = { descriptor: fs.openSync(path, "wx+", mode), path };
      // The umask has taken rights from the draft that the file had, such as its group's right to write.
      if (fs.fstatSync(this.draft.descriptor).mode !== mode) fs.fchmodSync(this.draft.descriptor, mode);
      tryLock(this.draft.descriptor);
      return this.draft.descriptor;
    });
  }

  commitDraft(): void {
    const { draft } = this;
    if (draft === undefined) return;
    this.attempt(() => {
      fs.fdatasyncSync(draft.descriptor);
      const old = this.descriptor;
      const rename = (): void => fs.renameSync(draft.path, fs.realpathSync(this.path));
      // Windows cannot replace a file that is open. Elsewhere it stays open, so that the name is never unlocked.
      if (process.platform !== "win32") rename();
      [this.descriptor, this.draft, this.isUnwritten] = [draft.descriptor, undefined, false];
      fs.closeSync(old);
      if (process.platform === "win32") rename();
    });
  }

  /** It is also called when the command ends. */
  readonly close = (): void => {
    if (this.descriptor < 0) return;
    stdio.off("exit", this.close);
    this.dropDraft();
    if (this.isUnwritten && isSameFile(this.descriptor, this.path)) fs.rmSync(fs.realpathSync(this.path));
    fs.closeSync(this.descriptor);
    this.descriptor = -1;
  };

  private dropDraft(): void {
    if (this.draft === undefined) return;
    fs.closeSync(this.draft.descriptor);
    fs.rmSync(this.draft.path, { force: true });
    this.draft = undefined;
  }

  private refusal(remedy: string | undefined): string | undefined {
    if (isSameFile(this.descriptor, 1)) return "is this command's standard output too. Choose another name.";
    // If the name has moved on to another file since it was opened, its writer has just replaced it.
    if (!tryLock(this.descriptor) || !isSameFile(this.descriptor, this.path))
      return "is being written by another command, or for another flag. Wait for that to end, or choose another name.";
    return remedy !== undefined && this.size > 0 ? `exists already. ${remedy}` : undefined;
  }

  private attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}

/** Writes a file whole, or not at all. */
export function writeFile(path: string, text: string | Uint8Array, options?: WriteOptions): void {
  const file = new OutputFile(path, options);
  try {
    file.replace(text);
  } finally {
    file.close();
  }
}

/** False if someone else holds the lock. Where there are no locks, as on some network disks, nobody does. */
function tryLock(descriptor: number): boolean {
  try {
    return createRequire(import.meta.url)("fs-native-extensions").tryLock(descriptor, ...LOCKED_RANGE);
  } catch (error) {
    return errorCode(error) !== "EBUSY";
  }
}

/** Whether two paths or descriptors lead to one ordinary file, through whatever links. */
export function isSameFile(...files: [string | number, string | number]): boolean {
  try {
    const [one, other] = files.map((file) =>
      typeof file === "number" ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true }),
    );
    return one.isFile() && one.ino === other.ino && one.dev === other.dev;
  } catch {
    return false;
  }
}

/** Whether a command reads this file: as one of its arguments, a built-in scenario, an import or standard input. */
function isInput(path: string, inputs: readonly (string | undefined)[]): boolean {
  const named = inputs.filter((input) => input !== undefined);
  const builtIn = named.map((name) => join(PACKAGE_ROOT, "scenarios", `${name}.yaml`));
  const modules = named.filter((name) => /\.[cm]?[jt]sx?$/.test(name));
  return [0, ...named, ...builtIn, ...modules.flatMap(importedBy)].some((file) => isSameFile(file, path));
}

/** Adds all of the text to an open file, or else none of it: at `position`, or else where the file stands. */
export function writeText(descriptor: number, path: string, text: string | Uint8Array, position?: number): void {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  let done = 0;
  try {
    while (done < bytes.length) {
      done += fs.writeSync(descriptor, bytes, done, undefined, position === undefined ? null : position + done);
    }
  } catch (error) {
    const written = done > 0 ? fs.fstatSync(descriptor) : undefined;
    if (written?.isFile()) fs.ftruncateSync(descriptor, written.size - done);
    throw fileError("write", path, error);
  }
}
