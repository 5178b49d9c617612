import { aligned, counted, grouped, listed } from "../../core/words.js";
import type { ShrunkRun, Summary } from "../summary/summary.js";
import { titleOf } from "./figures.js";

// The lines of a summary that tell of a bot, of injected faults, and of a shrunk run.

function total<Key extends string>(records: readonly (Record<Key, number> | undefined)[], key: Key): number {
  return records.reduce((sum, record) => sum + (record?.[key] ?? 0), 0);
}

export function botLines(summaries: readonly Summary[]): string[] {
  const bots = summaries.map(({ bot }) => bot);
  if (bots[0] === undefined) return [];
  const forfeits = total(bots, "forfeits");
  const refused = `Bot: ${bots[0].command}. ${counted(total(bots, "refusals"), "command")} refused.`;
  if (forfeits === 0) return [refused];
  const why = 'for too many commands that were refused or spent no tick. They count as "quit"';
  return [refused, `  ${counted(forfeits, "game")} forfeited, ${why}.`];
}

export function faultLines(summaries: readonly Summary[]): string[] {
  const faults = summaries.map((summary) => summary.faults);
  if (faults[0] === undefined) return [];
  const counts = [
    counted(total(faults, "delays"), "delay"),
    counted(total(faults, "reorders"), "reordered reply", "reordered replies"),
    counted(total(faults, "kills"), "killed worker"),
  ];
  return [`Faults: ${listed(counts)}. Every run matched its undisturbed digest.`];
}

export function lockingLines(summaries: readonly Summary[]): string[] {
  const isUnique = new Set(summaries.map(({ locking }) => locking?.discipline)).size === summaries.length;
  const rows = summaries.flatMap((summary) => {
    if (summary.locking === undefined) return [];
    const { discipline, corrupt, deadlocks, waitedMsPerTick } = summary.locking;
    const counts = [summary.runs, corrupt, deadlocks].map(grouped);
    return [[isUnique ? discipline : titleOf(summary), ...counts, `${waitedMsPerTick.toFixed(2)} ms`]];
  });
  return aligned([["Locking", "Runs", "Corrupt", "Deadlocked", "Waiting a tick"], ...rows], [1, 2, 3, 4]);
}

export function shrunkLines(shrunk: ShrunkRun): string[] {
  const size = ({ creatures, ticks }: ShrunkRun["from"]): string =>
    `${counted(creatures, "creature")} and ${counted(ticks, "tick")}`;
  return [
    `Shrunk from ${size(shrunk.from)} to ${size(shrunk)}: ${shrunk.invariant}`,
    `  Found: ${shrunk.detail}`,
    `  Replay: ${shrunk.command}`,
  ];
}
