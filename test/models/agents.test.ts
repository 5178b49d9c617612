import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { runSeed } from "../../src/core/dice.js";
import { scratch, warren, warrenJson } from "../support/warren.js";

const rowsIn = (file) => parse(readFileSync(file), { columns: true });
const SMALL = ["wolf-sheep", "--set", "sheep=9", "--set", "wolves=2", "--set", "maxTicks=5"];

test("watch writes each living creature at the last tick, or at every n-th too", async () => {
  const path = scratch();
  const watch = (...flags) => warrenJson(["watch", ...SMALL, "--seed", 1, "--workers", 1, "--quiet", ...flags]);
  const [{ metrics }] = await watch("--agents", path("last.csv"));
  const last = rowsIn(path("last.csv"));
  expect(Object.keys(last[0]).join()).toBe("run,tick,creature,kind,state,energy,x,y");
  expect(last.filter(({ kind }) => kind === "sheep")).toHaveLength(metrics.sheep);
  expect(last.map(({ run, tick, state }) => [run, tick, state].join())).toEqual(
    Array(metrics.sheep + metrics.wolves).fill("0,5,roaming"),
  );
  await watch("--agents", path("some.csv"), "--every", 2);
  const some = rowsIn(path("some.csv"));
  expect([...new Set(some.map(({ tick }) => tick))]).toEqual(["0", "2", "4", "5"]);
  expect(some.slice(-last.length)).toEqual(last);
});

test("stress writes the rows that watch does, in order at any number of workers", async () => {
  const path = scratch();
  const stress = (name, ...flags) =>
    warrenJson(["stress", ...SMALL, "--seed", 1, "--runs", 30, "--agents", path(name), "--every", 2, ...flags]);
  await stress("one.csv", "--workers", 1);
  await stress("three.csv", "--workers", 3);
  await stress("threaded.csv", "--workers", 1, "--threaded");
  const rows = rowsIn(path("one.csv"));
  expect([rowsIn(path("three.csv")), rowsIn(path("threaded.csv"))]).toEqual([rows, rows]);
  expect([...new Set(rows.map(({ run }) => Number(run)))]).toEqual([...Array(30).keys()]);
  const flags = ["--seed", runSeed(1, 7), "--workers", 1, "--quiet", "--agents", path("seen.csv"), "--every", 2];
  await warrenJson(["watch", ...SMALL, ...flags]);
  expect(rowsIn(path("seen.csv")).map((row) => ({ ...row, run: "7" }))).toEqual(rows.filter(({ run }) => run === "7"));
  expect(readdirSync(path()).sort()).toEqual(["one.csv", "seen.csv", "threaded.csv", "three.csv"]);
});

test("names from a file are no formulas, and a sweep's values end each row", async () => {
  const path = scratch();
  const network = `network=${path("links.csv", 'from,to\n=1+1,"Lee, Ann"\n')}`;
  const flags = ["--set", network, "--set", "first=2", "--sweep", "days=1,2", "--runs", 1];
  await warrenJson(["stress", "epidemic", ...flags, "--agents", path("people.csv")]);
  expect(readFileSync(path("people.csv"), "utf8").split("\n")).toEqual([
    "run,tick,creature,kind,state,links,days",
    "0,2,'=1+1,person,recovered,1,1",
    '0,2,"Lee, Ann",person,recovered,1,1',
    "0,3,'=1+1,person,recovered,1,2",
    '0,3,"Lee, Ann",person,recovered,1,2',
    "",
  ]);
});

test.each([
  [["watch", "race", "--every", 2], "--every goes with --agents"],
  [["watch", "race", "--agents", "a.txt"], "ends in .csv"],
  [["stress", "race", "--agents", "old.csv"], "exists already"],
  [["stress", "race", "--agents", "old.csv", "--force", "--sweep", "nothing=1"], "no option"],
  [["stress", "race", "--agents", "a.csv", "--checkpoint", "c"], "cannot go with --queue or --checkpoint"],
])("%j is refused", async (args, words) => {
  const path = scratch();
  path("old.csv", "kept");
  expect(await warren(args, { cwd: path() })).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect([readdirSync(path()), readFileSync(path("old.csv"), "utf8")]).toEqual([["old.csv"], "kept"]);
});
