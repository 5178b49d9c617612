import { closeSync, fdatasyncSync, openSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { fileError } from "../../host/files.js";
import { difference, type Identity } from "../identity.js";
import type { TimedTotals } from "../summary/summarise.js";
import type { Range } from "../trial.js";
import type { RowMark } from "./row-file.js";
import { COUNT, IDENTITY, readStored, TIMED_TOTALS } from "./schemas.js";

const FORMAT = "warren-checkpoint";
const VERSION = 1;
const MAX_BYTES = 256 * 1024 * 1024;

/** The test that a checkpoint belongs to. */
export interface Subject {
  readonly identity: Identity;
  readonly range: Range;
  /** The kind of file given to `--out`, if any. */
  readonly out?: string;
}

/** How far a test has got. Batches are taken in order, so the totals cover the start of the range with no gaps. */
export interface StressProgress {
  /** For each scenario and combination that has been started. */
  readonly parts: readonly TimedTotals[];
  readonly rows?: RowMark;
}

export type Checkpoint = Subject & StressProgress;

const CHECKPOINT: z.ZodType<Checkpoint> = z.object({
  version: z.literal(VERSION),
  identity: IDENTITY,
  range: z.object({ from: COUNT, to: COUNT }),
  out: z.string().optional(),
  parts: z.array(TIMED_TOTALS),
  rows: z.object({ bytes: COUNT, tail: z.string() }).optional(),
});

/** Undefined when there is none yet. An empty file, as `mktemp` leaves, counts as none. */
export function readCheckpoint(path: string): Checkpoint | undefined {
  let stored: unknown;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined || (stats.isFile() && stats.size === 0)) return undefined;
    if (stats.isDirectory() || (stats.isFile() && stats.size <= MAX_BYTES))
      stored = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw fileError("read", path, error);
  }
  if (typeof stored !== "object" || stored === null || !("format" in stored) || stored.format !== FORMAT) {
    throw new InputError(`${path} exists already, and is not a whole checkpoint. Choose another name, or delete it.`);
  }
  return readStored(`The checkpoint ${path}`, stored, VERSION, CHECKPOINT);
}

/** Refuses the checkpoint of another test. */
export function checkSubject(path: string, saved: Checkpoint, { identity, range, out }: Subject): void {
  const made =
    difference(saved.identity, identity) ??
    (saved.range.from !== range.from || saved.range.to !== range.to ? "another --shard" : undefined) ??
    (saved.out === out ? undefined : saved.out === undefined ? "no --out" : `--out to a .${saved.out} file`);
  if (made === undefined) return;
  throw new InputError(
    `The checkpoint ${path} was made with ${made}. Give the same command to go on, or delete it to start afresh.`,
  );
}

/** Replaces the file in one step, so that a kill at any moment leaves a whole checkpoint. */
export function writeCheckpoint(path: string, checkpoint: Checkpoint): void {
  const draft = `${path}.warren-draft`;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(draft, "w");
    writeFileSync(descriptor, `${JSON.stringify({ format: FORMAT, version: VERSION, ...checkpoint })}\n`);
    fdatasyncSync(descriptor);
    renameSync(draft, path);
  } catch (error) {
    if (descriptor !== undefined) rmSync(draft, { force: true });
    throw fileError("write", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
