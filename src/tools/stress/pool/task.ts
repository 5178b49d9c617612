import { Finding, InputError, messageOf, RunFailure } from "../../../core/errors.js";
import { buffersOf } from "../summary/moments-by-tick.js";
import type { Batch, Range } from "../trial.js";

/** The `workerData` of a stress thread. */
export interface ThreadSettings {
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
  /** How long a run may stand still before it counts as hung. */
  readonly patienceMs: number;
  readonly tunesV8?: boolean;
}

export interface Task extends Range {
  /** Above 0, and different for each task in hand. */
  readonly ticket: number;
  readonly trialId: number;
  /** The serialised trial in shared memory, so that a huge world is not copied with every task. */
  readonly trial: Uint8Array;
  /** One shared word, which is 1 once nobody wants the result. */
  readonly cancelled: Int32Array;
}

export type TaskResult = (Batch & { readonly playedMs: number }) | { readonly error: ErrorData };

/** An error loses its name on the way through piscina or a queue, so it travels as data. */
export interface ErrorData {
  readonly name: string;
  readonly message: string;
}

/** For a series longer than this, memory matters more than speed. */
export const LONG_SERIES_TICKS = 10_000;

/**
 * The memory of a batch's long series, which is handed over without a copy. A short one is copied, because once a
 * thread has given any buffer away, V8 checks every typed array before each use.
 */
export function buffersIn({ totals: { series = [], endings = [] } }: Batch): ArrayBuffer[] {
  return [...series, ...endings].flatMap(([, packed]) => (packed.length > LONG_SERIES_TICKS ? buffersOf(packed) : []));
}

export function errorData(error: unknown): ErrorData {
  return { name: error instanceof Error ? error.name : "Error", message: messageOf(error) };
}

export function errorFrom({ name, message }: ErrorData): Error {
  if (name === "InputError") return new InputError(message);
  return name === "Finding" ? new Finding(message) : new RunFailure(message);
}
