import fc from "fast-check";
import { expect, test } from "vitest";
import { assign, createMachine } from "xstate";
import { NEXT_ROUND } from "../../src/core/game.js";
import { defineGame } from "../../src/define/extensions.js";
import { DISCIPLINES, findDiscipline } from "../../src/engine/disciplines/disciplines.js";
import { followSchedule, openTick } from "../../src/engine/disciplines/interleaving.js";
import { NO_STALE_MOVE } from "../../src/engine/disciplines/moves.js";
import { localRun, startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/race/game.js";
import { loadScenario } from "../../src/library/load-in-node.js";
import { contentsOf } from "../../src/library/scenario.js";
import { explore } from "../../src/tools/explore/explore.js";
import { TARGET_ONLY } from "../../src/tools/explore/puzzles.js";
import { distinctSchedules, everySchedule } from "../../src/tools/explore/schedules.js";
import { board, scenarioOf, standard } from "../race/board.js";

const LIMITS = { seed: 1, ticks: 1 };
const BUDGET = { bytes: 2 ** 28, allows: () => true };
const named = (name) => findDiscipline(game, name);
const search = (run, name, options = {}, budget = {}) =>
  explore(run, named(name), { ...LIMITS, ...options }, { ...BUDGET, ...budget });
const builtIn = async (name, rules = game) => localRun(rules, contentsOf(await loadScenario(name)).data);

/** Crowded boards on which runners are scripted, and may hold a carrot already, so that they clash, swap and win. */
const BOARDS = fc.record({
  seed: fc.nat(),
  runners: fc.constantFrom("BM", "BD", "BDM", "BDM"),
  moves: fc.array(fc.constantFrom([], [], ["e"], ["w"], ["n"], ["s"]), { minLength: 3, maxLength: 3 }),
  carriers: fc.subarray([0, 1]),
  behaviour: fc.constantFrom("walker", "seeker"),
});

async function crowded({ seed, runners, moves, behaviour }) {
  const roster = [...runners].reverse().map((name, i) => ({ name, moves: moves[i] }));
  const options = { width: 3, height: 2, behaviour, shiftEvery: 1, order: "arrival" };
  return startedRun(game, await scenarioOf({ runners: roster }, options), seed);
}

function opened(run, { seed, carriers }, discipline) {
  const { board, carrotAt, carried } = run.world;
  run.start(seed);
  for (const carrier of carriers) [board[carrotAt[carrier]], carrotAt[carrier], carried[carrier]] = [0, -1, 1];
  return openTick(run, discipline);
}

/** Each way in which the tick can end, with the fewest preemptions that lead there. */
function endings(threads, schedules) {
  const found = {};
  for (const { preemptions } of schedules) {
    const result = threads.conclude();
    const key = [threads.run.world.board, threads.run.key(), result, threads.run.fault?.invariant].join();
    found[key] = Math.min(found[key] ?? preemptions, preemptions);
  }
  return found;
}

/** Passes over a board on which visiting every interleaving would take long. */
function patience(states) {
  return () => {
    fc.pre(states-- > 0);
    return true;
  };
}

test.each([...DISCIPLINES, TARGET_ONLY])(
  "under $name the pruned search reaches every ending that --all does, with as few preemptions",
  async (discipline) => {
    // Three threads of six steps each have millions of interleavings.
    const isLong = ["squares", "ordered"].includes(discipline.name);
    const boards = BOARDS.filter(({ runners }) => !isLong || runners.length === 2);
    const property = fc.asyncProperty(boards, async (setup) => {
      const run = await crowded(setup);
      const [all, pruned] = [everySchedule, distinctSchedules].map((schedules) => {
        const threads = opened(run, setup, discipline);
        return endings(threads, schedules(threads, patience(5000)));
      });
      expect(pruned).toEqual(all);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  },
);

test.each(["none", "mutex"])("under %s both find the same first failure in three ticks, or none", async (name) => {
  const property = fc.asyncProperty(BOARDS, async (setup) => {
    const run = await crowded({ ...setup, runners: "BM" });
    const [all, pruned] = [true, false].map((all) => {
      const { verdict, safeTicks, failure } = search(run, name, { seed: setup.seed, ticks: 3, all });
      return [verdict, safeTicks, failure?.violation.tick, failure?.preemptions];
    });
    expect(pruned).toEqual(all);
  });
  await fc.assert(property, { seed: 2, numRuns: 30 });
});

test.each(["mutex", "ordered"])(
  "every schedule under %s ends as the coordinator's moves do, in some order",
  async (name) => {
    const ORDERS = ["012", "021", "102", "120", "201", "210"].map((order) => [...order].map(Number));
    const seen = { wins: 0, eliminations: 0 };
    const property = fc.asyncProperty(BOARDS, async (setup) => {
      const run = await crowded(setup);
      const ending = (result) => [run.world.board, run.key(), result].join();
      const serial = ORDERS.map((order) => {
        opened(run, setup, named(name));
        run.arrival.set(order.filter((runner) => runner < run.cast.size));
        return ending(run.applyRules());
      });
      const threads = opened(run, setup, named(name));
      const reached = new Set();
      for (const _ of distinctSchedules(threads, () => {})) {
        const result = threads.conclude();
        reached.add(ending(result));
        expect(run.fault).toBeUndefined();
        seen.wins += Number(result >= 0);
        seen.eliminations += run.metrics().eliminations;
      }
      expect(reached).toEqual(new Set(serial));
    });
    await fc.assert(property, { seed: 3, numRuns: 120 });
    expect(Math.min(seen.wins, seen.eliminations)).toBeGreaterThan(10);
  },
);

test.each([
  ["duel", "corrupt corrupt safe safe safe safe safe safe"],
  ["pounce", "corrupt corrupt safe safe safe safe safe safe"],
  ["photo-finish", "corrupt corrupt safe safe safe safe safe safe"],
  ["swap", "safe safe safe deadlock safe safe safe safe"],
  ["crossing", "corrupt corrupt safe deadlock safe safe corrupt deadlock"],
  ["race", "corrupt corrupt safe safe safe safe corrupt deadlock"],
])("five ticks of %s under the five locks and the three ways to take turns are %s", async (name, verdicts) => {
  const run = await builtIn(name);
  expect(DISCIPLINES.map(({ name }) => search(run, name, { ticks: 5 }).verdict).join(" ")).toBe(verdicts);
});

test("a runner who moves after being eliminated is a fault, though the board looks legal", async () => {
  const { failure } = explore(await builtIn("pounce"), TARGET_ONLY, LIMITS, BUDGET);
  expect(failure.violation).toMatchObject({ invariant: NO_STALE_MOVE, detail: expect.stringContaining("T is out") });
});

test("a check after the winning move drops its own, so Marvin cannot take the mountain from the winner", async () => {
  const run = await builtIn("photo-finish");
  run.start(1);
  run.step();
  const trace = [];
  const threads = openTick(run, named("mutex"), trace);
  for (const thread of [0, 0, 0, 0, 1, 1, 1]) threads.take(thread);
  expect(run.outcomes[threads.conclude()]).toBe("B");
  expect(trace[5]).toEqual({ thread: "M", step: "check", detail: "the game is over, so there is no move" });
});

test("three runners can deadlock in a ring", async () => {
  const ring = { B: [[0, 0], "e"], D: [[1, 0], "sw"], T: [[0, 1], "n"] };
  const runners = Object.entries(ring).map(([name, [at, move]]) => ({ name, at, moves: [move] }));
  const run = localRun(game, await scenarioOf({ runners }));
  const { deadlock } = search(run, "squares").failure.violation;
  expect(deadlock.map(({ thread, heldBy }) => thread + heldBy)).toEqual(["BD", "DT", "TB"]);
  expect(search(run, "ordered").verdict).toBe("safe");
});

test("threads that share nothing are not interleaved", async () => {
  const runners = [..."ABDEGHIJKLNO"].map((name, x) => ({ name, at: [x, 0], moves: ["s"] }));
  const run = localRun(game, await scenarioOf({ runners, pieces: { mountain: [0, 3] } }, { width: 12, height: 4 }));
  expect(search(run, "ordered")).toMatchObject({ verdict: "safe", states: 12 * 6 + 1 });
});

test("a search that runs out of budget is unknown, and says how far it got", async () => {
  let states = 1000;
  const late = search(await standard(), "ordered", { ticks: 5 }, { allows: () => states-- > 0 });
  expect(late).toMatchObject({ verdict: "unknown", ranOutOf: "time" });
  expect(late.safeTicks).toBeGreaterThan(0);
  expect(search(await standard(), "mutex", {}, { bytes: 2000 })).toMatchObject({
    verdict: "unknown",
    ranOutOf: "memory",
  });
});

test("an actor's own context is the same on every branch of the search", async () => {
  const count = { actions: assign({ ticks: ({ context }) => context.ticks + 1 }) };
  const machine = createMachine({
    context: { ticks: 0 },
    initial: "waiting",
    states: {
      waiting: { on: { emptyHanded: [{ guard: ({ context }) => context.ticks === 2, target: "going" }, count] } },
      going: { meta: { tactic: "seekCarrot" }, on: { emptyHanded: count } },
    },
  });
  const own = { ...game, roles: [{ ...game.roles[0], behaviours: [{ name: "late", summary: "", machine }] }] };
  const { scenario } = await board(["B C D F"]);
  const runners = scenario.setup.runners.map((runner) => ({ ...runner, behaviour: "late" }));
  const run = localRun(own, { ...scenario, setup: { ...scenario.setup, runners } }, "actors");
  expect(run.source.stateless).toBe(false);
  expect(search(run, "none", { ticks: 5 })).toMatchObject({ verdict: "corrupt", safeTicks: 2 });
});

test("a game whose moves have no places and no words can be searched, but not with a lock on a place", async () => {
  const { check, apply, finish } = game.moves;
  const run = await builtIn("duel", { ...game, moves: { check, apply, finish } });
  expect(["split", "mutex"].map((name) => search(run, name).verdict)).toEqual(["corrupt", "safe"]);
  expect(() => search(run, "ordered")).toThrow("the moves of race have no `places`");
});

/** Two creatures with a place each, which share nothing but the end of the game. */
function apart(apply, finish = () => {}) {
  const game = defineGame({
    name: "apart",
    cast: () => ({ size: 2 }),
    open: (_, columns) => columns.rules("steps"),
    resolve() {},
    moves: { check: (steps, who) => steps[who], apply, finish, places: (_, own) => ({ own, target: own }) },
  });
  return localRun(game, { game: "apart", name: "apart", options: { maxTicks: 9 }, setup: {} });
}

test("an apply that returns nothing lets the game go on, and two that end it are a fault", () => {
  const run = apart((steps, who) => (++steps[who] === 3 ? "won" : undefined));
  expect(search(run, "mutex", { ticks: 5 })).toMatchObject({ verdict: "safe", safeTicks: 3 });
  const { violation } = search(run, "ordered", { ticks: 5 }).failure;
  expect(violation).toMatchObject({ tick: 3, detail: expect.stringContaining("cannot end twice") });
});

/** Three tellers at desks of their own. */
function bank(moves, { open = (columns) => columns.rules("balance", 2), ...rest } = {}) {
  const game = defineGame({
    name: "bank",
    cast: () => ({ size: 3 }),
    open: (_, columns) => open(columns),
    resolve() {},
    moves: {
      check: (balance) => balance[0],
      apply(balance, _who, _intent, found) {
        balance[0] = found + 1;
      },
      finish() {},
      places: (_, own) => ({ own, target: own }),
      ...moves,
    },
    ...rest,
  });
  return localRun(game, { game: "bank", name: "bank", options: { maxTicks: 1000 }, setup: {} });
}

test.each([
  ["a number", {}],
  ["a real number", {}, { open: (columns) => columns.real("balance", 1) }],
  ["a view of a column", {}, { open: (columns) => columns.rules("balance", 2).subarray(1) }],
  [
    "a column, through its methods",
    { check: (all) => Math.max(...all), apply: (all, _who, _intent, found) => void all.fill(found + 1) },
  ],
  [
    "a number that one reads and another writes",
    { check: (all, who) => (who === 0 ? all[0] : 0), apply: (all, who) => void (who === 2 && all[0]++) },
  ],
])("moves whose places leave out that they share %s are not called safe", (_, moves, rest) => {
  const run = bank(moves, rest);
  expect(["none", "ordered", "mutex"].map((name) => search(run, name).verdict)).toEqual(["corrupt", "corrupt", "safe"]);
  const [schedule] = search(run, "ordered").failure.schedules;
  run.start(1);
  followSchedule(run, schedule);
  const writers = run.fault.trace.filter(({ step, bystander }) => step === "apply" && !bystander);
  expect(writers.length).toBeGreaterThan(1);
});

test("moves whose result depends on their order are tried in both, whatever their places", () => {
  const moves = { check: () => 0, apply: (last, who) => void last.fill(who) };
  const invariants = [{ name: "the first is not last", check: (last) => (last[0] === 0 ? "it is" : undefined) }];
  expect(search(bank(moves, { invariants }), "ordered").verdict).toBe("corrupt");
});

test.each([
  ["every move is dropped", { start: (balance) => void balance.fill(-10) }],
  ["nobody is asked", { isAsked: () => false }],
])("a search in which %s proves nothing", (_, rest) => {
  for (const all of [false, true]) {
    expect(search(bank({}, rest), "none", { all })).toMatchObject({
      verdict: "unknown",
      noMoveMade: true,
      safeTicks: 0,
    });
  }
});

test("a search goes on to the first tick in which a move is made", async () => {
  const late = bank({ finish: (balance) => void balance[0]++ }, { start: (balance) => void balance.fill(-3) });
  expect(search(late, "none").failure.violation.tick).toBe(4);
  expect(search(await builtIn("swap"), "ordered")).toMatchObject({ verdict: "safe", safeTicks: 2 });
});

test.each([
  [() => 7, undefined, "`moves.apply` returned 7, which is no outcome"],
  [() => {}, () => NEXT_ROUND, "`moves.finish` returned -2, which is no outcome"],
  [() => JSON.parse("{"), undefined, "JSON"],
])("moves that go wrong are blamed on the game, and prove nothing (%#)", (apply, finish, message) => {
  const run = apart(apply, finish);
  expect(() => search(run, "mutex")).toThrow(new RegExp(`The rules of apart failed.*${message}`));
});

test("three runners who want one square fail in 60 of 66 schedules", async () => {
  // Before the first apply come one check (6 schedules, all sound), two checks (24), or all three (36).
  const wants = { B: [[0, 0], "e"], D: [[2, 0], "w"], T: [[1, 1], "n"] };
  const runners = Object.entries(wants).map(([name, [at, move]]) => ({ name, at, moves: [move] }));
  const run = localRun(game, await scenarioOf({ runners, pieces: { mountain: [4, 4] } }));
  expect(search(run, "none", { all: true })).toMatchObject({ schedules: 66, failing: 60 });
});

test.each([
  [undefined, "must return a list"],
  [["check", "aply"], 'but it has "aply"'],
  [[{ lock: undefined }, "check", "apply"], "but it has {}"],
  [[{ lock: "board" }, "check", "apply"], 'never unlocks "board"'],
  [["check", "apply", { unlock: 3 }], "unlocks 3 without holding it"],
  [[{ wait: "go", under: "board" }, "check", "apply"], 'waits under "board" without holding it'],
  [[{ lock: 1 }, { wait: "go", under: 1, test: "until" }], '"test":"until"'],
  [["check", "apply", { wake: "go" }], 'but it has {"wake":"go"}'],
  [["apply", "check"], 'a "check" before it'],
  [["check", "apply", "apply"], 'one "apply"'],
])("the steps %j are refused", async (steps, message) => {
  const run = await builtIn("duel");
  expect(() => explore(run, { name: "mine", steps: () => steps }, LIMITS, BUDGET)).toThrow(message);
});
