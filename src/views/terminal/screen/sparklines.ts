import type { Report } from "../../../match/protocol.js";
import { cellsOf, fitted, type Line, oneLine, type Size, span } from "./line.js";

const BARS = "▁▂▃▄▅▆▇█";
const MOST_TICKS = 2000;
/** A metric's name, its value and a few bars. */
const LEAST_WIDTH = 19;

/** The metrics of the latest ticks. */
export class Sparklines {
  private readonly byTick = new Map<number, NonNullable<Report["metrics"]>>();

  report({ tick, metrics }: Pick<Report, "tick" | "metrics">): void {
    if (metrics !== undefined) this.byTick.set(tick, metrics);
    if (this.byTick.size > MOST_TICKS) this.byTick.delete(this.byTick.keys().next().value as number);
  }

  /** Whether a line of a game's status only gives a metric's name and value. */
  shows(status: string): boolean {
    const [metrics] = this.byTick.values();
    return metrics !== undefined && Object.hasOwn(metrics, status.replace(/ \S+$/, ""));
  }

  /** Each metric that there is room for: its name, its value at `tick`, and a bar for each tick up to that one. */
  lines({ width, height }: Size, tick: number): Line[] {
    // A view's frame may be a tick ahead of the reports, or behind them.
    const last = this.byTick.has(tick) ? tick : tick - 1;
    const now = Object.entries(this.byTick.get(last) ?? {});
    if (now.length === 0 || height < 1) return [];
    const across = Math.max(1, Math.min(Math.ceil(now.length / height), Math.floor(width / LEAST_WIDTH)));
    const each = Math.floor(width / across);
    const widest = across > 1 ? 0 : Math.max(...now.map(([name]) => cellsOf(oneLine(name))));
    const cells = now.map(([name, value]) => {
      const figure = Number.isInteger(value) ? String(value) : value.toPrecision(3);
      const label = `${oneLine(name).padEnd(widest)} ${figure.padStart(across > 1 ? 0 : 5)} `;
      const bars = this.bars(name, last, each - cellsOf(label) - (across > 1 ? 2 : 0));
      return fitted([span(label), span(bars, "door")], each);
    });
    const rows = Math.min(height, Math.ceil(cells.length / across));
    return Array.from({ length: rows }, (_, row) => cells.slice(row * across, (row + 1) * across).flat());
  }

  /** Scaled from the least to the greatest of those shown. */
  private bars(name: string, last: number, count: number): string {
    const ticks = Array.from({ length: Math.max(0, count) }, (_, i) => last - count + 1 + i);
    const values = ticks.map((tick) => this.byTick.get(tick)?.[name] as number).filter(Number.isFinite);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values
      .map((value) => BARS[Math.round(((value - least) / (most - least || 1)) * (BARS.length - 1))])
      .join("");
  }
}
