import { printable } from "../../core/words.js";
import { reasoningOf } from "../../match/decisions.js";
import type { Report } from "../../match/protocol.js";

/** A line for each decision of a report's `trace`. */
export function traceLines({ trace = [], tick: reportTick }: Pick<Report, "trace" | "tick">): string[] {
  return trace.map(({ creature, tick = reportTick, round = 0, ...reasoning }) => {
    const when = round === 0 ? `tick ${tick}` : `tick ${tick}, round ${round}`;
    return printable(`[${when}] ${creature}: ${reasoningOf(reasoning)}`).replaceAll("\n", " ");
  });
}
