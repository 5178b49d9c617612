import { expect, test } from "vitest";
import { and, assign, createMachine, emit, enqueueActions, log, not, raise, setup } from "xstate";
import { Actors } from "../../src/engine/behaviours/actors.js";
import { compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { startedRun } from "../../src/engine/local-run.js";
import { defineBehaviour, defineGame } from "../../src/index.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { compileDocument } from "../../src/scenario/compile.js";
import { readSource } from "../../src/scenario/source.js";

async function withGuard(fields) {
  const warnings = [];
  const exported = defineBehaviour({ game: "maze", role: "guard", name: "mine", ...fields });
  const game = await assembleGame("maze", [{ file: "mine.ts", exported }], (warning) => warnings.push(warning));
  return { game, warnings, obstacle: compileBehaviour(game, "mine").chart.obstacle };
}

const walking = (walk, rest = {}) => ({ ...rest, initial: "walk", states: { walk, run: {} } });
const onSight = (transition, rest) => walking({ on: { targetNear: { target: "run", ...transition } } }, rest);
const loaded = (config, implementations = {}) => withGuard({ machine: setup(implementations).createMachine(config) });

test.each([
  [onSight({ in: "#run" }), /`in` is from xstate 4/],
  [walking({ onEntry: () => {} }), /write `entry`/],
  [walking({ after: [{ delay: 2, target: "run" }] }), /A list is from xstate 4/],
  [onSight({ gaurd: () => false }), /no key "gaurd". Did you mean "guard"/],
  [walking({ guard: () => false }), /`guard` would be ignored here/],
  [walking({ meta: { tatic: "patrol" } }), /Did you mean "tactic"/],
  [walking({ type: "finall" }), /Did you mean "final"/],
  [onSight({ guard: and(["isBrave", not("isBrav")]) }), /guard "isBrav" has no implementation. Did you mean "isBrave"/],
  [walking({ after: { napp: "run" } }), /delay "napp" has no implementation. Did you mean "nap"/],
])("a slip that changes a machine's meaning is refused: %#", async (config, message) => {
  await expect(loaded(config, { guards: { isBrave: () => true }, delays: { nap: 2 } })).rejects.toThrow(message);
});

const naming = (tactic) => ({ meta: { tactic } });

test.each([
  [walking({ entry: "shuot", on: { quiet: "run" } }), /action "shuot" has no implementation. Did you mean "shout"/],
  [walking({ entry: "shout", on: { targetNaer: "run" } }), /no percept "targetNaer". Did you mean "targetNear"/],
  [{ type: "parallel", states: { a: naming("chase"), b: naming("patrol") } }, /"a" and "b" each name tactics/],
  [walking({ remark: "slow", on: { quiet: "run" } }), /ignores the key "remark"/],
])("one that may be meant gets a warning: %#", async (config, message) => {
  const { warnings } = await loaded(config, { actions: { shout() {} } });
  expect(warnings).toEqual([expect.stringMatching(message)]);
});

test("an event that the machine raises gets none", async () => {
  const entry = [raise({ type: "ping" }), enqueueActions(({ enqueue }) => enqueue.raise({ type: "pong" }))];
  expect(await loaded(walking({ entry, on: { ping: {}, pong: "run" } }))).toMatchObject({
    warnings: [],
    obstacle: undefined,
  });
});

let sightings = 0;
const above =
  (limit) =>
  ({ context }) =>
    context.n > limit;
function remembers() {
  remembers.calls = (remembers.calls ?? 0) + 1;
  return remembers.calls > 2;
}

test.each([
  [{ guard: () => Math.random() < 0.5 }, /"Math.random"/],
  [{ guard: not(() => Date.now() > 0) }, /"Date"/],
  [{ guard: () => sightings > 2 }, /"sightings"/],
  [{ actions: () => sightings++ }, /"sightings"/],
  [{ actions: assign({ n: () => sightings }) }, /"sightings"/],
  [{ actions: () => console.log("seen") }, /"console"/],
  [{ actions: log("seen") }, /"log"/],
  [{ actions: ({ self }) => self.stop() }, /"self"/],
  [{ guard: Number.isFinite }, /cannot be read/],
  [{ guard: above(1).bind(null) }, /cannot be read/],
  [{ guard: above(1) }, /"limit"/],
  [{ guard: remembers }, /"remembers"/],
  [{ guard: Object.assign(() => sightings > 2, { toString: () => "() => true" }) }, /"sightings"/],
  [
    {
      guard() {
        return this.alarm;
      },
    },
    /"this"/,
  ],
  [{ guard: () => Math.alarm }, /"Math.alarm"/],
  [{ guard: () => Object.values(Math).length > 0 }, /"Math"/],
  [{ actions: enqueueActions(({ enqueue: { sendTo } }) => sendTo("other", { type: "alarm" })) }, /"sendTo"/],
  [
    {
      actions: ({ context }) => {
        for (let n = Math.abs(context.n); n !== 5; n += 2);
      },
    },
    /loop/,
  ],
  [
    {
      guard: {
        type: "rolls",
        params: {
          get dice() {
            return sightings++;
          },
        },
      },
    },
    /other than plain data/,
  ],
  [{ guard: { type: "rolls", params: { dice: Math } } }, /other than plain data/],
  [{ guard: { type: "rolls", params: { dice: new (class {})() } } }, /other than plain data/],
])("a machine whose functions reach outside it is not tabled, nor run at loading: %#", async (transition, reason) => {
  const guards = { rolls: (_, { dice }) => dice.random() < 0.5 };
  expect((await loaded(onSight(transition, { context: { n: 0 } }), { guards })).obstacle).toMatch(reason);
  expect(sightings).toBe(0);
});

test("one that uses only its arguments and Math is", async () => {
  const actions = assign({ n: ({ context }) => Math.min(3, context.n + 1) });
  const guards = {
    isFresh({ context }) {
      return context.n < 3;
    },
  };
  const config = onSight({ guard: "isFresh", actions }, { context: { n: 0 } });
  expect((await loaded(config, { guards })).obstacle).toBeUndefined();
});

test("a guard that counts in a context that was never declared is not tabled", async () => {
  const guard = ({ context }) => Object.assign(context, { n: (context.n ?? 0) + 1 }).n > 2;
  expect((await loaded(onSight({ guard }))).obstacle).toMatch(/context that it does not declare/);
});

test.each([
  ["params", (board) => onSight({ guard: { type: "reads", params: board } })],
  ["nested params", (board) => onSight({ guard: and([{ type: "reads", params: board }]) })],
  ["context", (board) => onSight({ guard: ({ context }) => context.board.alarm }, { context: { board } })],
])("an actor agrees with its table, though an object in its %s is changed later", async (_, config) => {
  const board = { alarm: false };
  const { game } = await loaded(config(board), { guards: { reads: (_, { alarm }) => alarm } });
  const { chart } = compileBehaviour(game, "mine");
  const percept = chart.percepts.indexOf("targetNear");
  board.alarm = true;
  expect(new Actors().send(0, chart, 0, 0, [percept])).toBe(chart.table.next[percept]);
});

test("an option of an unknown kind is refused", async () => {
  const { game } = await readSource("race");
  const exported = defineGame({ ...game, name: "mine", options: { pace: { kind: "intger", summary: "" } } });
  await expect(assembleGame("mine", [{ file: "mine.ts", exported }])).rejects.toThrow(/"pace".*Did you mean "integer"/);
});

const scenario = await (await readSource("prison")).resolve(["guards=patrol", "player=random"]);
const mine = { ...scenario.setup, behaviours: scenario.setup.behaviours.map((name) => name.replace("patrol", "mine")) };

/** Plays three ticks with guards that have this tactic, and returns how often the game was asked for what. */
async function playWith(act) {
  const { game } = await withGuard({ machine: createMachine(naming("act")), tactics: { act } });
  const asked = { legal: 0, view: 0 };
  const counting = (owner, name) => ({ ...owner, [name]: (...args) => ++asked[name] && owner[name](...args) });
  const counted = { ...game, commands: counting(game.commands, "legal"), telling: counting(game.telling, "view") };
  const run = startedRun(counted, { ...scenario, setup: mine }, 1);
  for (let tick = 0; tick < 3; tick++) run.step();
  return { ...asked, digest: run.log.digest() };
}

const ring = { type: "ring" };

test.each([
  [{ after: { nap: "run" } }, undefined, /the delay "nap" came out as undefined/],
  [{ after: { nap: "run" } }, Number.NaN, /the delay "nap" came out as NaN/],
  [{ entry: raise(ring, { delay: "nap" }) }, -1, /the delay "nap" came out as -1/],
  [{ entry: enqueueActions(({ enqueue }) => enqueue.raise(ring, { delay: "nap" })) }, "3", /"nap" came out as "3"/],
  [{ entry: raise(ring, { delay: ({ context }) => context.napp }) }, 1, /a delay came out as undefined/],
  [{ entry: () => emit(ring) }, 1, /calls `emit` inside a function/],
  [{ on: { "*": { actions: () => [assign({ nap: 2 })] } } }, 1, /calls `assign` inside a function/],
])("a slip that shows when a machine runs stops either engine: %#", async (state, nap, message) => {
  const { game } = await loaded(walking(state, { context: { nap } }), {
    delays: { nap: ({ context }) => context.nap },
  });
  for (const engine of ["tables", "actors"])
    expect(() => startedRun(game, { ...scenario, setup: mine }, 1, engine).step()).toThrow(message);
});

test("a tactic has memory of its own, and pays only for what it reads", async () => {
  const recalled = new Map();
  const asked = await playWith(({ creature, recall, remember }) => {
    recalled.set(creature, [...(recalled.get(creature) ?? []), recall(0)]);
    remember(0, recall(0) + creature);
  });
  expect(recalled.size).toBe(5);
  for (const [creature, values] of recalled) expect(values).toEqual([0, creature, 2 * creature]);
  expect(asked).toMatchObject({ legal: 0, view: 0 });
});

test("a tactic's view is its creature, which it cannot exchange for another", async () => {
  await playWith((view, self) => void expect(view).toBe(self));
  await expect(playWith((turn) => void turn.id++)).rejects.toThrow(/only a getter/);
});

test("commands and intents are the same moves, listed once for each decision", async () => {
  const byCommand = await playWith(({ pick, legal }) => pick(legal));
  expect(byCommand).toMatchObject({ legal: 15, view: 0 });
  expect(await playWith(({ pick, intents }) => pick(intents))).toEqual(byCommand);
});

test("a player's tactic can give a move that `legal` does not list", async () => {
  const seer = { machine: createMachine(naming("name")), tactics: { name: () => "G 13" } };
  const exported = defineBehaviour({ game: "wumpus", role: "player", name: "seer", ...seer });
  const games = { names: ["wumpus"], load: (name) => assembleGame(name, [{ file: "seer.ts", exported }]) };
  const document = { version: 1, game: "wumpus", options: { player: "seer" }, start: { wumpus: 13 } };
  const { game, scenario } = await compileDocument(document, { games });
  const run = startedRun(game, scenario, 1);
  run.step();
  expect(run.outcome).toBe("won");
});

test.each([
  [({ recall }) => recall(-1), /8 words of memory, so no slot -1/],
  [({ recall }) => recall(0.5), /no slot 0.5/],
  [({ remember }) => remember(8, 1), /no slot 8/],
  [({ remember }) => remember(0, 0.5), /whole numbers/],
  [() => 12_345, /returned 12345, which is not among its `intents`/],
])("a tactic's slip is named: %#", async (act, message) => {
  await expect(playWith(act)).rejects.toThrow(message);
});
