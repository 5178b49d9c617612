import type { Run } from "../run.js";
import { ColumnStore } from "../state/column-store.js";

const WRITING_METHODS: readonly (string | symbol)[] = ["set", "fill", "copyWithin", "sort", "reverse"];

/** A second handle on a run's columns, as another thread would open it, which tells of each word that is touched. */
class WatchedWorld {
  readonly world: unknown;
  /** Set if a touch may go unseen: through a view of a column, such as one of real numbers, or in a birth. */
  isBlind: boolean;
  onTouch: (word: string, writes: boolean) => void = () => {};

  constructor(run: Run) {
    this.isBlind = run.columns.populations.length > 0;
    const columns = Object.entries(run.columns.byName).map(([name, column]) => [name, this.watched(name, column)]);
    this.world = new ColumnStore(Object.fromEntries(columns), run.cast, run).open(run.game, run.scenario.setup);
  }

  private watched(name: string, column: Int32Array): Int32Array {
    return new Proxy(column, {
      get: (_, key) => {
        const value: unknown = Reflect.get(column, key);
        if (key === "buffer" || key === "subarray") this.isBlind = true;
        if (typeof value !== "function" || key === "constructor") {
          this.onTouch(`${name} ${String(key)}`, false);
          return value;
        }
        for (const index of column.keys()) this.onTouch(`${name} ${index}`, WRITING_METHODS.includes(key));
        return value.bind(column);
      },
      set: (_, key, value) => {
        this.onTouch(`${name} ${String(key)}`, true);
        return Reflect.set(column, key, value);
      },
    });
  }
}

const WATCHED = new WeakMap<Run, WatchedWorld>();

/** The words that each thread's move has been seen to touch in one tick, over all the schedules tried so far. */
export class Footprints {
  private readonly touched: readonly Set<string>[];
  private readonly written = new Set<string>();
  private readonly watched: WatchedWorld;

  constructor(run: Run) {
    this.touched = Array.from(run.intents, () => new Set());
    this.watched = WATCHED.get(run) ?? new WatchedWorld(run);
    WATCHED.set(run, this.watched);
  }

  /** The world to give to a thread's next step. */
  worldFor(thread: number): unknown {
    this.watched.onTouch = (word, writes) => {
      this.touched[thread].add(word);
      if (writes) this.written.add(word);
    };
    return this.watched.world;
  }

  /** What the thread has touched and some thread has written. Moves with none of it in common cannot affect each other. */
  contested(thread: number): string[] {
    return this.watched.isBlind ? ["the world"] : [...this.touched[thread]].filter((word) => this.written.has(word));
  }
}
