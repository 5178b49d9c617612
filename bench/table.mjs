import { figure } from "./rows.mjs";

function median(values) {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** `samples` has, for each measure, what it gave in each round. Ratios are taken within a round. */
function cells({ work, field, measures, target, show }, samples) {
  const rounds = Math.min(...measures.map((name) => samples[name]?.length ?? 0));
  const format = measures.length === 1 ? show : (ratio) => `${figure(ratio)}×`;
  const { atLeast, atMost } = target ?? {};
  const goal = target === undefined ? "" : atLeast === undefined ? `≤ ${format(atMost)}` : `≥ ${format(atLeast)}`;
  if (rounds === 0) return [work, "not measured", "", "", goal, 0];
  const [ours, theirs] = measures.map((name) => samples[name].slice(0, rounds).map((sample) => sample[field]));
  const values = ours.map((value, round) => value / (theirs?.[round] ?? 1));
  const middle = median(values);
  return [
    work,
    `**${format(middle)}**`,
    `${format(Math.min(...values))} to ${format(Math.max(...values))}`,
    theirs === undefined ? "" : `${show(median(ours))}; ${show(median(theirs))}`,
    goal,
    rounds,
  ];
}

export function markdown(heading, rows) {
  return [heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

export function resultsTable(rows, samples) {
  const heading = ["Work", "Median", "Range", "Each side", "Target", "Rounds"];
  return markdown(
    heading,
    rows.map((row) => cells(row, samples)),
  );
}
