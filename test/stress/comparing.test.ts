import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { parseExpectation } from "../../src/tools/stress/expect.js";
import { contrastsOf, runsToTell, withDifference } from "../../src/tools/stress/summary/difference.js";
import { Moments, statisticsOf } from "../../src/tools/stress/summary/moments.js";
import { wilson } from "../../src/tools/stress/summary/statistics.js";
import { differenceLines } from "../../src/tools/stress/text/differences.js";
import { summaryText } from "../../src/tools/stress/text/table.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { untimed } from "./support.js";

const { experiment, loadScenario } = await import(join(ROOT, "dist/src/index.js"));
const MUSEUM = "examples/museum.yaml";
const ONE_THREAD = ["--seed", 1, "--workers", 1];

const rated = (won, runs) => ({ scenario: `${won} of ${runs}`, runs, outcomes: { won: wilson(won, runs) } });

function measured(values) {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return { scenario: "toy", runs: values.length, outcomes: {}, metrics: { x: statisticsOf(moments.stored()) } };
}

describe("a difference", () => {
  const dice = KeyedDice.from(1);
  const draws = (count, draw) => Array.from({ length: count }, draw);
  const binomial = (runs, chance) => rated(draws(runs, () => dice.real()).filter((x) => x < chance).length, runs);
  const normal = (runs, mean, sd) =>
    measured(
      draws(runs, () => mean + sd * Math.sqrt(-2 * Math.log(1 - dice.real())) * Math.cos(2 * Math.PI * dice.real())),
    );
  const shareOf = (holds) => draws(2000, holds).filter(Boolean).length / 2000;

  test.each([
    ["even rates", -0.047, () => [binomial(200, 0.422), binomial(200, 0.469)]],
    ["rare outcomes", 0.07, () => [binomial(100, 0.15), binomial(150, 0.08)]],
    ["means", 1, () => [normal(20, 4, 1), normal(20, 3, 1)]],
    ["means of few runs, with unequal spreads", 0, () => [normal(5, 3, 5), normal(12, 3, 1)]],
  ])("of %s has an interval that covers the truth about 95 times in 100", (_, truth, pair) => {
    const covered = shareOf(() => {
      const { low, high } = contrastsOf(...pair())[0].interval;
      return low <= truth && truth <= high;
    });
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.97);
  });

  test.each([
    [56, 70, 48, 80, 0.0524, 0.3339],
    [5, 56, 0, 29, -0.0381, 0.1926],
    [0, 10, 0, 20, -0.1611, 0.2775],
    [10, 10, 0, 20, 0.6791, 1],
  ])("of %i/%i and %i/%i has Newcombe's interval", (won, runs, baseWon, baseRuns, low, high) => {
    expect(withDifference(rated(won, runs), rated(baseWon, baseRuns)).difference).toEqual({
      won: { by: won / runs - baseWon / baseRuns, low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) },
    });
  });

  test("that is not clear becomes so, most times, with the runs that it asks for", () => {
    const [contrast] = contrastsOf(rated(30, 50), rated(22, 50));
    const runs = runsToTell({ by: contrast.by, ...contrast.interval }, 50);
    const clear = shareOf(() => contrastsOf(binomial(runs, 0.6), binomial(runs, 0.44))[0].verdict === "clear");
    expect([contrast.verdict, clear]).toEqual(["unclear", expect.closeTo(0.8, 1)]);
    expect(differenceLines([rated(22, 50), rated(30, 50)])[1]).toMatch(`not clear; try about ${runs} runs`);
  });

  test.each([
    [[2, 2], [2, 2], { by: 0, verdict: "noSpread" }],
    [[3, 3], [2, 2], { by: 1, verdict: "noSpread" }],
    [[9], [2, 3], { by: 6.5, verdict: "noSpread" }],
    [[1, 3], [2, 2], { by: 0, interval: { high: expect.closeTo(12.706, 3) }, verdict: "unclear" }],
  ])("of the values %j and %j is %j", (own, base, expected) => {
    expect(contrastsOf(measured(own), measured(base))).toMatchObject([expected]);
  });

  test("counts a missing outcome as none, leaves out a missing metric, and tells a metric from an outcome", () => {
    const { x } = measured([1, 2]).metrics;
    const first = { ...rated(2, 2), metrics: { won: x, old: x } };
    const row = { runs: 2, outcomes: { violation: wilson(2, 2) }, metrics: { won: x, new: x } };
    const { difference } = withDifference(row, first);
    expect(Object.entries(difference).map(([name, { by }]) => [name, by])).toEqual([
      ["won", -1],
      ["violation", 1],
      ["metrics.won", 0],
    ]);
    expect(withDifference(rated(0, 0), first)).not.toHaveProperty("difference");
  });

  test("from one value meets no claim about its interval", () => {
    const check = parseExpectation("difference.x.low>0", [], ["x"], { compares: true });
    expect(check(measured([9]), measured([2]))).toEqual([expect.stringContaining("has no value")]);
  });

  test("between runs that only happen to agree is not exact", async () => {
    const args = ["stress", MUSEUM, "--runs", 10, "--seed", 3, "--workers", 1, "--sweep", "lives=5,6"];
    const { status, stdout, stderr } = await warren([...args, "--expect", "difference.catches.low>0.99"]);
    expect(stdout).toMatch(/catches +\+1 +not clear; no spread to judge by/);
    expect([status, stderr]).toEqual([1, expect.stringContaining("since the runs show no spread")]);
  });

  test("is exact where nothing is left to chance, in words and in claims, and JSON keeps its formula", () => {
    const [won, lost] = [20, 0].map((count) => ({ ...rated(count, 20), alike: true }));
    const check = parseExpectation("difference.won.low>=0", ["won"], [], { compares: true });
    expect([check(won, won), check(lost, won)]).toEqual([[], [expect.stringContaining("is -1 in")]]);
    expect(differenceLines([won, won])[1]).toMatch(/0\.0 pt +\(exact\) +the same in every run/);
    expect(withDifference(won, won).difference.won.low).toBeCloseTo(-0.161, 3);
    expect(differenceLines([won, rated(20, 20)])[1]).toMatch(/\(-16\.1 to \+16\.1\) +no difference seen/);
  });

  test("is not judged where runs were cut off, and the table counts them", async () => {
    const sets = ["maxTicks=6", "sheepBirth=0.2"].flatMap((set) => ["--set", set]);
    const args = ["stress", "wolf-sheep", ...sets, "--runs", 3, ...ONE_THREAD, "--sweep", "capacity=130,5000"];
    const { stdout, stderr } = await warren([...args, "--expect", "difference.sheep>-1000"]);
    expect(stdout).toMatch(/ sheep +\S+ +not known; runs were cut off/);
    expect(stdout).toContain("Runs cut off before their end: 2 of 3 (capacity=130).");
    expect(stdout).toMatch(/^capacity +Cut off .*\n130 +2 .*±\?\n5000 +0 [^?]*$/m);
    expect(stderr).toContain("since runs were cut off");
  });

  test("in a metric leads only when it says that the outcome never moved", () => {
    const [first, row] = [
      [1, 2],
      [3, 4],
    ].map((values) => ({ ...measured(values), ...rated(0, 2) }));
    expect(differenceLines([first, row])[0]).toContain("(won 0.0% in every row; x 1.5)");
  });

  test("that was interrupted keeps its count of runs", async () => {
    const [first, row] = await warrenJson(["stress", "race", "--runs", 5, ...ONE_THREAD, "--sweep", "carrots=1,2"]);
    expect(summaryText([first, { ...row, runs: 2, interrupted: true }])).toMatch(
      /^race: 5 runs each from seed 1 \(the last was interrupted after 2\)/,
    );
  });

  test("guards a level against its last version, in stress and in merge", async () => {
    const harder = scratch()("harder.yaml", readFileSync(MUSEUM, "utf8").replace("lives: 5", "lives: 1"));
    const args = ["stress", MUSEUM, harder, "--set", "creatures.Cole=none", "--runs", 40, ...ONE_THREAD];
    const claims = ["--expect", "difference.won.high>=0", "--expect", "difference.catches<0"];
    const { status, stdout, stderr } = await warren([...args, ...claims]);
    expect(stdout).toMatch(/harder.yaml +won +-[\d.]+ pt .* clearly lower/);
    expect([status, stderr.match(/Expected [^,]+/g)]).toEqual([1, ["Expected difference.won.high>=0"]]);
    const shard = await warren([...args, "--shard", "1/1", "--json"]);
    expect(await warren(["merge", "-", ...claims], { input: shard.stdout })).toMatchObject({ status, stdout, stderr });
  });
});

describe("taking a thing out", () => {
  const digestOf = async (...args) => (await warrenJson(["stress", ...args, "--runs", 5, ...ONE_THREAD]))[0].digest;

  test("plays as a file without it does, and its guard turns to the player", async () => {
    const lines = readFileSync(MUSEUM, "utf8").replace("target: Otto, ", "").split("\n");
    const byHand = scratch()("copy.yaml", lines.filter((line) => !/name: (Otto|Dax|staff key)/.test(line)).join("\n"));
    const sets = ["creatures.otto=none", "creatures.5=none", "keys.staff key=none"].flatMap((set) => ["--set", set]);
    expect(await digestOf(MUSEUM, ...sets)).toBe(await digestOf(byHand));
  });

  test("leaves the others their numbers, by which --ablate names them", async () => {
    const input = ["2 2 0 4", "0 1 1", "1 -1 1", "0 0 0", "1 1 0", "1 2 1", "1 2 0", "1 1", "1"];
    const args = ["stress", "-", "--set", "creatures.1=none", "--ablate", "--runs", 1, ...ONE_THREAD];
    const summaries = await warrenJson(args, { input });
    expect(summaries.map(({ ablated }) => ablated)).toEqual([undefined, "creatures.2", "creatures.3"]);
  });

  test.each([
    [[MUSEUM, "--set", "creatures.Nell=none"], "--set creatures.Nell=none: The player cannot be taken out."],
    [[MUSEUM, "--set", "creatures.Coal=none"], 'Did you mean "Cole"?'],
    [[MUSEUM, "--set", "doors.0=none"], "Only creatures and keys can be taken out"],
    [[MUSEUM, "--ablate", "--sweep", "lives=1,2"], "a sweep of its own"],
    [["race", "--ablate"], "has nothing to take out or open"],
    [["labyrinth", "--ablate"], "a new world for each seed"],
    [[MUSEUM, "--expect", "difference.won>0"], "needs a second scenario"],
    [[MUSEUM, "--ablate", "--expect", "difference.won>-5"], "as 0.05 or as 5%"],
    [[MUSEUM, "--ablate", "--expect", "diference.won>0"], 'Did you mean "difference.won"?'],
    [[MUSEUM, "--ablate", "--expect", "difference.ticks>0"], "only outcomes and metrics have a difference"],
    [[MUSEUM, "--ablate", "--expect", "difference.wn>0"], 'Did you mean "difference.won"?'],
  ])("%j is refused", async (args, message) => {
    expect(await warren(["stress", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("--ablate", () => {
  test("ranks Cole first in the museum", async () => {
    const { stdout } = await warren(["stress", MUSEUM, "--ablate", "--runs", 150, ...ONE_THREAD]);
    const rows = stdout.match(/^ {2}\S.*/gm);
    expect(rows).toHaveLength(9);
    expect(rows[0]).toMatch(/without Cole +won +[56]\d\.\d% .* clearly higher/);
    expect(stdout).toMatch(/Of 9 differences, \d are clear\. By chance alone, about 0.45/);
  });

  test("is the same from shards and from the library, and each row is the run that its command shows", async () => {
    const file = scratch();
    const level = file("level.yaml", readFileSync("scenarios/tutorial.yaml", "utf8").replaceAll("jailer", "Sgt. Pike"));
    const args = ["stress", level, "--set", "player=random", "--ablate", "--runs", 6, ...ONE_THREAD];
    const whole = await warrenJson([...args, "--out", file("rows.csv"), "--series", file("series.csv")]);
    const shards = [await warrenJson([...args, "--shard", "1/2"]), await warrenJson([...args, "--shard", "2/2"])];
    const input = shards.flat().map((line) => JSON.stringify(line));
    expect((await warrenJson(["merge", "-"], { input })).map(untimed)).toEqual(whole.map(untimed));
    const scenario = await loadScenario(level, { set: { player: "random" } });
    const found = [];
    for await (const summary of experiment(scenario, { runs: 6, seed: 1, ablate: true })) found.push(summary);
    expect(found.map(({ difference }) => difference)).toEqual(whole.map(({ difference }) => difference));
    const row = whole.find(({ ablated }) => ablated === 'creatures."Sgt. Pike"');
    expect(Object.values(row.lengths)[0].typical.command).toContain(`--set 'creatures."Sgt. Pike"=none'`);
    expect(readFileSync(file("rows.csv"), "utf8")).toMatch(/^run,seed,outcome,ticks,digest,ablated\n0,.*,\n/);
    expect(readFileSync(file("series.csv"), "utf8")).toMatch(/^tick,.*,max,ablated,heldMean,heldSd\n/);
  });
});
