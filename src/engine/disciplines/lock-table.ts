import { NOBODY } from "../../core/behaviour.js";
import { sharedWords } from "../state/column-store.js";

const [GUARD, CHANGES, ABANDONED, FIRST_THREAD] = [0, 1, 2, 3];

/**
 * One tick's locks, for real threads. It knows who holds each and who waits for which, so the thread that would close a
 * cycle finds the deadlock at once, with no timeout. Locks and threads are numbered from 0.
 */
export class LockTable {
  /** By thread: the lock that it waits for. By lock: the thread that holds it. Both are used only under the guard. */
  private readonly wanted: Int32Array;
  private readonly holders: Int32Array;

  /** `words` is all of the table. Send it to another thread, and make a table from it there. */
  constructor(
    private readonly words: Int32Array,
    threads: number,
  ) {
    this.wanted = words.subarray(FIRST_THREAD, FIRST_THREAD + threads);
    this.holders = words.subarray(FIRST_THREAD + threads);
  }

  static wordsFor(threads: number, locks: number): Int32Array {
    return sharedWords(FIRST_THREAD + threads + locks).fill(NOBODY, FIRST_THREAD);
  }

  /** Blocks until the lock is this thread's. False if it never will be. `onWait` is told of each thread that is in the way. */
  acquire(thread: number, lock: number, onWait: (holder: number) => void): boolean {
    const { words, wanted, holders } = this;
    for (;;) {
      const seen = Atomics.load(words, CHANGES);
      const holder = this.guarded(() => {
        if (holders[lock] === NOBODY) holders[lock] = thread;
        wanted[thread] = holders[lock] === thread ? NOBODY : lock;
        if (this.waitsForItself(thread)) this.abandon();
        return holders[lock];
      });
      if (holder === thread) return true;
      onWait(holder);
      if (Atomics.load(words, ABANDONED) === 1) return false;
      Atomics.wait(words, CHANGES, seen);
    }
  }

  release(lock: number): void {
    this.guarded(() => {
      this.holders[lock] = NOBODY;
    });
    this.wakeAll();
  }

  /** From now on nobody waits: for a deadlock, or for a thread that has failed with locks in its hands. */
  abandon(): void {
    Atomics.store(this.words, ABANDONED, 1);
    this.wakeAll();
  }

  private waitsForItself(thread: number): boolean {
    const { wanted, holders } = this;
    let other = thread;
    for (let hops = 0; hops < wanted.length && other !== NOBODY && wanted[other] !== NOBODY; hops++) {
      other = holders[wanted[other]];
      if (other === thread) return true;
    }
    return false;
  }

  private wakeAll(): void {
    Atomics.add(this.words, CHANGES, 1);
    Atomics.notify(this.words, CHANGES);
  }

  private guarded<Result>(use: () => Result): Result {
    while (Atomics.compareExchange(this.words, GUARD, 0, 1) !== 0) Atomics.wait(this.words, GUARD, 1);
    const result = use();
    Atomics.store(this.words, GUARD, 0);
    Atomics.notify(this.words, GUARD, 1);
    return result;
  }
}
