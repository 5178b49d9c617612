import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { localRun } from "../../src/engine/local-run.js";
import { Worker } from "../../src/engine/threads/worker.js";
import { threads } from "../../src/host/threads.js";
import { withDefaults } from "../../src/match/plan.js";
import { RemoteMatch, throughThread } from "../../src/match/remote.js";
import { matchService } from "../../src/match/transport.js";
import { readSource } from "../../src/scenario/source.js";
import { scratch } from "../support/files.js";

vi.mock("../../src/host/package-files.js", () => import("../engine/built-files.js"));

const BOUNDS = { maxPlaces: 100 };

async function begun(name, settings, transportFor) {
  const { game, resolve } = await readSource(name);
  const address = { game: game.name, load: [] };
  const given = { scenario: await resolve(), address, seed: 3, workers: 1, startsPaused: true, ...settings };
  const match = await new RemoteMatch(transportFor(game), game, withDefaults(game, given)).open();
  const reports = match.seats.map(() => []);
  for (const seat of match.seats) seat.listen({ report: (report) => void reports[seat.id].push(report) });
  await match.begin();
  return { match, seat: match.seats[0], reports };
}

function onThreads(game) {
  const coordinator = new Worker(threads, "coordinator");
  onTestFinished(() => coordinator.stop());
  return throughThread(coordinator, game);
}

/** As in an exported page. */
function onThisThread(game) {
  const service = matchService({}, async ({ scenario }) => localRun(game, scenario));
  onTestFinished(() => service.match.close());
  return (call) => call(service);
}

test("a view that draws while another's request is on its way is told to draw again", async () => {
  const { seat } = await begun("prison", { seats: [{}] }, onThisThread);
  let drawn = seat.frames.frame(BOUNDS);
  seat.listen({ change: () => (drawn = seat.frames.frame(BOUNDS)) });
  await seat.request({ type: "step" });
  expect(drawn.tick).toBe(1);
});

test("scrubbing shows each tick as it was, on either side of a checkpoint, and keeps the future", async () => {
  const { seat } = await begun("prison", { seats: [{}] }, onThreads);
  const frames = [seat.frames.frame(BOUNDS)];
  for (let tick = 1; tick <= 40; tick++) {
    await seat.request({ type: "step" });
    frames.push(seat.frames.frame(BOUNDS));
  }
  for (const tick of [33, 32, 5, 0, 40]) {
    await seat.request({ type: "seek", tick });
    expect(seat.frames.frame(BOUNDS)).toEqual(frames[tick]);
    expect(seat.status).toMatchObject({ tick, lastTick: 40 });
  }
});

test("a player's seat keeps its secrets, shows the move of a tick with several rounds, and writes no file", async () => {
  const { seat, reports } = await begun("wumpus", { seats: [{ creature: 0, keepsStory: true }] }, onThreads);
  await seat.submit("r 1 13 16 17 19 20 12");
  await seat.submit("m 2");
  expect(seat.frames.frame(BOUNDS).creatures).toMatchObject([{ behaviour: "human", intent: "m 2" }]);
  await expect(seat.recording()).rejects.toThrow("give the game away");
  const file = scratch()("saved");
  await seat.submit(`save ${file}`);
  expect([reports[0].at(-1).ok, existsSync(file)]).toEqual([false, false]);
});

test("a broken invariant is told with the seed of the latest game", async () => {
  const broken = (game) => onThisThread({ ...game, invariants: [{ name: "never", check: () => "it" }] });
  const { match, seat } = await begun("race", { seats: [{ creature: 0, keepsStory: true }] }, broken);
  expect(seat.broken).toContain("of seed 3.");
  await match.newGame({ seed: 8, mode: "play" });
  expect(seat.broken).toContain("of seed 8.");
});

test("to play a seed that was watched before is to be assisted", async () => {
  const { match, seat } = await begun("race", { seats: [{}] }, onThisThread);
  await match.newGame({ seed: 8, mode: "play" });
  expect(seat.status).toMatchObject({ assisted: false, cannotRecord: expect.stringContaining("give the game") });
  await match.newGame({ seed: 3, mode: "play" });
  expect(seat.status).toMatchObject({ assisted: true, cannotRecord: undefined });
});

test("a tick waits for every seat's move, and then each seat is told of it", async () => {
  const { match, reports } = await begun("race", { seats: [{ creature: 0 }, { creature: 2 }] }, onThisThread);
  await match.seats[0].submit("wait");
  expect(match.seats.map(({ status }) => [status.tick, status.queued])).toEqual([
    [0, ["wait"]],
    [0, []],
  ]);
  await match.seats[1].submit("wait");
  for (const own of reports) expect(own).toMatchObject([{ tick: 0 }, { tick: 1, command: "wait" }]);
});

test("a view draws messages and has creatures' histories, after going back too, and a player's view has neither", async () => {
  const { seat } = await begun("manhunt", { seed: 1, seats: [{ detail: "prose" }] }, onThreads);
  for (let tick = 0; tick < 8; tick++) await seat.request({ type: "step" });
  expect(seat.frames.frame(BOUNDS).scene.tokens[1]).toMatchObject({ name: "Briggs", plight: "sent home" });
  await seat.request({ type: "seek", tick: 4 });
  expect(seat.frames.frame(BOUNDS).scene.signals[0]).toMatchObject({ word: "alarm", place: 7, towards: { length: 3 } });
  expect(seat.frames.historyOf(2, 4).map(({ since, to }) => [since, to])).toEqual([
    [1, "watching.patrolling"],
    [4, "hunting.chasing"],
  ]);

  const { seat: player } = await begun("manhunt", { seats: [{ creature: 0, detail: "prose" }] }, onThreads);
  await player.submit("go cloister");
  await player.submit("go cell");
  expect(player.frames.frame(BOUNDS).scene.signals).toEqual([{ word: "alarm", link: 7, towards: [] }]);
  expect(player.frames.historyOf(1, 2)).toEqual([]);
});
