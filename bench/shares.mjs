import { markdown } from "./table.mjs";

const OUTCOMES = ["B", "D", "T", "M", "timeout"];
/** Two programs that play the same game differ by more than this many standard errors about once in 150,000 times. */
const TOLERANCE = 4.5;

/** The runs of all of a measure's rounds, and each outcome's share of them. */
export function pooled(samples) {
  const counts = OUTCOMES.map((outcome) => samples.reduce((sum, { counts }) => sum + (counts[outcome] ?? 0), 0));
  const runs = counts.reduce((sum, count) => sum + count);
  return { runs, shares: counts.map((count) => count / runs) };
}

export function agree(one, other) {
  return one.shares.every((share, outcome) => {
    const both = (share * one.runs + other.shares[outcome] * other.runs) / (one.runs + other.runs);
    const error = Math.sqrt(both * (1 - both) * (1 / one.runs + 1 / other.runs));
    return Math.abs(share - other.shares[outcome]) <= TOLERANCE * error;
  });
}

/** `players` is a list of [name, pooled shares], Warren's first. */
export function sharesTable(players) {
  const [[, ours]] = players;
  const rows = players.map(([name, theirs]) => [
    name,
    theirs.runs.toLocaleString("en"),
    ...theirs.shares.map((share) => `${(share * 100).toFixed(1)}%`),
    theirs === ours ? "" : agree(ours, theirs) ? "yes" : "**no**",
  ]);
  return markdown(["Program", "Races", ...OUTCOMES, "Agrees"], rows);
}
