import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mergeShards, readShard } from "../../src/tools/stress/files/merge.js";
import { shardRange } from "../../src/tools/stress/files/shard.js";
import { jsonLines, scratch, warren, warrenJson } from "../support/warren.js";
import { untimed } from "./support.js";

const FILES = [1, 2].map((index) => `test/fixtures/stress/shard-v1-${index}-of-2.json`);
const TEXTS = FILES.map((file) => readFileSync(file, "utf8"));
const WHOLE = JSON.parse(readFileSync("test/fixtures/stress/shard-v1-whole.json", "utf8"));

function merged(...texts) {
  return mergeShards(texts.map((text, at) => readShard(JSON.parse(text), `file ${at + 1}`)));
}

test("shards cover every run once, even when there are more shards than runs", () => {
  const ranges = (of, runs) =>
    Array.from({ length: of }, (_, at) => Object.values(shardRange({ index: at + 1, of }, runs)));
  expect(ranges(3, 10)).toEqual([
    [0, 4],
    [4, 7],
    [7, 10],
  ]);
  expect(ranges(3, 2)).toEqual([
    [0, 1],
    [1, 2],
    [2, 2],
  ]);
});

test("shards of version 1 merge into the summary of the whole, in any order", () => {
  expect(merged(TEXTS[1], TEXTS[0]).map(untimed)).toMatchObject([untimed(WHOLE)]);
});

test("a shard of version 1 merges with one made today, and the metrics say how many runs they cover", async () => {
  const board = ["--set", "width=4", "--set", "height=2"];
  const [today] = await warrenJson([
    "stress",
    "race",
    ...board,
    "--seed",
    1,
    "--runs",
    20,
    "--shard",
    "2/2",
    "--workers",
    1,
  ]);
  const [summary] = merged(TEXTS[0], JSON.stringify(today));
  expect(summary).toMatchObject(untimed(WHOLE));
  expect(summary.metrics.eliminations).toEqual({ ...today.metrics.eliminations, runs: 10 });
});

test("the shards of a sweep merge into a summary for each combination", async () => {
  const args = ["stress", "race", "--seed", 5, "--runs", 101, "--workers", 1, "--sweep", "carrots=1,3"];
  const [whole, ...shards] = await Promise.all(
    [[], ["--shard", "1/2"], ["--shard", "2/2"]].map((flags) => warrenJson([...args, ...flags])),
  );
  const lines = shards.flat().map((line) => JSON.stringify(line));
  expect((await warrenJson(["merge", "-"], { input: lines })).map(untimed)).toEqual(whole.map(untimed));
  expect(() => merged(...lines.slice(0, 3))).toThrow("Shard 2/2 is not whole");
});

test("a shard is read from a scheduler's log, from jq and from PowerShell", async () => {
  const file = scratch();
  const log = file("slurm.out", `[node7] starting\nNote: something\n${TEXTS[0]}done\n`);
  const indented = `\ufeff${JSON.stringify(JSON.parse(TEXTS[1]), null, 2).replaceAll("\n", "\r\n")}`;
  const saved = file("indented.json", Buffer.from(indented, "utf16le"));
  const { status, stdout, stderr } = await warren(["merge", log, saved, "--json", "--expect", "M>0.99"]);
  expect(jsonLines(stdout)).toMatchObject([{ digest: WHOLE.digest }]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Expected M>0.99")]);
});

test.each([
  ["a missing shard", () => [TEXTS[0]], "Shard 2/2 is missing."],
  ["a doubled shard", () => [...TEXTS, TEXTS[0]], "Shard 1/2 is given twice: in file 1, and in file 3."],
  ["another seed", () => [TEXTS[0], TEXTS[1].replaceAll('"seed":1,', '"seed":2,')], "--seed 2, not 1"],
  ["another scenario", () => [TEXTS[0], TEXTS[1].replace('"scenarios":"', '"scenarios":"0')], "another scenario"],
  ["other code", () => [TEXTS[0], TEXTS[1].replace('"code":""', '"code":"1"')], "other code given to --load"],
  ["other counters", () => [TEXTS[0], TEXTS[1].replaceAll('"name":"', '"name":"x')], "counts other things"],
  ["a newer format", () => [TEXTS[0].replace('"version":1', '"version":2')], "needs a newer Warren"],
  ["a renumbered shard", () => [TEXTS[0], TEXTS[0].replace('"index":1', '"index":2')], "not this shard's"],
  [
    "an unfinished shard",
    () => [TEXTS[0].replace('"seed":1,"runs":20,"scenarios"', '"seed":1,"runs":40,"scenarios"')],
    "interrupted after 10 of 20",
  ],
  ["a whole summary", () => [JSON.stringify(WHOLE)], "not the summary of a shard"],
])("%s is refused", (_, texts, message) => expect(() => merged(...texts())).toThrow(message));

test("a file that was cut short, or holds no summary, is named", async () => {
  const file = scratch();
  const results = await Promise.all(
    [file("cut", TEXTS[1].slice(0, -99)), file("empty", "")].map((path) => warren(["merge", FILES[0], path])),
  );
  expect(results).toMatchObject([
    { status: 2, stderr: expect.stringContaining("cut, line 1: this is not whole JSON") },
    { status: 2, stderr: expect.stringContaining("empty holds no summary") },
  ]);
});
