import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseExpectation } from "../../src/tools/stress/expect.js";
import { RowBuffer, rowFormat } from "../../src/tools/stress/runs/rows.js";
import { wilson } from "../../src/tools/stress/summary/statistics.js";
import { summarise } from "../../src/tools/stress/summary/summarise.js";
import { Accumulator } from "../../src/tools/stress/summary/totals.js";
import { combinations } from "../../src/tools/stress/sweep.js";
import { percent } from "../../src/tools/stress/text/figures.js";
import { ProgressBar } from "../../src/tools/stress/text/progress-bar.js";
import { summaryText } from "../../src/tools/stress/text/table.js";

const LEGEND = {
  scenario: "toy",
  game: "toy",
  watch: ["warren watch toy", " --set lives=2"],
  seed: 1,
  invariants: "sampled",
  unlocked: false,
  outcomes: ["won", "lost", "timeout"],
  tallies: [{ name: "visits", title: "Visits", byPlace: true, unusedTitle: "Never entered", labels: ["a", "b", "c"] }],
};

function sumOf(runs) {
  const sum = new Accumulator();
  for (const { run, outcome, ticks, digest = 0 } of runs) {
    sum.addRun(run, outcome, ticks, digest, 0);
    if (outcome === "violation")
      sum.addBroken({ invariant: "one key", detail: `run ${run}`, tick: ticks, count: 1, run });
    sum.addTally(ticks % 2, 1);
  }
  return sum;
}

const summaryOf = (sum) => summarise(LEGEND, { totals: sum.totals(), elapsedMs: 500 }, sum.runs);
/** Runs of 1 to 100 ticks. The first 40 are won. */
const hundred = summaryOf(
  sumOf(Array.from({ length: 100 }, (_, run) => ({ run, outcome: run < 40 ? "won" : "lost", ticks: run + 1 }))),
);

describe("a summary", () => {
  test.each([
    [612, 1000, 0.5814, 0.6417],
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [20, 20, 0.8389, 1],
  ])("gives %i of %i the Wilson interval %d to %d", (count, runs, low, high) => {
    expect(wilson(count, runs)).toEqual({
      count,
      rate: count / runs,
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  });

  test("takes percentiles by nearest rank, and names the shortest, a typical and the longest run", () => {
    expect(hundred.ticks).toEqual({ mean: 50.5, p50: 50, p95: 95, max: 100 });
    expect(hundred.lengths.lost).toMatchObject({ shortest: { run: 40 }, typical: { run: 69 }, longest: { run: 99 } });
    const { seed, command } = hundred.lengths.won.typical;
    expect(command).toBe(`warren watch toy --seed ${seed} --set lives=2`);
    expect(hundred.runsPerSecond).toBe(200);
  });

  test("lists what was counted, and what never was", () => {
    expect(hundred.tallies[0]).toMatchObject({ total: 100, used: 2, unused: { entries: [{ id: 2, label: "c" }] } });
    expect(summaryText([hundred])).toContain("Never entered: c");
  });

  test("is the same however its runs are shared out and ordered", () => {
    const run = fc.record({
      outcome: fc.constantFrom("won", "lost", "violation"),
      ticks: fc.nat(6),
      digest: fc.integer(),
      share: fc.nat(3),
    });
    const property = fc.property(fc.array(run, { minLength: 1 }), (list) => {
      const runs = list.map((one, index) => ({ ...one, run: index }));
      const parts = [3, 0, 2, 1].map((part) => sumOf(runs.filter(({ share }) => share === part).reverse()).totals());
      expect(summaryOf(Accumulator.of(JSON.parse(JSON.stringify(parts))))).toEqual(summaryOf(sumOf(runs)));
    });
    fc.assert(property, { seed: 1 });
  });

  test("has another digest when one run differs, or two change places", () => {
    const digestOf = (digests) =>
      summaryOf(sumOf(digests.map((digest, run) => ({ run, outcome: "won", ticks: 1, digest })))).digest;
    expect(
      new Set(
        [
          [1, 2, 3],
          [1, 2, 4],
          [2, 1, 3],
          [1, 2],
        ].map(digestOf),
      ).size,
    ).toBe(4);
  });

  test("never shows a rare outcome as 0% or a common one as 100%", () => {
    expect([0, 0.00003, 0.612, 0.99997, 1].map(percent)).toEqual(["0.0%", "0.003%", "61.2%", "99.997%", "100.0%"]);
  });
});

describe("an expectation", () => {
  const failures = (text) => parseExpectation(text, LEGEND.outcomes)(hundred);

  test.each(["won>=0.4", "won = 40%", "WON<.41", "won.low>0.3", "timeout==0", "ticks.p95<=95", "violations=0"])(
    "%s holds",
    (text) => expect(failures(text)).toEqual([]),
  );

  test.each([
    ["won>0.4", "Expected won>0.4, but won is 0.4 in toy."],
    ["ticks.mean<50", "Expected ticks.mean<50, but ticks.mean is 50.5 in toy."],
  ])("%s does not hold", (text, message) => expect(failures(text)).toEqual([message]));

  test.each([
    ["wonn>0.4", 'Did you mean "won"?'],
    ["won", "put it in quotes"],
    ["won>40", "0.4 or as 40%"],
    ["ticks.max<5%", "not a share"],
  ])("%s is refused", (text, message) => expect(() => failures(text)).toThrow(message));
});

describe("a sweep", () => {
  test("makes every combination, of ranges and of values that hold commas", () => {
    const all = combinations(["lives=1..2", "at=[0,0], [1,2]"], ["sight=3"]);
    expect(all.map(({ values }) => Object.values(values))).toEqual([
      [1, "[0,0]"],
      [1, "[1,2]"],
      [2, "[0,0]"],
      [2, "[1,2]"],
    ]);
    expect(all[3].swept).toEqual(["lives=2", "at=[1,2]"]);
  });

  test.each([
    ["0.1..0.5:0.1", [0.1, 0.2, 0.3, 0.4, 0.5]],
    ["100..0:50,-.5..-0.2:.25", [100, 50, 0, -0.5, -0.25]],
    ["0..0.0000002:0.0000001", [0, 1e-7, 2e-7]],
    ['.2,yard,"hall, east","7"', [0.2, "yard", "hall, east", "7"]],
  ])("reads %s", (list, expected) => {
    const all = combinations([`x=${list}`], []);
    expect(all.map(({ values }) => values.x)).toEqual(expected);
    expect(all.flatMap(({ swept }) => swept).join()).not.toMatch(/e-|\.\d*0\b/);
  });

  test.each([
    [["x=.2,0.2"], "is there twice"],
    [["x=2e-1,0.2"], "is there twice"],
    [['x=yard,"yard"'], "is there twice"],
    [["x=0.1..0.5"], "needs a step"],
    [["x=1..5:0"], "needs a step"],
    [["=1,2"], "needs name=a,b,c"],
    [["lives"], "needs name=a,b,c"],
    [["lives=1,,2"], "needs name=a,b,c"],
    [["lives=1..3,2"], "is there twice"],
    [["options.sight=1,2"], "another --sweep or --set"],
    [["a=1..200", "b=1..200"], "more than 10,000"],
    [["a=1..99999999999"], "more than 10,000"],
  ])("%s is refused", (sweeps, message) => expect(() => combinations(sweeps, ["sight=3"])).toThrow(message));
});

describe("rows", () => {
  test("hold every whole number exactly", () => {
    const rows = new RowBuffer(rowFormat("jsonl", { scenario: "é", options: { lives: 2 } }));
    const whole = fc.oneof(fc.maxSafeNat(), fc.nat(20), fc.constantFrom(1e9 - 1, 1e9, 1e9 + 5, 1e15, 2 ** 53 - 1));
    const property = fc.property(whole, whole, fc.string({ unit: "grapheme" }), (run, seed, outcome) => {
      rows.add(run, seed, outcome, 10, "0a");
      expect(JSON.parse(rows.take())).toEqual({
        run,
        seed,
        outcome,
        ticks: 10,
        digest: "0a",
        scenario: "é",
        options: { lives: 2 },
      });
    });
    fc.assert(property, { seed: 1 });
  });

  test("are never formulas in CSV", () => {
    const distinction = { scenario: "=cmd()", options: { "@room": '+a,"b"', door: -1 } };
    const rows = new RowBuffer(rowFormat("csv", distinction));
    rows.add(0, 5, "-won", 2, "0a");
    expect(rowFormat("csv", distinction).header + rows.take()).toBe(
      `run,seed,outcome,ticks,digest,scenario,'@room,door\n0,5,'-won,2,0a,'=cmd(),"'+a,""b""",-1\n`,
    );
  });
});

test.each([true, false])("the progress bar is drawn only on a terminal (%s), and is taken away", (isTTY) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const written = [];
  const bar = new ProgressBar({ isTTY, columns: 80, write: (text) => written.push(text) });
  bar.update(1000, 4000);
  vi.advanceTimersByTime(1000);
  bar.update(2000, 4000);
  bar.clear();
  expect(written).toEqual(
    isTTY ? ["\r\x1b[K[############............] 50%  2,000 of 4,000 runs, 2 s left", "\r\x1b[K"] : [],
  );
});
