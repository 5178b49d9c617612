import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch, warrenJson } from "../support/warren.js";

test("races are corrupted without the lock, in both ways, and never with it", async () => {
  const cwd = scratch()();
  // The first ticks are enough, with the runners still close to the carrots.
  const args = ["stress", "race", "--no-lock", "--runs", 300, "--seed", 1, "--workers", 1, "--set", "maxTicks=2"];
  const [{ broken, locked }] = await warrenJson(args, { cwd, status: 1 });
  const found = broken.map(({ detail }) => detail.split(":")[0]);
  expect(found).toEqual(expect.arrayContaining(["two runners on one square", "a carrot was duplicated"]));
  expect(locked).toEqual({ violations: 0 });
  // No recording of intents could repeat such a run.
  expect(readdirSync(cwd)).toEqual([]);
});
