import { printable } from "../../core/words.js";
import type { TraceEntry } from "../../match/decisions.js";
import type { Report } from "../../match/protocol.js";

/** "hears alarm, senses quiet; asleep -> barking, sends alarm; stay: wait" */
export function reasoningOf(decision: Omit<TraceEntry, "creature">): string {
  const { from, heard, percept, to, sent, tactic, command } = decision;
  const causes = [heard.length > 0 && `hears ${heard.join(" and ")}`, percept !== null && `senses ${percept}`];
  const effects = [from === to ? to : `${from} -> ${to}`, sent.length > 0 && `sends ${sent.join(" and ")}`];
  const clauses = [causes, effects].map((parts) => parts.filter(Boolean).join(", "));
  return [...clauses, tactic === null ? command : `${tactic}: ${command}`].filter(Boolean).join("; ");
}

/** A line for each decision of a report's `trace`. */
export function traceLines({ trace = [], tick: reportTick }: Pick<Report, "trace" | "tick">): string[] {
  return trace.map(({ creature, tick = reportTick, round = 0, ...reasoning }) => {
    const when = round === 0 ? `tick ${tick}` : `tick ${tick}, round ${round}`;
    return printable(`[${when}] ${creature}: ${reasoningOf(reasoning)}`).replaceAll("\n", " ");
  });
}
