import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { ReadWriteLock } from "../../src/engine/threads/lock.js";
import { Worker } from "../../src/engine/threads/worker.js";
import { threads } from "../../src/host/threads.js";
import { RemoteMatch, throughThread } from "../../src/match/remote.js";
import { relay } from "./toys/relay.js";

vi.mock("../../src/host/package-files.js", () => import("./built-files.js"));

/** Watches a run whose every tick paints a long column with one number, and counts the frames that show two. */
async function tornFrames({ locked, ticks }) {
  const options = { ticks, stripe: 200_000, fault: "none", echo: "echo" };
  const plan = {
    seed: 1,
    seats: [{}],
    speed: "max",
    quiet: true,
    engine: "tables",
    workers: 1,
    address: { game: "relay", load: [join(import.meta.dirname, "toys/relay.ts")] },
    scenario: { game: "relay", name: "relay", description: "", options: { maxTicks: 1e9 }, setup: options },
  };
  const coordinator = new Worker(threads, "coordinator");
  onTestFinished(() => coordinator.stop());
  const transport = async (...call) => {
    const answer = await throughThread(coordinator, relay)(...call);
    // To take the lock out, the viewer is given one that the coordinator has never heard of.
    if (!locked && answer?.threads) answer.threads.lock = ReadWriteLock.forReaders(1).words;
    return answer;
  };
  const [seat] = (await new RemoteMatch(transport, relay, plan).open()).seats;
  await seat.match.begin();
  const seen = new Set();
  while (seat.status.outcome === null) {
    const { status } = seat.frames.frame({ maxPlaces: 1 }).scene;
    if (status.length > 1) return { torn: true, frames: seen.size };
    seen.add(status[0]);
    await breathe();
  }
  return { torn: false, frames: seen.size };
}

test("a viewer never sees a torn frame", async () => {
  const { torn, frames } = await tornFrames({ locked: true, ticks: 400 });
  expect(torn).toBe(false);
  expect(frames).toBeGreaterThan(5);
});

test("with the lock taken out, the same viewer does", async () => {
  expect((await tornFrames({ locked: false, ticks: 100_000 })).torn).toBe(true);
});

test("readers share the lock, and wait while the writer has it", () => {
  const lock = ReadWriteLock.forReaders(2);
  expect([lock.tryRead(0, 0), lock.tryRead(1, 0)]).toEqual([true, true]);
  lock.releaseRead(0);
  lock.releaseRead(1);
  lock.acquireWrite();
  expect(lock.tryRead(0, 0)).toBe(false);
  lock.releaseWrite();
  expect(lock.tryRead(0, 0)).toBe(true);
});
