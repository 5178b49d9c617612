import type { PageReport } from "../engine/session/stage.js";
import type { Series } from "./protocol.js";

const MAX_POINTS = 500;

/** A run's metrics over time. A long run keeps every second tick, then every fourth, so memory stays flat. */
export class SeriesKeeper {
  /** Counts up at each change. */
  version = 0;
  private names: readonly string[] = [];
  private stride = 1;
  private readonly byTick = new Map<number, number[]>();
  private shown: number[] | undefined;

  add({ tick, metrics, opens, past }: PageReport): void {
    if (opens && past === undefined) {
      this.byTick.clear();
      this.stride = 1;
    }
    this.version++;
    this.shown = metrics && [tick, ...Object.values(metrics)];
    // A player is told no metrics, and what they do next replaces what was known of the ticks ahead.
    if (this.shown === undefined) {
      this.byTick.clear();
      return;
    }
    this.names = Object.keys(metrics ?? {});
    if (tick % this.stride === 0) this.byTick.set(tick, this.shown);
    if (this.byTick.size <= MAX_POINTS) return;
    this.stride *= 2;
    for (const kept of this.byTick.keys()) if (kept % this.stride !== 0) this.byTick.delete(kept);
  }

  upTo(lastTick: number): Series {
    const { names, stride, shown } = this;
    const points = shown === undefined ? [] : [...new Map(this.byTick).set(shown[0], shown).values()];
    return { names, stride, points: points.filter(([tick]) => tick <= lastTick).sort(([a], [b]) => a - b) };
  }
}
