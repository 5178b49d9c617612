import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/warren.js";

const library = await import(join(ROOT, "dist/src/index.js"));
const { loadScenario, start, stress, watch } = library;

test("the library exports these names, each of which is a promise", () => {
  expect(Object.keys(library).sort()).toEqual([
    ...["DIRECTIONS", "NEXT_ROUND", "NEXT_TICK", "NOBODY", "NOWHERE", "STAY"],
    ...["defineBehaviour", "defineDiscipline", "defineGame", "defineInvariant", "defineMetric", "defineRole"],
    ...["env", "experiment", "loadScenario", "shuffle", "start", "stress", "watch"],
  ]);
});

test("stepping, watching and stressing play the same run", async () => {
  const race = await loadScenario("race", { set: { width: 6 } });
  expect(race).toMatchObject({ name: "race", game: "race", options: { width: 6, height: 5 } });
  const { lengths } = await stress(race, { runs: 50, seed: 1, workers: 1 });
  const { seed, ticks, command } = lengths.M.longest;
  expect(command).toBe(`warren watch race --seed ${seed} --set width=6`);
  const run = await start(race, { seed });
  const stepped = [run.report];
  while (run.report.outcome === null) stepped.push(await run.step());
  expect(run.report).toMatchObject({ outcome: "M", tick: ticks });
  const watched = [];
  for await (const report of watch(race, { seed, workers: 1 })) watched.push(report);
  expect(watched).toEqual(stepped);
  await expect(run.step()).rejects.toThrow("The run has ended: M.");
});

test("a stress test runs from source too", async () => {
  const fromSource = await import("../../src/index.js");
  const play = async ({ loadScenario, stress }) =>
    (await stress(await loadScenario("race"), { runs: 1, seed: 1 })).digest;
  expect(await play(fromSource)).toBe(await play(library));
});

test("a human's commands are answered, and half of one is refused", async () => {
  const run = await start(await loadScenario("wumpus-course"), { human: true });
  await run.send("r 1 2 16 17 19 20 -1");
  expect(await run.send("s")).toMatchObject({ ok: false });
  expect(await run.send("s 1 2")).toMatchObject({ ok: true, tick: 1, outcome: "won", assisted: true });
});

test("bad arguments are refused by name", async () => {
  await expect(loadScenario("race", { set: { widht: 6 } })).rejects.toThrow('Did you mean "width"');
  await expect(start(await loadScenario("race", { set: { order: "arrival" } }))).rejects.toThrow("Use `watch`");
  await expect(start("race")).rejects.toThrow("loadScenario");
  await expect(start(await loadScenario("race"), { seed: 1.5 })).rejects.toThrow("seed must be a whole number");
});
