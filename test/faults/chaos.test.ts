import { join } from "node:path";
import { expect, test } from "vitest";
import { runSeed } from "../../src/core/dice.js";
import { layTripwires, listenForTrips } from "../../src/plugins/audit/tripwires.js";
import { FaultPlan } from "../../src/tools/stress/faults/fault-plan.js";
import { warren, warrenJson } from "../support/warren.js";

const UNRULY = ["--load", join(import.meta.dirname, "unruly.mjs")];
const FIRST_SEED = runSeed(1, 0);

function raceWith(behaviour, ...flags) {
  return [
    "stress",
    "race",
    "--seed",
    1,
    "--workers",
    1,
    "--set",
    `runners.T.behaviour=${behaviour}`,
    ...UNRULY,
    ...flags,
  ];
}

test("runs of all three games come through faults as they were", async () => {
  const args = ["stress", "prison", "wumpus", "race", "--runs", 4, "--seed", 1, "--workers", 1];
  const [plain, chaos] = await Promise.all([warrenJson(args), warrenJson([...args, "--chaos"])]);
  expect(chaos).toHaveLength(3);
  for (const [part, { faults, runsPerSecond: _, ...summary }] of chaos.entries()) {
    expect(plain[part]).toMatchObject(summary);
    expect(plain[part].faults).toBeUndefined();
    expect(Math.min(faults.delays, faults.reorders, faults.kills)).toBeGreaterThan(0);
  }
});

test("a machine with context and `after` is not blamed, and outlives its worker", async () => {
  const args = raceWith("napper", "--runs", 3);
  const [[plain], [chaos]] = await Promise.all([warrenJson(args), warrenJson([...args, "--chaos"])]);
  expect(chaos.digest).toBe(plain.digest);
  expect(chaos.faults.kills).toBeGreaterThan(0);
});

test("a behaviour is named for calling a Math.random that it kept, though no move came of it", async () => {
  const { status, stderr } = await warren(raceWith("hoarder", "--chaos", "--runs", 1));
  expect(stderr).toContain(
    `In tick 3 of seed ${FIRST_SEED}, Tweety (hoarder) called Math.random() (at ${UNRULY[1]}:18).`,
  );
  expect(status).toBe(1);
});

test.each([
  ["Math.random()", () => Math.random()],
  ["Date.now()", () => Date.now()],
  ["new Date()", () => new Date()],
  ["Date()", () => Date()],
  ["performance.now()", () => performance.now()],
  ["process.hrtime()", () => process.hrtime()],
  ["crypto.randomUUID()", () => crypto.randomUUID()],
])("a call of %s is noticed, with its file", (source, call) => {
  layTripwires();
  const trips = [];
  listenForTrips((trip) => void trips.push(trip));
  call();
  listenForTrips(undefined);
  expect(trips).toEqual([{ source, place: expect.stringContaining(import.meta.filename) }]);
});

test("a behaviour that chooses by its thread is named by the mismatch", async () => {
  const { status, stderr } = await warren(raceWith("local", "--chaos", "--runs", 20));
  expect(stderr).toMatch(/In tick 3 of seed \d+, Tweety \(local\) made one choice undisturbed and another on threads/);
  expect(status).toBe(1);
});

test("a behaviour that hangs is named", async () => {
  const { status, stderr } = await warren(raceWith("blocker", "--chaos", "--runs", 1, "--patience", 1));
  expect(stderr).toContain(`Tweety (blocker) hung in tick 3 of seed ${FIRST_SEED}`);
  expect(status).toBe(3);
});

test.each([
  [["--no-lock"], "Choose one of them"],
  [["--set", "order=arrival"], "--chaos has nothing to check"],
])("runs that need not repeat are refused: %j", async (flags, words) => {
  const { status, stderr } = await warren(["stress", "race", "--chaos", ...flags]);
  expect(stderr).toContain(words);
  expect(status).toBe(2);
});

test("faults follow from the seed, over one to four workers and both engines", () => {
  const planned = (seed) => {
    const plan = new FaultPlan(seed, 1, 10, false);
    return { ...plan, faults: Array.from({ length: 50 }, (_, tick) => plan.next(tick + 1)) };
  };
  const plans = Array.from({ length: 40 }, (_, seed) => planned(seed));
  expect(planned(7)).toEqual(plans[7]);
  expect(plans[8].faults).not.toEqual(plans[7].faults);
  expect(new Set(plans.map(({ workers }) => workers))).toEqual(new Set([1, 2, 3, 4]));
  expect(new Set(plans.map(({ engine }) => engine))).toEqual(new Set(["actors", "tables"]));
});
