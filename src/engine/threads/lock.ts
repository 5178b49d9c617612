import { RunFailure } from "../../core/errors.js";
import { sharedWords } from "../state/column-store.js";

const WRITER = 0;
const SLEEPERS = 1;
const FIRST_SLOT = 2;
/** Waits are counted in slices, not against the wall clock, so that a suspended process does not time out. */
const SLICE_MS = 50;
const LONGEST_WAIT_MS = 120_000;

const sleeper = sharedWords(1);

/** Blocks the calling thread. */
export function sleep(ms: number): void {
  if (ms > 0) Atomics.wait(sleeper, 0, 0, ms);
}

/** The slot of the main thread, which draws. Creature workers have those after it. */
export const VIEWER_SLOT = 0;

/**
 * A readers-writer lock on `Atomics`, for one writer and a fixed number of readers. A waiting writer holds back new
 * readers. Each reader has a slot of its own, so the lock of one that died can be given up for it.
 */
export class ReadWriteLock {
  /** `words` is all of the lock. Send it to another thread, and make a lock from it there. */
  constructor(readonly words: Int32Array) {}

  static forReaders(count: number): ReadWriteLock {
    return new ReadWriteLock(sharedWords(FIRST_SLOT + count));
  }

  /** False if the writer did not let go in time. */
  tryRead(slot: number, timeoutMs: number): boolean {
    for (let waitedMs = 0; ; ) {
      // Each side raises its own flag before it looks at the other's, so they cannot both miss each other.
      Atomics.store(this.words, FIRST_SLOT + slot, 1);
      if (Atomics.load(this.words, WRITER) === 0) return true;
      this.releaseRead(slot);
      if (waitedMs >= timeoutMs) return false;
      waitedMs += this.sleepWhileSet(WRITER);
    }
  }

  acquireRead(slot: number): void {
    if (!this.tryRead(slot, LONGEST_WAIT_MS)) throw new RunFailure("The coordinator never gave up the write lock.");
  }

  releaseRead(slot: number): void {
    this.clear(FIRST_SLOT + slot);
  }

  acquireWrite(): void {
    Atomics.store(this.words, WRITER, 1);
    let waitedMs = 0;
    for (let word = FIRST_SLOT; word < this.words.length; word++) {
      while (Atomics.load(this.words, word) === 1) {
        waitedMs += this.sleepWhileSet(word);
        if (waitedMs < LONGEST_WAIT_MS) continue;
        this.releaseWrite();
        throw new RunFailure(`Reader ${word - FIRST_SLOT} never gave up its read lock.`);
      }
    }
  }

  releaseWrite(): void {
    this.clear(WRITER);
  }

  private clear(word: number): void {
    Atomics.store(this.words, word, 0);
    // Notifying costs more than all the rest, and most of the time nobody waits.
    if (Atomics.load(this.words, SLEEPERS) > 0) Atomics.notify(this.words, word);
  }

  /** Returns the time to count against the wait. */
  private sleepWhileSet(word: number): number {
    Atomics.add(this.words, SLEEPERS, 1);
    const result = Atomics.wait(this.words, word, 1, SLICE_MS);
    Atomics.sub(this.words, SLEEPERS, 1);
    return result === "timed-out" ? SLICE_MS : 0;
  }
}
