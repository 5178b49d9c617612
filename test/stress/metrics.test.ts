import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseExpectation } from "../../src/tools/stress/expect.js";
import { Moments, statisticsOf, studentT } from "../../src/tools/stress/summary/moments.js";
import { MomentsByTick } from "../../src/tools/stress/summary/moments-by-tick.js";
import { margin } from "../../src/tools/stress/text/figures.js";
import { jsonLines, ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { untimed } from "./support.js";

const { loadScenario, start } = await import(join(ROOT, "dist/src/index.js"));

const table = (path) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));

function stored(values) {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return moments.stored();
}

describe("real values", () => {
  test("sum up alike however they are shared out and ordered", () => {
    const value = fc.oneof(fc.double(), fc.double({ min: -9, max: 9 }), fc.integer(), fc.nat(9));
    const property = fc.property(fc.array(fc.tuple(value, fc.nat(2))), (list) => {
      const merged = new Moments();
      for (const part of [2, 0, 1]) {
        const own = list.filter(([, share]) => share === part).map(([value]) => value);
        merged.merge(JSON.parse(JSON.stringify(stored(own.reverse()))));
      }
      expect(merged.stored()).toEqual(stored(list.map(([value]) => value)));
    });
    fc.assert(property, { seed: 1 });
  });

  test("are as exact in a long series, in whatever parts it is gathered", () => {
    const near = fc.double({ min: -9, max: 9 });
    const value = fc.oneof(fc.double(), near, near.map(Math.sin), fc.double({ min: 1e-150, max: 1e150 }), fc.integer());
    const ticks = [0, 4095, 4096, 9000];
    const property = fc.property(
      fc.array(fc.tuple(value, fc.constantFrom(...ticks), fc.nat(2)), { size: "+1" }),
      (list) => {
        const merged = new MomentsByTick();
        for (const part of [2, 0, 1]) {
          const own = new MomentsByTick();
          for (const [value, tick, share] of list) if (share === part) own.add(tick, value);
          merged.merge(structuredClone(own.packed()));
        }
        for (const tick of ticks) {
          const expected = stored(list.filter(([, at]) => at === tick).map(([value]) => value));
          const exact = ([runs, scale, sum, squares, min, max]) => {
            const finer = BigInt(1088 - scale);
            return [runs, BigInt(sum) << finer, BigInt(squares) << (2n * finer), min, max];
          };
          expect(exact(merged.at(tick) ?? stored([]))).toEqual(exact(expected));
        }
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test.each([
    [[2, 4, 4, 4, 5, 5, 7, 9], { mean: 5, sd: Math.sqrt(32 / 7), low: expect.closeTo(3.2125, 4), min: 2, max: 9 }],
    [Array(10).fill(0.1), { mean: 0.1, sd: 0, low: 0.1, high: 0.1 }],
    [[1e18, 0.75, -1e18], { mean: 0.25 }],
    [[1e9 + 0.5, 1e9 + 1.5, 1e9 + 2.5], { mean: 1e9 + 1.5, sd: 1 }],
    [[2 ** 700, 3 * 2 ** 700, 2 ** 701], { mean: 2 ** 701, sd: 2 ** 700 }],
    [[-3, Number.NaN, Number.POSITIVE_INFINITY], { mean: -3, sd: 0, low: -3, high: -3 }],
    [Array(20_000).fill(2 ** 20 - 1), { mean: 2 ** 20 - 1, sd: 0 }],
  ])("lose nothing to rounding (%#)", (values, statistics) => {
    expect(statisticsOf(stored(values))).toMatchObject(statistics);
  });

  test("claim no interval from one value, or from values that happen to agree", () => {
    const [one, two] = [[3], [3, 3]].map((values) => statisticsOf(stored(values)));
    const [byChance, alike] = [false, true].map((alike) => ({ alike, outcomes: {} }));
    expect([margin(one, byChance), margin(two, byChance), margin(two, alike)]).toEqual(["±?", "±?", "±0"]);
  });

  test("have the interval of Student's t", () => {
    const published = { 1: 12.706, 7: 2.365, 8: 2.306, 30: 2.042, 1000: 1.962 };
    expect([2.5, 7.5].map(studentT)).toEqual([expect.closeTo(3.575, 1), expect.closeTo(2.333, 3)]);
    for (const [degrees, t] of Object.entries(published)) expect(studentT(Number(degrees))).toBeCloseTo(t, 3);
  });
});

test("a summary, the rows and the series agree with the runs played one by one", async () => {
  const file = scratch();
  const files = ["--out", file("rows.csv"), "--metrics", "RoomsSeen,catches", "--series", file("series.csv")];
  const [{ metrics }] = await warrenJson(["stress", "prison", "--seed", 1, "--runs", 3, "--workers", 1, ...files]);
  const [header, ...rows] = table(file("rows.csv"));
  expect(header.join()).toBe("run,seed,outcome,ticks,digest,roomsSeen,catches");
  const courses = [];
  for (const [, seed, , , , roomsSeen] of rows) {
    const run = await start(await loadScenario("prison"), { seed: Number(seed) });
    const course = [run.report.metrics.roomsSeen];
    while (run.report.outcome === null) course.push((await run.step()).metrics.roomsSeen);
    expect(course.at(-1)).toBe(Number(roomsSeen));
    courses.push(course);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(metrics.roomsSeen.mean).toBe(mean(courses.map((course) => course.at(-1))));
  const [columns, ...series] = table(file("series.csv"));
  expect(columns.join()).toBe("tick,metric,runs,mean,sd,min,max,heldMean,heldSd");
  const expected = Array.from({ length: Math.max(...courses.map(({ length }) => length)) }, (_, tick) => {
    const values = courses.flatMap((course) => course[tick] ?? []);
    return [tick, values.length, mean(values), Math.min(...values), Math.max(...values)].join();
  });
  const seen = series.filter(([, metric]) => metric === "roomsSeen");
  expect(seen.map(([tick, , runs, mean, , min, max]) => [tick, runs, mean, min, max].join())).toEqual(expected);
  const held = seen.map((_, tick) => statisticsOf(stored(courses.map((course) => course[tick] ?? course.at(-1)))));
  expect(seen.map((row) => row.slice(-2).map(Number))).toEqual(held.map(({ mean, sd }) => [mean, sd]));
  expect(held.at(-1).mean).toBe(metrics.roomsSeen.mean);

  await warren(["watch", "prison", "--seed", rows[0][1], "--workers", 1, "--quiet", "--series", file("one.csv")]);
  const watched = table(file("one.csv")).filter(([, metric]) => metric === "roomsSeen");
  expect(watched.map(String)).toEqual(
    courses[0].map((value, tick) => `${tick},roomsSeen,1,${value},0,${value},${value},${value},0`),
  );
});

test("metrics and series are the same from shards, from threads and under chaos", async () => {
  const file = scratch();
  const play = async (name, ...flags) => {
    const args = ["stress", "wumpus", "--seed", 1, "--runs", 2, "--workers", 1, "--series", file(`${name}.csv`)];
    return (await warrenJson([...args, ...flags]))[0];
  };
  const whole = await play("whole");
  const shards = [await play("1", "--shard", "1/2"), await play("2", "--shard", "2/2")].map((line) =>
    JSON.stringify(line),
  );
  const [merged] = await warrenJson(["merge", "-", "--series", file("merged.csv")], { input: shards });
  expect(untimed(merged)).toEqual(untimed(whole));
  expect((await play("chaos", "--chaos")).metrics).toEqual(whole.metrics);
  for (const name of ["merged", "chaos"]) expect(table(file(`${name}.csv`))).toEqual(table(file("whole.csv")));
  const input = shards.map((line) => line.replace('"series":true', '"series":false'));
  expect((await warren(["merge", "-", "--series", file("no.csv")], { input })).stderr).toContain(
    "were run with --series",
  );
});

test("a long series of real values is the same on any threads, and from a checkpoint", async () => {
  const file = scratch();
  const game = file(
    "walk.mjs",
    `import { defineGame } from "warren-sim";
    export default defineGame({
      name: "walk",
      open: (_, columns) => ({ x: columns.real("x", 1) }),
      cast: () => ({ outcomes: ["stopped"] }),
      resolve({ x }, { dice, number }) {
        x[0] += dice.real() / 3;
        if (number > 10_000 && dice.below(200) === 0) return "stopped";
      },
      metrics: { x: ({ x }) => x[0] },
    });`,
  );
  const args = ["stress", "walk", "--load", game, "--set", "maxTicks=20000", "--seed", 1, "--runs", 5];
  const play = async (name, ...flags) => {
    const [{ metrics }] = await warrenJson([...args, "--series", file(name), ...flags]);
    const rows = table(file(name));
    expect(rows.at(-1).slice(-2).map(Number)).toEqual([metrics.x.mean, metrics.x.sd]);
    return rows.join("\n");
  };
  const saved = ["--checkpoint", file("saved")];
  const one = await play("one.csv", "--workers", 1, ...saved);
  const others = [await play("two.csv", "--workers", 2), await play("again.csv", ...saved)];
  expect(others.map((other) => other === one)).toEqual([true, true]);
});

test("a series that Warren 0.2 began is merged with its held cells empty, and without the newer tallies", async () => {
  const file = scratch();
  const args = ["stress", "tutorial", "--set", "player=random", "--set", "maxTicks=12", "--seed", 1, "--runs", 8];
  const [whole] = await warrenJson([...args, "--workers", 1, "--series", file("whole.csv")]);
  const stored = (version, index) => `test/fixtures/stress/series-${version}-${index}-of-2.json`;
  const merge = (name, ...files) => warrenJson(["merge", ...files, "--series", file(name)]);
  const [mixed] = await merge("mixed.csv", stored("v1", 1), stored("held", 2));
  const [header, ...rows] = table(file("whole.csv"));
  expect(table(file("mixed.csv"))).toEqual([header, ...rows.map((row) => [...row.slice(0, -2), "", ""])]);
  expect(mixed.tallies).toEqual(whole.tallies.slice(0, -2));
  await merge("held.csv", stored("held", 1), stored("held", 2));
  expect(table(file("held.csv"))).toEqual([header, ...rows]);
});

test("a sweep has a column for each metric, which --expect reads", async () => {
  const file = scratch();
  const args = ["stress", "race", "--seed", 1, "--runs", 50, "--workers", 1, "--sweep", "width=3..7:4"];
  const files = ["--out", file("rows.jsonl"), "--metrics", "eliminations", "--series", file("series.csv")];
  const claims = ["--expect", "eliminations.min>-1", "--expect", "eliminations.low>3"];
  const { status, stdout, stderr } = await warren([...args, ...files, ...claims]);
  expect(stdout).toMatch(/^width .* eliminations\.mean.*\n3 .* [\d.]+ ±[\d.]+/m);
  expect([status, stderr.match(/Expected [^,]+/g)]).toEqual([1, Array(2).fill("Expected eliminations.low>3")]);
  expect(jsonLines(readFileSync(file("rows.jsonl"), "utf8"))[50]).toMatchObject({
    options: { width: 7 },
    metrics: { eliminations: expect.any(Number) },
  });
  expect(table(file("series.csv")).slice(0, 2).map(String)).toEqual([
    "tick,metric,runs,mean,sd,min,max,width,heldMean,heldSd",
    "0,eliminations,50,0,0,0,0,3,0,0",
  ]);
});

test("a claim tells a metric from an outcome of the same name", () => {
  const summary = { scenario: "mine", outcomes: { won: { low: 0.5 } }, metrics: { won: { mean: 9, low: 7 } } };
  const check = (claim) => parseExpectation(claim, ["won"], ["won"])(summary);
  expect(["won.low=0.5", "metrics.won.low=7"].flatMap(check)).toEqual([]);
  expect(() => check("won.mean=9")).toThrow("There is no");
});

test("a metric from --load may be real, true or false, or without a value, but nothing else", async () => {
  const file = scratch();
  const metrics = file(
    "metrics.mjs",
    `import { defineMetric } from "warren-sim";
    const metric = (name, read) => defineMetric({ game: "race", name, read });
    export default [
      metric("width", ({ mountain }) => mountain[0] / 7),
      metric("west", ({ mountain }) => mountain[0] === 0),
      metric("east", ({ mountain }) => (process.env.TYPO ? mountain.x : mountain[0] || NaN)),
    ];`,
  );
  const args = ["stress", "race", "--seed", 1, "--runs", 300, "--load", metrics, "--sweep", "width=5"];
  const [summary] = await warrenJson([...args, "--workers", 2, "--out", file("rows.csv"), "--metrics", "width,east"]);
  const [header, ...rows] = table(file("rows.csv"));
  expect(header.slice(5)).toEqual(["width", "metrics.width", "east"]);
  const statistics = statisticsOf(stored(rows.map((row) => Number(row[6]))));
  expect(summary.metrics.width).toEqual(statistics);
  const blank = rows.filter((row) => row[7] === "").length;
  expect(summary.metrics).toMatchObject({ west: { mean: blank / 300, max: 1 }, east: { runs: 300 - blank, min: 1 } });
  expect(await warren([...args, "--workers", 1], { env: { TYPO: "1" } })).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/The metric "east" failed in tick \d+ of seed \d+: it gave undefined/),
  });
});

test.each([
  [["--metrics", "eliminatons"], 'Did you mean "eliminations"?'],
  [["--expect", "eliminations>1"], 'Did you mean "eliminations.mean"?'],
  [["wumpus", "--expect", "carried.mean>1"], '"carried.mean>1", in wumpus: There is no'],
  [["--series", "series.txt"], "ends in .csv"],
])("%s is refused", async (flags, message) => {
  expect(await warren(["stress", "race", ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
