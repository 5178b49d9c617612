import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DISCIPLINES, findDiscipline } from "../../src/engine/disciplines/disciplines.js";
import { openTick } from "../../src/engine/disciplines/interleaving.js";
import { NO_DEADLOCK, NO_MOVE_OUT_OF_TURN } from "../../src/engine/disciplines/moves.js";
import { localRun, startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { explore } from "../../src/tools/explore/explore.js";
import { PTHREADS } from "../../src/tools/explore/pthreads.js";
import { TARGET_ONLY } from "../../src/tools/explore/puzzles.js";
import { distinctSchedules } from "../../src/tools/explore/schedules.js";
import { scenarioOf } from "../race/board.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const named = (name) => findDiscipline(game, name);
const race = (runners, options = {}) => scenarioOf({ runners: [...runners].map((name) => ({ name })) }, options);
const search = (run, discipline) =>
  explore(run, discipline, { seed: 1, ticks: 2 }, { bytes: 2 ** 28, allows: () => true });

test.each([
  ["B", "safe safe safe"],
  ["BD", "safe safe safe"],
  ["BDT", "safe corrupt deadlock"],
  ["BDTAE", "safe corrupt deadlock"],
])("with the runners %s, turns, turns-if and turns-one are %s", async (runners, verdicts) => {
  const run = localRun(game, await race(runners));
  expect(["turns", "turns-if", "turns-one"].map((name) => search(run, named(name)).verdict).join(" ")).toBe(verdicts);
});

test("the turn passes over a runner who was out when the tick began", async () => {
  const run = startedRun(game, await race("BDT"), 1);
  run.world.board[run.world.at[1]] = 0;
  run.world.at[1] = -1;
  const threads = openTick(run, named("turns-one"));
  const faults = Array.from(
    distinctSchedules(threads, () => {}),
    () => [threads.table.unfinished(), threads.table.turn],
  );
  expect(faults).toEqual([[[], -1]]);
});

test("only the sleeper that a wake-one picks decides whether the wake-up is lost", async () => {
  const run = localRun(game, await race("BDT"));
  const faultAfter = (sleeper) => {
    run.start(1);
    const threads = openTick(run, named("turns-one"));
    for (const thread of [1, 1, 2, 2]) threads.take(thread);
    while (threads.table.canRun(0)) threads.take(0);
    expect(threads.table.runnable()).toEqual([1, 2]);
    for (let thread = sleeper; thread !== undefined; [thread] = threads.table.runnable()) threads.take(thread);
    threads.conclude();
    return run.fault?.invariant;
  };
  expect([1, 2].map(faultAfter)).toEqual([undefined, NO_DEADLOCK]);
});

test("a discipline of one's own may wake just the next runner, and is caught if it wakes nobody or keeps a lock", async () => {
  const run = localRun(game, await race("BDTM"));
  const own = (wake, outer = []) => ({
    name: "own",
    steps: ({ turn }) => [
      ...outer.map((lock) => ({ lock })),
      { lock: "board" },
      { wait: `runner ${turn}`, under: "board" },
      "check",
      "apply",
      "pass",
      { wakeOne: `runner ${turn + wake}` },
      { unlock: "board" },
      ...outer.map((unlock) => ({ unlock })),
    ],
  });
  expect([own(1), own(0)].map((discipline) => search(run, discipline).verdict)).toEqual(["safe", "deadlock"]);
  const { detail } = search(run, own(1, ["gate"])).failure.violation;
  expect(detail).toMatch(/B waits for gate, which (\w) holds.*\1 holds gate and sleeps/);
});

test("threads that share only the turn are interleaved", async () => {
  const runners = [..."BD"].map((name, x) => ({ name, at: [4 * x, 0], moves: ["s"] }));
  const run = localRun(game, await scenarioOf({ runners, pieces: { mountain: [2, 4] } }));
  const { failure } = search(run, { name: "hasty", steps: () => ["check", "apply", "pass"] });
  expect(failure.violation).toMatchObject({ tick: 1, invariant: NO_MOVE_OUT_OF_TURN });
});

test.each([
  ["turns-if", "moved out of turn: it is D's turn"],
  ["turns-one", "sleeps though it is its turn, and nobody is left to wake it"],
])("a schedule that breaks %s is recorded in version 3, and replays", async (locking, words) => {
  const file = scratch()("schedule.jsonl");
  const { status, stdout } = await warren(["explore", "crossing", "--locking", locking, "--seed", 1, "--record", file]);
  expect([status, stdout]).toEqual([1, expect.stringContaining(words)]);
  expect(stdout).not.toContain("no lock could have prevented");
  expect(JSON.parse(readFileSync(file, "utf8").split("\n")[0]).version).toBe(3);
  expect(await warren(["replay", file])).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
});

test("a stored lost wake-up replays, and is resumed as it was", async () => {
  const fixture = join(ROOT, "test/fixtures/recordings/turns-v3.jsonl");
  const copy = scratch()("copy.jsonl");
  const lost = { status: 1, stderr: expect.stringContaining("sleeps though it is its turn") };
  expect(await warren(["replay", fixture])).toMatchObject(lost);
  expect(await warren(["watch", "--resume", fixture, "--record", copy, "--quiet"])).toMatchObject(lost);
  expect(readFileSync(copy, "utf8")).toBe(readFileSync(fixture, "utf8"));
});

test("on real threads, turns is the race that order=fixed gives, and its two mistakes show", async () => {
  const stress = ["stress", "race", "--seed", 1, "--workers", 1, "--runs", 20];
  const [fixed] = await warrenJson([...stress, "--set", "order=fixed"]);
  const [turns] = await warrenJson([...stress, "--locking", "turns", "--jitter", 0]);
  expect(turns).toMatchObject({ violations: 0, digest: fixed.digest });
  const [once, one] = await warrenJson([...stress, "--locking", "turns-if,turns-one"], { status: 1 });
  expect([once.locking.deadlocks, one.locking.corrupt]).toEqual([0, 0]);
  expect(Math.min(once.locking.corrupt, one.locking.deadlocks)).toBeGreaterThan(0);
});

test("real threads that nobody wakes are a deadlock, and no hang", async () => {
  const file = scratch()("mute.mjs");
  writeFileSync(
    file,
    `import { defineDiscipline } from "warren-sim";
    export default defineDiscipline({
      name: "mute",
      steps: () => [{ lock: "board" }, { wait: "go", under: "board" }, "check", "apply", { unlock: "board" }],
    });`,
  );
  const { status, stderr } = await warren(["watch", "duel", "--locking", "mute", "--load", file, "--quiet"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/deadlock in tick 1 .*D sleeps until it is woken/)]);
});

test.each([...DISCIPLINES, TARGET_ONLY])("the manual shows the same C for $name as the page does", ({ name }) => {
  expect(readFileSync(join(ROOT, "docs/locks.md"), "utf8")).toContain(`// ${name}\n${PTHREADS[name].join("\n")}\n`);
});
