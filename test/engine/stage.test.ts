import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { CoordinatorService } from "../../src/engine/session/coordinator-service.js";
import { LiveStage } from "../../src/engine/session/live-stage.js";
import { withDefaults } from "../../src/engine/session/plan.js";
import { Worker } from "../../src/engine/threads/worker.js";
import { threads } from "../../src/host/threads.js";
import { readSource } from "../../src/scenario/source.js";
import { scratch } from "../support/warren.js";

vi.mock("../../src/host/package-files.js", () => import("./built-files.js"));

const BOUNDS = { maxPlaces: 100 };

async function stageOf(name, settings) {
  const { game, resolve } = await readSource(name);
  const address = { game: game.name, load: [] };
  const plan = withDefaults(game, { scenario: await resolve(), address, seed: 3, workers: 1, ...settings });
  const coordinator = new Worker(threads, "coordinator");
  const stage = await LiveStage.open(coordinator, game, plan, { speed: 1, startsPaused: true });
  onTestFinished(() => {
    stage.stop();
    return coordinator.stop();
  });
  const reports = [];
  stage.listen({ report: (report) => void reports.push(report) });
  await stage.begin();
  return { stage, reports };
}

test("scrubbing shows each tick as it was, on either side of a checkpoint, and keeps the future", async () => {
  const { stage } = await stageOf("prison", { mode: "watch" });
  const frames = [stage.frame(BOUNDS)];
  for (let tick = 1; tick <= 40; tick++) {
    await stage.step();
    frames.push(stage.frame(BOUNDS));
  }
  for (const tick of [33, 32, 5, 0, 40]) {
    await stage.seek(tick);
    expect(stage.frame(BOUNDS)).toEqual(frames[tick]);
    expect(stage.status()).toMatchObject({ tick, lastTick: 40 });
  }
});

test("a player's stage keeps its secrets, shows the move of a tick with several rounds, and writes no file", async () => {
  const { stage, reports } = await stageOf("wumpus", { mode: "play", remote: true });
  await stage.submit("r 1 13 16 17 19 20 12");
  await stage.submit("m 2");
  expect(stage.frame(BOUNDS).creatures).toMatchObject([{ behaviour: "human", intent: "m 2" }]);
  await expect(stage.recording()).rejects.toThrow("give the game away");
  const file = scratch()("saved");
  await stage.submit(`save ${file}`);
  expect([reports.at(-1).ok, existsSync(file)]).toEqual([false, false]);
});

/** A page's stage of the race, on this thread alone. */
async function pageStage(mode, change = (game) => game) {
  const { game, resolve } = await readSource("race");
  const service = new CoordinatorService({}, async () => change(game));
  const address = { game: game.name, load: [] };
  const plan = withDefaults(game, { address, scenario: await resolve(), mode, seed: 3, remote: true });
  const stage = await LiveStage.open({ call: (invoke) => invoke(service) }, game, plan);
  onTestFinished(() => stage.stop());
  await stage.begin();
  return stage;
}

test("a broken invariant is told with the seed of the game that was dealt last", async () => {
  const stage = await pageStage("play", (game) => ({ ...game, invariants: [{ name: "never", check: () => "it" }] }));
  expect(stage.status().broken).toContain("of seed 3.");
  await stage.deal({ seed: 8, mode: "play" });
  expect(stage.status().broken).toContain("of seed 8.");
});

test("to play a seed that was watched before is to be assisted", async () => {
  const stage = await pageStage("watch");
  await stage.deal({ seed: 8, mode: "play" });
  expect(stage.status()).toMatchObject({ assisted: false, cannotRecord: expect.stringContaining("give the game") });
  await stage.deal({ seed: 3, mode: "play" });
  expect(stage.status()).toMatchObject({ assisted: true, cannotRecord: undefined });
});
