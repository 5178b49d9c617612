import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { readSource } from "../../src/scenario/source.js";
import { planExperiment } from "../../src/tools/stress/plan.js";
import { jsonLines, ROOT, scratch } from "../support/warren.js";
import { PLANTED, untimed } from "./support.js";

const LIBRARY = join(ROOT, "dist/src/index.js");
const { experiment, loadScenario, stress } = await import(LIBRARY);

async function all(summaries) {
  const list = [];
  for await (const summary of summaries) list.push(untimed(summary));
  return list;
}

test("a program sweeps, streams rows, stops and resumes", async () => {
  const file = scratch();
  const race = await loadScenario("race", { set: { width: 4 } });
  const test = {
    runs: 300,
    seed: 1,
    workers: 1,
    sweep: { carrots: "1..2", order: ["fixed"] },
    metrics: "all",
    series: true,
  };
  const rows = [];
  const whole = await all(experiment(race, { ...test, onRow: (row) => rows.push(row) }));
  expect(whole.map(({ options }) => options)).toEqual([1, 2].map((carrots) => ({ carrots, order: "fixed" })));
  expect(whole[1].series[0]).toEqual({
    tick: 0,
    metric: "eliminations",
    runs: 300,
    mean: 0,
    sd: 0,
    min: 0,
    max: 0,
    heldMean: 0,
    heldSd: 0,
  });
  expect(whole[1].lengths.M.typical.command).toMatch(/watch race --seed \d+ --set width=4 --set carrots=2/);

  const files = { checkpoint: file("saved"), out: file("rows.jsonl") };
  const stop = new AbortController();
  const onProgress = (done, total) => done > total / 2 && stop.abort();
  const stopped = await all(experiment(race, { ...test, ...files, signal: stop.signal, onProgress }));
  expect(stopped.map(({ interrupted }) => interrupted)).toEqual([undefined, true]);
  expect(await all(experiment(race, { ...test, ...files }))).toEqual(whole);
  expect(jsonLines(readFileSync(files.out, "utf8"))).toEqual(rows);
  await expect(stress(race, test)).rejects.toThrow("use experiment()");
});

test("a program shrinks a broken run, and its V8 flags are left alone", () => {
  const file = scratch();
  const program = file(
    "program.mjs",
    `import { cachedDataVersionTag as flags } from "node:v8";
    import { loadScenario, stress } from ${JSON.stringify(LIBRARY)};
    const before = flags();
    const race = await loadScenario("race", { load: [${JSON.stringify(PLANTED[1])}] });
    const { shrunk } = await stress(race, { runs: 5, seed: 1, workers: 1, invariants: "all", shrink: true, onNote: console.error });
    console.log(JSON.stringify({ ...shrunk, sameFlags: flags() === before }));`,
  );
  const options = { cwd: file(), env: { ...process.env, PLANT: "corner" }, encoding: "utf8" };
  const shrunk = JSON.parse(execFileSync(process.execPath, [program], options));
  expect(shrunk).toMatchObject({ invariant: "nobody stands in the corner", sameFlags: true });
  expect(existsSync(file(shrunk.file))).toBe(true);
});

test("a sweep's plan keeps none of its worlds", async () => {
  setFlagsFromString("--expose-gc");
  const race = await readSource("race", []);
  const worlds = [];
  const resolve = async (swept) => {
    const world = await race.resolve([], swept);
    worlds.push(new WeakRef(world));
    return world;
  };
  const subject = { name: "race", game: race.game, resolve };
  const { parts } = await planExperiment([subject], { runs: 1, sweep: ["width=4..9"] }, 1);
  await nextTurn();
  runInNewContext("gc")();
  expect([parts.length, worlds.length, worlds.filter((world) => world.deref())]).toEqual([6, 6, []]);
});
