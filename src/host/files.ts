import * as fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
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
  ESTALE: "another machine has replaced or removed it",
  ENAMETOOLONG: "its name is too long",
};

/** The bytes to lock. macOS locks only whole files. Windows lets nobody read what is locked, so it gets a far one. */
const LOCKED_RANGE = process.platform === "win32" ? [2 ** 50, 1] : [];

/** Which data files a command reads comes out only as its scenario is compiled, before or after it opens its outputs. */
const dataFiles = new Set<string>();
const openOutputs = new Set<OutputFile>();

/** Keeps a data file from being written by this command. */
export function protectInput(path: string): void {
  for (const output of openOutputs) if (isSameFile(path, output.path)) throw inputAsOutput(output.path);
  if (dataFiles.size === 0) stdio.once("exit", () => dataFiles.clear());
  dataFiles.add(path);
}

function inputAsOutput(path: string): InputError {
  return new InputError(`${path} is one of this command's inputs. Choose another name to write to.`);
}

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
  /** The file may be this command's own earlier output. It is then refused only once new contents turn out to differ. */
  readonly repeats?: boolean;
  /** It is only ever cut short and added to, so its folder may be read-only. */
  readonly appends?: boolean;
  /** Files and scenario arguments that the command reads. They are refused under any name, even with `overwrite`. */
  readonly inputs?: readonly (string | undefined)[];
  /** What to do about a file that exists. The default offers `--force`. */
  readonly remedy?: string;
}

/** New contents that can still be taken back. */
interface Draft {
  readonly descriptor: number;
  /** The file beside the output. It holds the new contents or, if those are written in place, the old ones. */
  readonly path: string;
  readonly inPlace: boolean;
}

/**
 * The one way to write a file. Opening it takes the system's lock, which ends with the process, and changes nothing
 * in it. So open it before the work that fills it. A new file that is closed with nothing written is removed.
 * Some network disks have no locks, so each write also checks that nobody else has written since the last.
 */
export class OutputFile {
  /** A device or a pipe is simply written to, with no lock and no way back. */
  readonly isOrdinary: boolean;
  private descriptor: number;
  private isUnwritten: boolean;
  private draft: Draft | undefined;
  /** That of the last draft to be written in place. `descriptor` stays open beside it, because it holds the lock. */
  private inPlaceDescriptor: number | undefined;
  /** The size at which this writer left the file. It is unknown once a draft's descriptor may add to it. */
  private knownSize: number | undefined;
  /** With `repeats`: the refusal of contents that differ from those found. */
  private readonly ifChanged: string | undefined;

  constructor(
    readonly path: string,
    { overwrite, repeats, appends, inputs = [], remedy = "Choose another name, or add --force." }: WriteOptions = {},
  ) {
    const before = this.attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    if (before?.isFile() && isInput(path, inputs)) throw inputAsOutput(path);
    this.isUnwritten = before === undefined;
    this.isOrdinary = before?.isFile() ?? true;
    if (this.isOrdinary && !(appends && before)) this.attempt(() => requireWritableFolder(path, before !== undefined));
    const { O_RDWR, O_CREAT } = fs.constants;
    this.descriptor = this.attempt(() => fs.openSync(path, this.isOrdinary ? O_RDWR | O_CREAT : "w"));
    const refusal = this.isOrdinary && this.refusal(overwrite || repeats ? undefined : remedy);
    if (refusal) {
      fs.closeSync(this.descriptor);
      throw new InputError(`${path} ${refusal}`);
    }
    this.knownSize = this.size;
    if (!overwrite && this.size > 0) this.ifChanged = `${path} exists already. ${remedy}`;
    stdio.on("exit", this.close);
    openOutputs.add(this);
  }

  get size(): number {
    return fs.fstatSync(this.descriptor).size;
  }

  /** With `repeats`: refuses a file that was found full, once it is clear that the command has new work to do. */
  refuseIfFull(): void {
    if (this.ifChanged !== undefined) throw new InputError(this.ifChanged);
  }

  read(from: number, to: number): Buffer {
    const bytes = Buffer.alloc(to - from);
    return bytes.subarray(0, fs.readSync(this.descriptor, bytes, 0, bytes.length, from));
  }

  truncate(size: number): void {
    this.requireUntouched();
    this.isUnwritten = false;
    if (this.isOrdinary) this.attempt(() => fs.ftruncateSync(this.descriptor, size));
    this.knownSize = size;
  }

  /** Adds all of the text, or else none of it. */
  append(text: string): void {
    this.requireUntouched();
    const end = this.knownSize ?? this.size;
    writeText(this.descriptor, this.path, text, this.isOrdinary ? end : undefined);
    this.knownSize = end + Buffer.byteLength(text);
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
      this.knownSize = Buffer.byteLength(text);
    } finally {
      this.dropDraft();
    }
  }

  /** A descriptor for contents that take the file's place at `commitDraft`, and can be added to afterwards. */
  startDraft(): number {
    if (!this.isOrdinary) return this.descriptor;
    return this.attempt(() => {
      this.requireUntouched();
      const real = fs.realpathSync(this.path);
      const old = fs.fstatSync(this.descriptor);
      const path = `${real}.warren-draft`;
      fs.rmSync(path, { force: true });
      this.draft = { descriptor: fs.openSync(path, "wx+", old.mode), path, inPlace: false };
      if (copyRights(old, this.draft.descriptor)) {
        tryLock(this.draft.descriptor);
        return this.draft.descriptor;
      }
      // A new file could not have the old one's owner or group, so the old one is written over, with a copy kept.
      this.dropDraft();
      const backup = `${real}.warren-backup`;
      fs.rmSync(backup, { force: true });
      fs.writeFileSync(backup, this.read(0, old.size), { flag: "wx", mode: 0o600, flush: true });
      this.draft = { descriptor: fs.openSync(real, "r+"), path: backup, inPlace: true };
      fs.ftruncateSync(this.draft.descriptor);
      return this.draft.descriptor;
    });
  }

  commitDraft(): void {
    const { draft } = this;
    if (draft === undefined) return;
    this.attempt(() => {
      if (this.ifChanged !== undefined && !fs.readFileSync(draft.path).equals(fs.readFileSync(this.path)))
        this.refuseIfFull();
      fs.fdatasyncSync(draft.descriptor);
      if (draft.inPlace) this.commitInPlace(draft);
      else this.commitByRenaming(draft);
      this.knownSize = undefined;
    });
  }

  /** It is also called when the command ends. */
  readonly close = (): void => {
    if (this.descriptor < 0) return;
    stdio.off("exit", this.close);
    openOutputs.delete(this);
    this.dropDraft();
    if (this.isUnwritten && this.size === 0 && isSameFile(this.descriptor, this.path))
      fs.rmSync(fs.realpathSync(this.path));
    if (this.inPlaceDescriptor !== undefined) fs.closeSync(this.inPlaceDescriptor);
    fs.closeSync(this.descriptor);
    this.descriptor = -1;
  };

  private commitByRenaming(draft: Draft): void {
    this.requireUntouched();
    if (!isSameFile(draft.descriptor, draft.path) || !isSameFile(this.descriptor, this.path))
      throw overtaken(this.path);
    const old = this.descriptor;
    const rename = (): void => fs.renameSync(draft.path, fs.realpathSync(this.path));
    // Windows cannot replace a file that is open. Elsewhere it stays open, so that the name is never unlocked.
    if (process.platform !== "win32") rename();
    [this.descriptor, this.draft, this.isUnwritten] = [draft.descriptor, undefined, false];
    fs.closeSync(old);
    if (process.platform === "win32") rename();
  }

  private commitInPlace(draft: Draft): void {
    if (this.inPlaceDescriptor !== undefined) fs.closeSync(this.inPlaceDescriptor);
    [this.inPlaceDescriptor, this.draft, this.isUnwritten] = [draft.descriptor, undefined, false];
    fs.rmSync(draft.path, { force: true });
  }

  private dropDraft(): void {
    const { draft } = this;
    if (draft === undefined) return;
    this.draft = undefined;
    const isOwn = draft.inPlace || isSameFile(draft.descriptor, draft.path);
    if (draft.inPlace) {
      fs.ftruncateSync(draft.descriptor);
      writeText(draft.descriptor, this.path, fs.readFileSync(draft.path), 0);
    }
    fs.closeSync(draft.descriptor);
    if (isOwn) fs.rmSync(draft.path, { force: true });
  }

  private requireUntouched(): void {
    if (this.isOrdinary && this.knownSize !== undefined && this.size !== this.knownSize) throw overtaken(this.path);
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

function overtaken(path: string): InputError {
  return new InputError(`${path} was written or removed by another program while this command was writing it.`);
}

/** A file is replaced by a draft that is made beside it. Only trying tells whether one can be. */
function requireWritableFolder(path: string, exists: boolean): void {
  const folder = dirname(exists ? fs.realpathSync(path) : path);
  try {
    fs.rmdirSync(fs.mkdtempSync(join(folder, ".warren-")));
  } catch (error) {
    if (errorCode(error) !== "EACCES") throw error;
    throw new InputError(`Cannot write ${path}: permission is denied to write in its folder, ${resolve(folder)}.`);
  }
}

/** Gives a new file the owner, group and mode of another. False if this user may not. */
function copyRights({ uid, gid, mode }: fs.Stats, descriptor: number): boolean {
  const own = fs.fstatSync(descriptor);
  try {
    if (own.uid !== uid || own.gid !== gid) fs.fchownSync(descriptor, uid, gid);
    // The umask may have taken some rights away, such as the group's right to write.
    if (own.mode !== mode) fs.fchmodSync(descriptor, mode);
    return true;
  } catch {
    return false;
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
  return [0, ...dataFiles, ...named, ...builtIn, ...modules.flatMap(importedBy)].some((file) => isSameFile(file, path));
}

/** Adds all of the text to an open file, or else none of it: at `position`, or else where the file stands. */
export function writeText(descriptor: number, path: string, text: string | Uint8Array, position?: number): void {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  let done = 0;
  try {
    const before = fs.fstatSync(descriptor);
    // What went into a file that has lost its name would never be seen again.
    if (before.isFile() && before.nlink === 0 && !isSameFile(descriptor, path)) throw overtaken(path);
    while (done < bytes.length) {
      done += fs.writeSync(descriptor, bytes, done, undefined, position === undefined ? null : position + done);
    }
  } catch (error) {
    const written = done > 0 ? fs.fstatSync(descriptor) : undefined;
    if (written?.isFile()) fs.ftruncateSync(descriptor, written.size - done);
    throw fileError("write", path, error);
  }
}
