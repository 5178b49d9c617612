import { readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch, warren, warrenJson, warrenProcess } from "../support/warren.js";

const STRESS = ["stress", "--seed", 1, "--workers", 1];

test("races are corrupted without the lock, in both ways, and never with it", async () => {
  const cwd = scratch()();
  // The first ticks are enough, with the runners still close to the carrots.
  const args = [...STRESS, "race", "--no-lock", "--runs", 100, "--set", "maxTicks=2"];
  const [{ broken, locked }] = await warrenJson(args, { cwd, status: 1 });
  const found = broken.map(({ detail }) => detail.split(":")[0]);
  expect(found).toEqual(expect.arrayContaining(["two runners on one square", "a carrot was duplicated"]));
  expect(locked).toEqual({ violations: 0 });
  // No recording of intents could repeat such a run.
  expect(readdirSync(cwd)).toEqual([]);
});

test("stress compares disciplines on real threads", async () => {
  const args = [...STRESS, "crossing", "--locking", "split,squares", "--locking", "ordered", "--runs", 5];
  const [split, squares, ordered] = await warrenJson(args, { status: 1 });
  expect(split).toMatchObject({ options: { locking: "split" }, locking: { deadlocks: 0, corrupt: split.violations } });
  expect(squares.locking).toMatchObject({ corrupt: 0, deadlocks: squares.violations });
  expect(ordered).toMatchObject({ violations: 0, locking: { discipline: "ordered" } });
  expect(Math.min(split.violations, squares.violations, ordered.locking.waitedMs)).toBeGreaterThan(0);
  expect(squares.broken[0].command).toContain("--locking squares");
});

test("real threads deadlock, the cycle is told, and the process ends", async () => {
  const { status, stderr } = await warrenProcess(["watch", "swap", "--locking", "squares", "--quiet"]);
  expect(status).toBe(1);
  expect(stderr).toContain("B holds [0,0] and waits for [1,0], which D holds; D holds [1,0] and waits for [0,0]");
});

test("under one lock a photo finish has one winner, and each step has a span", async () => {
  const args = ["watch", "photo-finish", "--locking", "mutex", "--speed", "max", "--plain", "--trace-locks"];
  const { status, stdout, stderr } = await warren(args);
  expect([status, stdout.match(/climbs the mountain/g).length]).toEqual([0, 1]);
  expect(stdout + stderr).toMatch(/worker 2 +lock board/);
});

test("on real threads too, an apply that returns nothing goes on, and two that end the game are a fault", async () => {
  const file = scratch()("apart.mjs");
  writeFileSync(
    file,
    `import { defineGame } from "warren-sim";
    const apply = (steps, who) => (++steps[who] === 2 ? "won" : undefined);
    export default defineGame({
      name: "apart", cast: () => ({ size: 2 }), open: (_, columns) => columns.rules("steps"), resolve() {},
      moves: { check: () => 0, apply, finish() {} },
    });`,
  );
  const found = await warren(["watch", "apart", "--load", file, "--no-lock", "--quiet", "--speed", "max"]);
  expect(found).toMatchObject({ status: 1, stderr: expect.stringMatching(/tick 2 .*cannot end twice/) });
});
