import type { StoryReport } from "../../match/protocol.js";
import type { Series } from "./protocol.js";

const MAX_POINTS = 500;

type Range = Series["ranges"][number];

/** A run's metrics over time. A long run keeps every second tick, then every fourth, so memory stays flat. */
export class SeriesKeeper {
  /** Counts up at each change. */
  version = 0;
  private names: readonly string[] = [];
  private stride = 1;
  private readonly byTick = new Map<number, number[]>();
  /** By the tick of a point: the least and the greatest values from there to the next. */
  private readonly extremes = new Map<number, Range[]>();
  private shown: number[] | undefined;

  add({ tick, metrics, opens, past }: StoryReport): void {
    if (opens && past === undefined) {
      this.clear();
      this.stride = 1;
    }
    this.version++;
    this.shown = metrics && [tick, ...Object.values(metrics)];
    // A player is told no metrics, and what they do next replaces what was known of the ticks ahead.
    if (this.shown === undefined) {
      this.clear();
      return;
    }
    this.names = Object.keys(metrics ?? {});
    if (tick % this.stride === 0) {
      // The tick was played again, and went otherwise.
      if (String(this.byTick.get(tick) ?? this.shown) !== String(this.shown)) this.extremes.delete(tick);
      this.byTick.set(tick, this.shown);
    }
    this.widen(
      tick,
      this.shown.slice(1).map((value) => (Number.isFinite(value) ? [value, value] : [0, 0])),
    );
    if (this.byTick.size <= MAX_POINTS) return;
    this.stride *= 2;
    for (const kept of this.byTick.keys()) if (kept % this.stride !== 0) this.byTick.delete(kept);
    for (const [kept, ranges] of this.extremes) {
      if (kept % this.stride === 0) continue;
      this.extremes.delete(kept);
      this.widen(kept, ranges);
    }
  }

  upTo(lastTick: number): Series {
    const { names, stride, shown } = this;
    const points = shown === undefined ? [] : [...new Map(this.byTick).set(shown[0], shown).values()];
    const ranges = [...this.extremes]
      .filter(([tick]) => tick <= lastTick)
      .reduce(
        (all, [, each]) => joined(all, each),
        names.map((): Range => [0, 0]),
      );
    return { names, stride, ranges, points: points.filter(([tick]) => tick <= lastTick).sort(([a], [b]) => a - b) };
  }

  private widen(tick: number, ranges: Range[]): void {
    const start = tick - (tick % this.stride);
    this.extremes.set(start, joined(this.extremes.get(start) ?? ranges, ranges));
  }

  private clear(): void {
    this.byTick.clear();
    this.extremes.clear();
  }
}

function joined(one: readonly Range[], other: readonly Range[]): Range[] {
  return one.map(([low, high], i) => [Math.min(low, other[i][0]), Math.max(high, other[i][1])]);
}
