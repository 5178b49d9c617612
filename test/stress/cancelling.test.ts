// Node 20 can abort if a thread is ended while it loads a module, so work is cancelled and its thread is kept.
import { afterEach, beforeEach, expect, test } from "vitest";
import { Worker } from "../../src/engine/threads/worker.js";
import { threads } from "../../src/host/threads.js";
import { readSource } from "../../src/scenario/source.js";
import { checkOnKeptThread } from "../../src/tools/check/check.js";
import { stress } from "../../src/tools/stress/stress.js";

const source = await readSource("prison");
const scenario = await source.resolve([]);

let started = [];
const note = (worker) => started.push(worker);
beforeEach(() => {
  started = [];
  process.on("worker", note);
});
afterEach(() => void process.off("worker", note));
/** By thread that the test has started: whether it still runs. */
const alive = () => started.map(({ threadId }) => threadId !== -1);

test("measurements that are cancelled, before and after their thread has started, leave it for the next", async () => {
  const options = { seed: 1, workers: 1, keepsThreads: true };
  await stress(scenario, { ...options, runs: 1e9, signal: AbortSignal.timeout(10) });
  const stop = new AbortController();
  const onProgress = (done) => done > 0 && stop.abort();
  const cut = await stress(scenario, { ...options, runs: 1e9, signal: stop.signal, onProgress });
  expect(cut.runs).toBeLessThan(1e9);
  const whole = await stress(scenario, { ...options, runs: 20 });
  expect(alive()).toEqual([true]);
  expect(whole.outcomes).toEqual((await stress(scenario, { seed: 1, workers: 1, runs: 20 })).outcomes);
});

test("so do searches", async () => {
  const search = (timeMs, signal) =>
    checkOnKeptThread(source.game, { scenario, seed: 1, load: [], timeMs, bytes: 2 ** 28 }, undefined, signal);
  for (const afterMs of [1, 20]) await expect(search(1e9, AbortSignal.timeout(afterMs))).rejects.toThrow(/aborted/);
  expect((await search(300, new AbortController().signal)).reason).toMatch(/can be won|no win found/);
  expect(alive()).toEqual([true]);
});

test("a thread that is stopped as it starts ends itself", async () => {
  const worker = new Worker(threads, "shrinker");
  const status = new Promise((resolve) => process.once("worker", (thread) => thread.once("exit", resolve)));
  await worker.stop();
  // One that is terminated has the status 1.
  expect(await status).toBe(0);
});
