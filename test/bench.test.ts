import { expect, test } from "vitest";
import { ROWS } from "../bench/rows.mjs";
import { agree, pooled } from "../bench/shares.mjs";
import { resultsTable } from "../bench/table.mjs";

test("the benchmark tells a peer that plays another game from one that differs by chance", () => {
  const races = (B: number, M: number) => pooled([{ counts: { B, M } }]);
  expect(agree(races(44_500, 55_500), races(4400, 5600))).toBe(true);
  expect(agree(races(44_500, 55_500), races(4100, 5900))).toBe(false);
});

test("a ratio is the median of the rounds' own ratios, and stands beside its target", () => {
  const speeds = (...values: number[]) => values.map((runsPerSecond) => ({ runsPerSecond }));
  const table = resultsTable([ROWS[0]], { race: speeds(10, 60, 90), c: speeds(100, 100, 300) });
  expect(table).toContain("| **0.3×** | 0.1× to 0.6× | 60 runs/s; 100 runs/s | ≥ 0.5× | 3 |");
  expect(resultsTable([ROWS[0]], { race: speeds(10) })).toContain("not measured");
});
