import { closeSync, existsSync, fdatasyncSync, fstatSync, ftruncateSync, openSync, readSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { createFile, fileError, writeText } from "../../host/files.js";
import { hashOf } from "../identity.js";

const TAIL_BYTES = 1024;
/** How a file of rows begins when it has no header. */
const JSON_OPENING = '{"run":';

/** How far a file of rows had got, and a hash of its last bytes, by which it is known again. */
export interface RowMark {
  readonly bytes: number;
  readonly tail: string;
}

/** The file of `--out`. It is written synchronously, so a slow disk slows the test and nothing piles up. */
export class RowFile {
  private constructor(
    private readonly path: string,
    private readonly descriptor: number,
    private bytes: number,
  ) {}

  static create(path: string, header: string, overwrite: boolean): RowFile {
    const file = new RowFile(path, createFile(path, overwrite), 0);
    file.write(header);
    return file;
  }

  /** Goes on from a checkpoint's mark. Rows that were written after it are dropped, because they will come again. */
  static resume(path: string, header: string, mark: RowMark | undefined, overwrite: boolean): RowFile {
    const refuse = (why: string): InputError =>
      new InputError(`${path} ${why}. Put the right file back, or delete the checkpoint to start afresh.`);
    if (mark === undefined) {
      // It was stopped before it had noted any rows, so a file that begins as ours do is its own.
      const opening = header || JSON_OPENING;
      const ours = existsSync(path) && opening.startsWith(read(path, 0, Buffer.byteLength(opening)).toString());
      return RowFile.create(path, header, overwrite || ours);
    }
    if (!existsSync(path)) throw refuse("is missing, but the checkpoint has written rows to it");
    if (tailOf(path, mark.bytes) !== mark.tail) throw refuse("does not hold the rows that the checkpoint has written");
    try {
      const descriptor = openSync(path, "a");
      ftruncateSync(descriptor, mark.bytes);
      return new RowFile(path, descriptor, mark.bytes);
    } catch (error) {
      throw fileError("write", path, error);
    }
  }

  write(rows: string): void {
    try {
      writeText(this.descriptor, this.path, rows);
    } catch (error) {
      // Half a row would be misread.
      if (fstatSync(this.descriptor).isFile()) ftruncateSync(this.descriptor, this.bytes);
      throw error;
    }
    this.bytes += Buffer.byteLength(rows);
  }

  /** Puts the rows so far on the disk, and says how far they go. */
  mark(): RowMark {
    try {
      if (!fstatSync(this.descriptor).isFile()) throw new Error("--checkpoint can only go on in an ordinary file");
      fdatasyncSync(this.descriptor);
    } catch (error) {
      throw fileError("write", this.path, error);
    }
    return { bytes: this.bytes, tail: tailOf(this.path, this.bytes) };
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

function tailOf(path: string, end: number): string {
  return hashOf(read(path, Math.max(0, end - TAIL_BYTES), end).toString("latin1"));
}

function read(path: string, from: number, to: number): Buffer {
  try {
    const bytes = Buffer.alloc(to - from);
    const descriptor = openSync(path, "r");
    const length = readSync(descriptor, bytes, 0, bytes.length, from);
    closeSync(descriptor);
    return bytes.subarray(0, length);
  } catch (error) {
    throw fileError("read", path, error);
  }
}
