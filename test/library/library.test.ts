import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../support/warren.js";

const library = await import(join(ROOT, "dist/src/index.js"));
const { loadScenario, start, stress, watch } = library;

test("the library exports these names, each of which is a promise", () => {
  expect(Object.keys(library).sort()).toEqual([
    ...["COMPASS", "DIRECTIONS", "NEXT_ROUND", "NEXT_TICK", "NOBODY", "NOWHERE", "STAY"],
    ...["defineBehaviour", "defineDiscipline", "defineGame", "defineInvariant", "defineMetric", "defineRole"],
    ...["env", "experiment", "loadScenario", "namesInLinks", "shuffle", "start", "stress", "watch"],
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
  await expect(stress(await loadScenario("race"))).rejects.toThrow("runs must be a whole number");
  const swept = library.experiment(await loadScenario("race"), { runs: 1, sweep: "width=5,6" });
  await expect(swept.next()).rejects.toThrow("sweep must be an object");
});

test("an option that would be ignored gets a warning, and the call goes on", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const race = await loadScenario("race", { sets: {} });
  await start(race, { sead: 1, human: undefined });
  await library.env(race, { copys: 2 });
  for await (const _ of watch(race, { engine: "table", workers: 1 })) break;
  expect(await stress(race, { runs: 1, workers: 1, engine: "tables", invariants: true })).toMatchObject({ runs: 1 });
  expect(warn.mock.calls.map(([text]) => text)).toEqual([
    'There is no option "sets". Did you mean "set"?',
    'There is no option "sead". Did you mean "seed"?',
    'There is no option "copys". Did you mean "copies"?',
    'There is no choice of engine "table". Did you mean "tables"?',
    'There is no choice of invariants "true". Choose from sampled or all.',
  ]);
});

test("`load` may be one file", async () => {
  expect(await loadScenario("tag", { load: join(ROOT, "examples/tag.ts") })).toMatchObject({ game: "tag" });
});
