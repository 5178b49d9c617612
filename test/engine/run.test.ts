import { expect, test } from "vitest";
import { History } from "../../src/engine/history/history.js";
import { localRun } from "../../src/engine/local-run.js";
import { Barrier } from "../../src/engine/threads/barrier.js";
import { nodeHost } from "../../src/host/node.js";
import { Match } from "../../src/match/match.js";
import { readSource } from "../../src/scenario/source.js";
import { scratch } from "../support/files.js";

async function runOf(name, sets = [], change = (game) => game) {
  const { game, resolve } = await readSource(name);
  return localRun(change(game), await resolve(sets));
}

const ENDLESS = "3 2 0 2\n0 -1 0\n1 2 1\n0 0 0\n1 2 0\n1 1\n0\n";

test("any number of creatures can be steered from outside, for one tick", async () => {
  const run = await runOf("race", ["width=30", "height=30"]);
  run.start(1);
  const before = [...run.world.at];
  run.steer(1, 0);
  run.steer(2, 0);
  run.step();
  expect(before.map((square, runner) => square === run.world.at[runner])).toEqual([false, true, true, false]);
  run.step();
  expect(before.slice(1, 3).filter((square, i) => square === run.world.at[i + 1])).toEqual([]);
});

test("a tick that has to wait for its intents comes out as one that does not", async () => {
  const [prompt, slow] = [await runOf("wumpus"), await runOf("wumpus")];
  for (const run of [prompt, slow]) run.start(3);
  while (prompt.outcome === null) {
    expect(prompt.step()).toBeUndefined();
    await slow.playTick({ decide: async () => slow.source.decide() });
  }
  expect([slow.tick, slow.log.digest()]).toEqual([prompt.tick, prompt.log.digest()]);
});

test("a world with no player can be watched, and not played", async () => {
  const run = await runOf("race", [], (game) => ({
    ...game,
    cast: (setup) => ({ ...game.cast(setup), player: undefined }),
  }));
  const match = new Match(nodeHost, run, { seed: 1, seats: [{}] });
  await match.open();
  expect(match.seats[0].reporter.take()).toMatchObject([{ tick: 0, view: null }]);
  expect(await match.request(0, { type: "fork" })).toContain("There is no player in race");
});

test.each([
  [() => undefined, "undefined"],
  [() => null, "null"],
  [() => "7", "a value of type string"],
])("a metric that gives no number fails a watched run, as it does a stress test", async (odd, gave) => {
  const run = await runOf("race", [], (game) => ({ ...game, metrics: { yes: () => true, odd } }));
  await expect(new Match(nodeHost, run, { seed: 1, seats: [{}] }).open()).rejects.toThrow(
    `The metric "odd" failed in tick 0 of seed 1: it gave ${gave}, and not a number.`,
  );
});

test("the log of a long run stops growing, and can still take it back to any tick", async () => {
  const run = await runOf(scratch()("endless.txt", ENDLESS), ["guards=patrol", "maxTicks=100000"]);
  const history = new History(run);
  history.start(1);
  const digests = [];
  const kept = [];
  for (let tick = 1; tick <= 14_000; tick++) {
    digests[tick] = (await history.play()).digest;
    if (tick % 2000 === 0) kept.push(history.steps.size);
  }
  expect(kept.at(-1)).toBe(kept.at(-2));
  for (const tick of [13_001, 7, 14_000]) {
    await history.goTo(tick);
    expect(run.log.digest()).toBe(digests[tick]);
  }
});

test("the barrier opens when all have arrived, and a worker that waits in vain goes back to its messages", () => {
  const barrier = Barrier.forWorkers(2);
  barrier.expect(2);
  expect([barrier.release(0), barrier.release(1)]).toEqual([false, false]);
  expect(barrier.arrive(0)).toBe(false);
  expect(barrier.waitForAll(1)).toBe(false);
  barrier.arrive(1);
  expect(barrier.waitForAll(1)).toBe(true);
  expect(barrier.release(0)).toBe(false);
});
