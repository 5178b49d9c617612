import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startedRun } from "../../src/engine/local-run.js";
import { readSource } from "../../src/scenario/source.js";
import { jsonLines, ROOT, scratch, warren, warrenJson } from "../support/warren.js";

async function opened(name, sets) {
  const { game, resolve } = await readSource(name);
  return startedRun(game, await resolve(sets), 0);
}

function finish(run, seed = 0) {
  run.start(seed);
  while (run.outcome === null) run.step();
  return { outcome: run.outcome, ticks: run.tick, ...run.metrics() };
}

const figuresIn = (file) => jsonLines(readFileSync(join(ROOT, "test/fixtures", file), "utf8"));

// The means and standard deviations that Mesa's own examples give, and Reed and Frost's exact ones.
test.each([...figuresIn("models.jsonl"), ...figuresIn("epidemic.jsonl")])(
  "$name gives the known figures",
  async ({ args: [name, ...flags], runs, metrics }) => {
    const run = await opened(
      name,
      flags.filter((flag) => flag !== "--set"),
    );
    const finals = Array.from({ length: runs }, (_, seed) => finish(run, seed));
    for (const [metric, { mean, sd }] of Object.entries(metrics)) {
      const ours = finals.reduce((sum, final) => sum + final[metric], 0) / runs;
      expect(Math.abs(ours - mean)).toBeLessThanOrEqual(4 * sd * Math.sqrt(2 / runs));
    }
  },
);

test.each([
  ["schelling", ["density=0"], { outcome: "settled", ticks: 1, happy: Number.NaN, similar: Number.NaN }],
  ["schelling", ["density=1", "minority=0"], { outcome: "settled", happy: 1, similar: 1 }],
  ["schelling", ["density=1", "size=1", "maxTicks=3"], { outcome: "timeout", happy: 0, similar: 0 }],
  ["epidemic", ["contagion=0", "days=5"], { outcome: "over", ticks: 6, susceptible: 199, recovered: 1 }],
  ["epidemic", ["people=9", "degree=8", "contagion=1", "days=1"], { ticks: 3, recovered: 9 }],
  ["epidemic", ["people=1", "first=0"], { outcome: "over", ticks: 1, susceptible: 1 }],
  ["wolf-sheep", ["sheep=0", "wolfGain=0.5", "regrow=1"], { outcome: "extinct", ticks: 1, grass: 400 }],
  [
    "wolf-sheep",
    ["size=1", "sheep=3", "wolves=1", "sheepGain=99", "sheepBirth=0", "wolfBirth=0", "maxTicks=2"],
    { sheep: 1 },
  ],
])("%s with %j", async (name, sets, expected) => {
  expect(finish(await opened(name, sets))).toMatchObject(expected);
});

test("a run that outgrows its capacity says so", async () => {
  const sets = ["--set", "capacity=101", "--set", "sheepBirth=1"];
  expect(await warren(["watch", "wolf-sheep", ...sets, "--seed", 3, "--workers", 1, "--quiet"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(
      '"sheep" outgrew its capacity of 101 in tick 1 of seed 3. Raise it with --set capacity=N.',
    ),
  });
});

test("a copy of a model loads from any folder, and takes the model's place", async () => {
  const source = readFileSync(join(ROOT, "src/games/models/wolf-sheep.ts"), "utf8");
  const copy = scratch()("mine.ts", source.replace("metrics: {", "metrics: { mine: () => 7,"));
  const flags = ["--seed", 0, "--set", "maxTicks=5", "--workers", 1, "--quiet"];
  const [last] = await warrenJson(["watch", "wolf-sheep", "--load", copy, ...flags]);
  const run = await opened("wolf-sheep", ["maxTicks=5"]);
  finish(run);
  expect(last).toMatchObject({ digest: run.log.digest(), metrics: { mine: 7, ...run.metrics() } });
});
