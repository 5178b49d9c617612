import type { Game } from "../core/game.js";
import type { StressProgress } from "./files/checkpoint.js";
import type { RowFile } from "./files/row-file.js";
import type { Naming } from "./summary/legend.js";
import type { TimedTotals } from "./summary/summarise.js";
import { Sum } from "./summary/totals.js";
import type { BatchSource, Range, Trial } from "./trial.js";

const SAVE_EVERY_MS = 500;
/** Saving takes at most one part in this many of the time. */
const SAVE_SHARE = 50;

/** One scenario with one combination of a sweep. */
export interface Part {
  readonly game: Game;
  readonly trial: Trial;
  readonly naming: Naming;
}

/** Where a test keeps what it has done. */
export interface Ledger {
  readonly rows?: RowFile;
  /** What an earlier attempt got done. */
  readonly earlier?: readonly TimedTotals[];
  save?(progress: StressProgress): void;
}

interface Watching {
  /** Stops the experiment, which then gives what it has. */
  readonly signal: AbortSignal;
  /** With the number of runs done, over all parts. */
  onProgress?(runs: number): void;
}

/** The same range of runs, and so the same seeds, for each of some trials in turn. */
export class Experiment {
  private readonly done: { readonly sum: Sum; elapsedMs: number }[];
  /** The time up to here has been charged to some part. Make an experiment before its threads, so that they count. */
  private chargedToMs = performance.now();
  private saveAtMs = 0;

  constructor(
    private readonly trials: readonly Trial[],
    private readonly range: Range,
    private readonly ledger: Ledger = {},
  ) {
    this.done = (ledger.earlier ?? []).map(({ totals, elapsedMs }) => ({ sum: Sum.of([totals]), elapsedMs }));
  }

  /** Yields each trial's totals as it ends. After an interruption, the last is that of the runs so far. */
  async *run(source: BatchSource, { signal, onProgress }: Watching): AsyncIterable<TimedTotals> {
    const { from, to } = this.range;
    for (const [index, trial] of this.trials.entries()) {
      this.done[index] ??= { sum: new Sum(), elapsedMs: 0 };
      const part = this.done[index];
      for await (const { totals, rows } of source.play(trial, { from: from + part.sum.runs, to }, signal)) {
        this.ledger.rows?.write(rows);
        part.sum.add(totals);
        const now = performance.now();
        part.elapsedMs += now - this.chargedToMs;
        this.chargedToMs = now;
        onProgress?.(index * (to - from) + part.sum.runs);
        if (now >= this.saveAtMs) this.save();
      }
      if (signal.aborted || index === this.trials.length - 1) this.save();
      yield { totals: part.sum.totals(), elapsedMs: part.elapsedMs };
      if (signal.aborted) return;
    }
  }

  private save(): void {
    const started = performance.now();
    this.ledger.save?.({
      parts: this.done.map(({ sum, elapsedMs }) => ({ totals: sum.totals(), elapsedMs })),
      rows: this.ledger.rows?.mark(),
    });
    this.saveAtMs = started + Math.max(SAVE_EVERY_MS, (performance.now() - started) * SAVE_SHARE);
  }
}
