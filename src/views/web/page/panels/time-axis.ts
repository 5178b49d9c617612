import { pairs, sort } from "d3-array";
import type { LockSpan } from "../../../../match/protocol.js";

interface TimeAxis {
  /** Where one of the spans' moments lies, from 0 to `length`. */
  at(ms: number): number;
  readonly length: number;
  /** Long stretches in which nobody wanted the lock. */
  readonly lulls: readonly { readonly start: number; readonly end: number; readonly ms: number }[];
}

const LULL_MS = 5;
const LULL_LENGTH = 5;
const MICROSECONDS_PER_STEP = 4;

/**
 * Turns last microseconds and ticks are far apart, so on a true scale nothing could be seen. Here the distance from
 * each moment to the next grows with the logarithm of the time between them, which keeps order and overlap exact.
 */
export function timeAxis(spans: readonly LockSpan[]): TimeAxis {
  const moments = sort(new Set(spans.flatMap((span) => [span.askedMs, span.heldMs, span.releasedMs])));
  const places = new Map([[moments[0], 0]]);
  const lulls: TimeAxis["lulls"][number][] = [];
  let length = 0;
  for (const [previous, moment] of pairs(moments)) {
    const ms = moment - previous;
    const busy = spans.some(({ askedMs, releasedMs }) => askedMs < moment && releasedMs > previous);
    const stretched = Math.log2(1 + (ms * 1000) / MICROSECONDS_PER_STEP);
    if (!busy && ms >= LULL_MS) lulls.push({ start: length, end: length + LULL_LENGTH, ms });
    length += busy ? stretched : ms >= LULL_MS ? LULL_LENGTH : stretched / 4;
    places.set(moment, length);
  }
  return { at: (ms) => places.get(ms) ?? 0, length, lulls };
}

export function duration(ms: number): string {
  if (ms < 0.9995) return `${Math.round(ms * 1000)} µs`;
  if (ms < 999.5) return `${ms.toFixed(ms < 9.95 ? 1 : 0)} ms`;
  return `${(ms / 1000).toFixed(1)} s`;
}
