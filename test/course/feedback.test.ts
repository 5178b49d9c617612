import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderNames } from "../../src/tools/course/feedback.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { compiled } from "./solutions.js";

const wumpus = compiled("wumpus");
// Without these commands the pack is small.
const SMALL = ["grade", "wumpus", "--seed", 1, "--words", "S=,M="];
const read = (...path) => readFileSync(join(...path), "utf8");

test("each program gets its report, its failing inputs and Gradescope's results", async () => {
  const root = scratch()("feedback");
  const noisy = `${wumpus} wrong-guess-forgiven; printf '<b>\\033]0;title\\007\\001</b>\\n'`;
  const flags = [wumpus, "--program", noisy, "--feedback", root, "--out", join(root, "marks.csv")];
  const [right, wrong] = await warrenJson([...SMALL, ...flags], { status: 1 });
  expect(readdirSync(right.feedback)).toEqual(["report.txt", "results.json"]);
  expect(wrong.failures[0].input).toBe(join(wrong.feedback, "guess-wrong.in"));
  expect(readdirSync(wrong.feedback)).toHaveLength(2 + 2 * wrong.failed);
  const report = read(wrong.feedback, "report.txt");
  expect(report).toMatch(/scores 20\..*guess +4 +2 +0\n.*Input: +guess-wrong\.in\n.*\| <b>/s);
  expect(report).not.toMatch(/[^\P{Cc}\n]/u);
  expect(JSON.parse(read(wrong.feedback, "results.json"))).toMatchObject({
    score: 20,
    output_format: "text",
    test_output_format: "text",
    tests: [
      { name: "quit", score: 20, max_score: 20, status: "passed" },
      { name: "guess", score: 0, max_score: 80, status: "failed", output: expect.stringMatching(/input:\n +R \d/) },
    ],
  });
});

test.each([
  [["bin/s01", "bin/José"], "s01 José"],
  [["./maze"], "maze"],
  [["python3 all/s01/maze.py", "python3 all/s02/maze.py"], "s01-maze.py s02-maze.py"],
  [["a/b", "a b", "A-B", "a/b"], "a-b a-b+2 A-B+3 a-b+4"],
  [["../../up", "..", "/", "-rf .git\n"], "up program program+2 rf-git"],
  [[`${"x".repeat(300)}1`, `${"x".repeat(300)}2`], `${"x".repeat(60)} ${"x".repeat(60)}+2`],
])("the programs %j get the folders %s", (programs, names) => {
  expect(folderNames(programs).join(" ")).toBe(names);
});

test("a refused command leaves no folder behind, and a flag is not taken for one", async () => {
  const path = scratch();
  const out = path("marks.csv", "mine");
  expect(await warren([...SMALL, wumpus, "--feedback", path("new/deep"), "--out", out])).toMatchObject({ status: 2 });
  expect(readdirSync(path())).toEqual(["marks.csv"]);
  expect((await warren([...SMALL, wumpus, "--feedback", "--force"])).stderr).toContain("is followed by --force");
  expect((await warren(["stress", "race", "--out", "--json"])).stderr).toContain("is followed by --json");
});

test("a program that fails every case is sent to its own report", async () => {
  const root = scratch()();
  const { stdout } = await warren([...SMALL, "--program", "true", "--feedback", root]);
  expect(stdout).toContain(`${join(root, "true", "report.txt")} has them all.`);
});

test("--force replaces earlier feedback, and keeps what was added to it", async () => {
  const path = scratch();
  cpSync(join(ROOT, "test/fixtures/feedback-v1"), path("wumpus"), { recursive: true });
  writeFileSync(path("wumpus/notes.txt"), "See me.");
  const args = [...SMALL, wumpus, "--feedback", path()];
  expect(await warren(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--force") });
  expect(await warren([...args, "--force"])).toMatchObject({ status: 0 });
  expect(readdirSync(path("wumpus"))).toEqual(["notes.txt", "report.txt", "results.json"]);
  expect(read(path("wumpus/report.txt"))).toContain("scores 100");
});

test.each([
  ["a file", (path) => writeFileSync(path("wumpus"), "mine")],
  ["a link", (path) => symlinkSync(scratch()(), path("wumpus"))],
  [
    "a student's own folder",
    (path) => {
      mkdirSync(path("wumpus"));
      writeFileSync(path("wumpus/report.txt"), "mine");
    },
  ],
])("%s is not written over, even with --force", async (_, prepare) => {
  const path = scratch();
  prepare(path);
  const refusal = { status: 2, stdout: "", stderr: expect.stringContaining("is not Warren's feedback") };
  expect(await warren([...SMALL, wumpus, "--feedback", path(), "--force"])).toMatchObject(refusal);
});
