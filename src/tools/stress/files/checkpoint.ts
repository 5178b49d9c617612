import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../../core/errors.js";
import { fileError } from "../../../host/files.js";
import { decodeText } from "../../../scenario/text.js";
import type { Identity } from "../identity.js";
import type { TimedTotals } from "../summary/summarise.js";
import type { Range } from "../trial.js";
import { COUNT, IDENTITY, readStored, TIMED_TOTALS } from "./schemas.js";

const VERSION = 1;
const MAX_BYTES = 256 * 1024 * 1024;

/** The test that a checkpoint belongs to. */
export interface CheckpointedTest {
  readonly identity: Identity;
  readonly range: Range;
  /** The kind of file given to `--out`, if any. */
  readonly out?: string;
  /** The metrics in its rows, and whether it has `--series` and `--states`. */
  readonly metrics?: readonly string[];
  readonly series?: boolean;
  readonly states?: boolean;
}

/** How far a test has got. Batches are taken in order, so the totals cover the start of the range with no gaps. */
export interface Checkpoint extends CheckpointedTest {
  /** For each scenario and combination that has been started. */
  readonly parts: readonly TimedTotals[];
  /** How far the file of rows had got, and a hash of its last bytes, by which it is known again. */
  readonly rows?: { readonly bytes: number; readonly tail: string };
}

const CHECKPOINT: z.ZodType<Checkpoint> = z.object({
  version: z.literal(VERSION),
  identity: IDENTITY,
  range: z.object({ from: COUNT, to: COUNT }),
  out: z.string().optional(),
  metrics: z.array(z.string()).optional(),
  series: z.boolean().optional(),
  states: z.boolean().optional(),
  parts: z.array(TIMED_TOTALS),
  rows: z.object({ bytes: COUNT, tail: z.string() }).optional(),
});

/** Undefined when there is none yet. An empty file, as `mktemp` leaves, counts as none. */
export function readCheckpoint(path: string): Checkpoint | undefined {
  let stored: unknown;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined || (stats.isFile() && stats.size === 0)) return undefined;
    if (stats.isFile() && stats.size <= MAX_BYTES) stored = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw fileError("read", path, error);
  }
  if (typeof stored !== "object" || stored === null || !("format" in stored) || stored.format !== "warren-checkpoint") {
    throw new InputError(`${path} exists already, and is not a whole checkpoint. Choose another name, or delete it.`);
  }
  return readStored(`The checkpoint ${path}`, stored, VERSION, CHECKPOINT);
}
