import { aligned, counted, grouped, listed } from "../../../core/words.js";
import type { ShrunkRun, Summary } from "../summary/summary.js";
import { CHECKED, percent, titleOf } from "./figures.js";

/** What was checked, and whatever else the way of playing has to tell. */
export function checkLines(summaries: readonly Summary[]): string[] {
  const sum = (read: (summary: Summary) => number | undefined): number =>
    summaries.reduce((all, one) => all + (read(one) ?? 0), 0);
  const [{ invariants, locked, bot, faults }] = summaries;
  const violations = sum(({ violations }) => violations);
  const lines = [
    `Invariants: ${violations === 0 ? "none broken" : `broken in ${counted(violations, "run")}`}.`,
    `Checked ${CHECKED[invariants]}.`,
  ];
  if (summaries.some(({ locking }) => locking && locking.discipline !== "none"))
    return [...lines, ...lockingLines(summaries)];
  if (locked) {
    const [runs, withLock] = [sum(({ runs }) => runs), sum(({ locked }) => locked?.violations)];
    const outOf = `of ${counted(runs, "run")} corrupt`;
    const rows = [
      ["Without the lock:", grouped(violations), outOf],
      ["With the lock:", grouped(withLock), `${outOf}, from the same seeds`],
    ];
    return [...lines, ...aligned(rows, [1])];
  }
  if (bot) {
    const [refusals, forfeits] = [sum(({ bot }) => bot?.refusals), sum(({ bot }) => bot?.forfeits)];
    const why = 'for too many commands that were refused or spent no tick. They count as "quit"';
    if (forfeits > 0) lines.unshift(`  ${counted(forfeits, "game")} forfeited, ${why}.`);
    lines.unshift(`Bot: ${bot.command}. ${counted(refusals, "command")} refused.`);
  }
  if (faults) {
    const [delays, reorders, kills] = (["delays", "reorders", "kills"] as const).map((kind) =>
      sum(({ faults }) => faults?.[kind]),
    );
    const replies = counted(reorders, "reordered reply", "reordered replies");
    const counts = listed([counted(delays, "delay"), replies, counted(kills, "killed worker")]);
    lines.unshift(`Faults: ${counts}. Every run matched its undisturbed digest.`);
  }
  return lines;
}

/** How each seat's bot did. */
export function seatLines(summaries: readonly Summary[]): string[] {
  const titled = (title: string): string[] => (summaries.length > 1 ? [title] : []);
  const rows = summaries.flatMap((summary) =>
    Object.entries(summary.seats ?? {}).map(([name, { command, won, refusals, forfeits }]) => [
      name,
      grouped(won.count),
      percent(won.rate),
      `${percent(won.low)} to ${percent(won.high)}`,
      ...[refusals, forfeits].map(grouped),
      ...titled(titleOf(summary)),
      command,
    ]),
  );
  const heading = ["Seat", "Won", "Share", "95% interval", "Refused", "Forfeited", ...titled("In"), "Bot"];
  return rows.length === 0 ? [] : aligned([heading, ...rows], [1, 2, 3, 4, 5]);
}

function lockingLines(summaries: readonly Summary[]): string[] {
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
