import { grouped } from "../../../core/words.js";
import type { Summary, TallySummary } from "../summary/summary.js";
import { percent } from "./figures.js";

const WIDTH = 80;
const MAX_TALLIES = 3;
const MAX_UNUSED_LINES = 2;

/** Those that the game features, and then the others. */
export function featuredFirst(tallies: readonly TallySummary[]): TallySummary[] {
  return [...tallies.filter(({ featured }) => featured), ...tallies.filter(({ featured }) => !featured)];
}

/** A line for each of the first few tallies, with its largest shares, and for what was never used. */
export function tallyLines(tallies: readonly TallySummary[]): string[] {
  const counted = featuredFirst(tallies).filter(({ total }) => total > 0);
  const shares = counted.slice(0, MAX_TALLIES).map(({ title, counts, total, used }) => {
    const entries = counts.map(({ label, count }) => `${label} ${percent(count / total)}`);
    return fitted(title, entries, used);
  });
  const unused = tallies.flatMap(({ unused }) => {
    if (unused === undefined || unused.count === 0) return [];
    const labels = unused.entries.map(({ label }) => label);
    return fitted(unused.title, labels, unused.count);
  });
  return [...shares, ...unused.slice(0, MAX_UNUSED_LINES)];
}

/** For each behaviour, its states from the commonest down, and those that no decision ended in. */
export function stateLines({ states = {} }: Summary, where: string): string[] {
  const lines = Object.entries(states).flatMap(([behaviour, byState]) => {
    const shares = Object.entries(byState).sort(([, one], [, other]) => other - one);
    const entered = shares.flatMap(([state, share]) => (share > 0 ? `${state} ${percent(share)}` : []));
    const never = shares.flatMap(([state, share]) => (share > 0 ? [] : state));
    return [...wrapped(`  ${behaviour}:`, entered), ...(never.length > 0 ? wrapped("    never:", never) : [])];
  });
  return lines.length === 0 ? [] : [`States in which decisions end${where}`, ...lines];
}

/** All of the entries, on as many lines as they need. */
function wrapped(title: string, entries: readonly string[]): string[] {
  const lines = [title];
  for (const [at, entry] of entries.entries()) {
    const text = ` ${entry}${at < entries.length - 1 ? "," : ""}`;
    if (at > 0 && lines[lines.length - 1].length + text.length > WIDTH) lines.push("     ");
    lines[lines.length - 1] += text;
  }
  return lines;
}

/** As many of the entries as fit a line, and at least one. There are `count` in all. */
function fitted(title: string, entries: readonly string[], count: number): string {
  const lineOf = (shown: number): string =>
    `${title}: ${entries.slice(0, shown).join(", ")}${shown < count ? ` and ${grouped(count - shown)} more` : ""}`;
  let shown = Math.min(entries.length, WIDTH);
  while (shown > 1 && lineOf(shown).length > WIDTH) shown--;
  return lineOf(shown);
}
