import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const FIXTURE = join(ROOT, "test/fixtures/recordings/schedule-v2.jsonl");

test("the duel fails in 4 of its 6 schedules, and the simplest says where", async () => {
  const [found] = await warrenJson(["explore", "duel", "--locking", "none", "--all"], { status: 1 });
  expect(found).toMatchObject({ verdict: "corrupt", schedules: 6, failing: 4, preemptions: 1 });
  expect(found.invariant).toBe("carrots are never made or lost");
  const take = "moves to [1,0] and takes the carrot";
  expect(found.trace).toEqual([
    { thread: "B", step: "check", detail: "[1,0] has a carrot on it" },
    { thread: "D", step: "check", detail: "[1,0] has a carrot on it" },
    { thread: "D", step: "apply", detail: take },
    { thread: "B", step: "apply", detail: take, wrong: "its check is out of date: now [1,0] has D on it" },
  ]);
});

test("only a complete search exits with 0, and it says what it proved", async () => {
  const file = scratch()("none.jsonl");
  const args = ["explore", "race", "--locking", "ordered", "--ticks", 5, "--seed", 1];
  const safe = await warren([...args, "--record", file]);
  expect(safe).toMatchObject({ status: 0, stdout: expect.stringMatching(/seed 1: safe\n.*first 5 ticks/) });
  expect(existsSync(file)).toBe(false);
  const cut = await warren([...args, "--memory", 0.01]);
  expect(cut).toMatchObject({ status: 1, stdout: expect.stringMatching(/unknown\n.*limit of 0.01 MiB.*--memory/) });
});

test("a deadlock tells who holds what, and replays", async () => {
  const file = scratch()("deadlock.jsonl");
  const cycle = "B holds [0,0] and waits for [1,0], which D holds";
  const { status, stdout } = await warren(["explore", "crossing", "--locking", "squares", "--record", file]);
  expect([status, stdout]).toEqual([1, expect.stringContaining(cycle)]);
  expect(stdout).toContain("The steps of T and M have no part in it.");
  const replay = await warren(["replay", file, "--quiet"]);
  expect(replay).toMatchObject({ status: 1, stderr: expect.stringContaining(cycle) });
  expect(replay.stderr).toMatch(/\| thread B +\| thread D\n1 +\| lock \[0,0\]/);
});

test("a faulty discipline of one's own is caught, and its schedule replays without it", async () => {
  const file = scratch()("target.jsonl");
  const args = ["explore", "pounce", "--locking", "target", "--load", "examples/target-lock.ts", "--record", file];
  const [{ verdict, detail }] = await warrenJson(args, { status: 1 });
  expect([verdict, detail]).toEqual(["corrupt", "T acted on a check that was out of date: now T is out of the race"]);
  expect(await warren(["replay", file])).toMatchObject({ status: 1, stderr: expect.stringContaining(detail) });
});

test("a stored schedule replays, and resuming follows it too", async () => {
  const found = expect.stringMatching(/tick 2 of seed 1.*B and T are both on \[2,2\]/);
  expect(await warren(["replay", FIXTURE, "--to", 1])).toMatchObject({ status: 0 });
  expect(await warren(["replay", FIXTURE])).toMatchObject({ status: 1, stderr: found });
  const copy = scratch()("copy.jsonl");
  expect(await warren(["watch", "--resume", FIXTURE, "--record", copy, "--quiet"])).toMatchObject({ stderr: found });
  expect(readFileSync(copy, "utf8")).toBe(readFileSync(FIXTURE, "utf8"));
});

test.each([
  [["explore", "duel", "--locking", "mutx"], 'Did you mean "mutex"?'],
  [["explore", "prison"], "cannot apply their own moves"],
  [["explore", "duel", "--locking", "none,split"], "takes one discipline"],
  [["watch", "duel", "--no-lock", "--locking", "mutex"], "--no-lock means --locking none"],
  [["stress", "duel", "--locking", "mutex,orderd"], 'Did you mean "ordered"?'],
])("%j is refused", async (args, message) => {
  expect(await warren(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
