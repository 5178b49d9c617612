import type { Run } from "../run.js";
import { copyWords, sharedWords } from "../state/column-store.js";

/** The places in a worker's mailbox. The barrier orders the two sides, so none needs to be atomic. */
export const MAIL = {
  // From the coordinator. A new epoch means that the run has started again.
  seed: 0,
  epoch: 1,
  tick: 2,
  round: 3,
  stallMs: 4,
  lateMs: 5,
  // From the worker. Its ticket counts the answers that came before its own.
  ticket: 6,
  usedDice: 7,
  usedMemory: 8,
  askedMs: 9,
  heldMs: 10,
  releasedMs: 11,
  hasMessages: 12,
} as const;

/** One worker's part of a run. */
export interface Share {
  readonly index: number;
  /** It decides for creatures `from` up to `to`. */
  readonly from: number;
  readonly to: number;
  readonly mailbox: Float64Array;
}

/** Shares are contiguous, and differ in size by one at most. */
export function sharesOf(workers: number, creatures: number): Share[] {
  const start = (index: number): number => Math.ceil((index * creatures) / workers);
  return Array.from({ length: workers }, (_, index) => {
    const mailbox = new Float64Array(sharedWords(2 * Object.keys(MAIL).length).buffer);
    return { index, from: start(index), to: start(index + 1), mailbox };
  });
}

export function workerOf(creature: number, workers: number, creatures: number): number {
  return Math.floor((creature * workers) / creatures);
}

/** Copies the part of a column, of modes or of memory, that belongs to a share's creatures. */
export function copyShare({ cast }: Run, { from, to }: Share, source: Int32Array, target: Int32Array): void {
  const words = source.length / cast.size;
  copyWords(source, target, from * words, to * words);
}
