import type { Report } from "./protocol.js";

const EVENTS_A_PIECE = 5000;

/**
 * A report on its way to be printed as JSON. A huge world's tick has a million events, which cross threads as shared text in a
 * fraction of the time and memory that they take as objects.
 */
export interface PackedReport extends Report {
  /** In place of `events`: the items of that list as JSON in UTF-8, in pieces that are to be joined with commas. */
  readonly eventText?: readonly Uint8Array[];
}

export function packed(report: Report): PackedReport {
  const { events } = report;
  if (events.length <= EVENTS_A_PIECE) return report;
  const eventText: Uint8Array[] = [];
  for (let from = 0; from < events.length; from += EVENTS_A_PIECE) {
    const text = JSON.stringify(events.slice(from, from + EVENTS_A_PIECE)).slice(1, -1);
    const bytes = new TextEncoder().encode(text);
    const piece = new Uint8Array(new SharedArrayBuffer(bytes.length));
    piece.set(bytes);
    eventText.push(piece);
  }
  return { ...report, events: [], eventText };
}
