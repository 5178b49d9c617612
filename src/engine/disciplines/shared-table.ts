import { sharedWords } from "../state/column-store.js";
import type { Program } from "./programs.js";
import { ThreadTable } from "./thread-table.js";

const [GUARD, CHANGES, ABANDONED, TABLE] = [0, 1, 2, 3];

/** A `ThreadTable` for real threads. The last thread to block sees that none can run, so a deadlock needs no timeout. */
export class SharedTable {
  /** While the threads run, it is changed only inside `whenRunnable`. */
  readonly table: ThreadTable;

  /** Send `words` to another thread, and make a table from them there. */
  constructor(
    programs: readonly Program[],
    private readonly words: Int32Array,
  ) {
    this.table = new ThreadTable(programs, words.subarray(TABLE));
  }

  static wordsFor(programs: readonly Program[]): Int32Array {
    const start = ThreadTable.atStart(programs);
    const words = sharedWords(TABLE + start.length);
    words.set(start, TABLE);
    return words;
  }

  /** Blocks until the thread can run, and then calls `act`. False if it never can. Both callbacks have the table alone. */
  whenRunnable(thread: number, act: () => void, onWait: () => void): boolean {
    const { words, table } = this;
    for (;;) {
      const seen = Atomics.load(words, CHANGES);
      const state = this.guarded(() => {
        if (!table.canRun(thread)) {
          onWait();
          return table.threads.some((other) => table.canRun(other)) ? "blocked" : "stuck";
        }
        act();
        return "ran";
      });
      if (state === "ran") {
        this.announceChange();
        return true;
      }
      if (state === "stuck") this.abandon();
      if (Atomics.load(words, ABANDONED) === 1) return false;
      Atomics.wait(words, CHANGES, seen);
    }
  }

  /** From now on nobody waits: for a deadlock, or for a thread that has failed with locks in its hands. */
  abandon(): void {
    Atomics.store(this.words, ABANDONED, 1);
    this.announceChange();
  }

  private announceChange(): void {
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
