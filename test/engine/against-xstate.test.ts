// Generated machines must do on both engines just what they do in plain xstate, with a clock that counts ticks.
import { expect, test } from "vitest";
import { assign, cancel, createActor, createMachine, emit, enqueueActions, raise } from "xstate";
import { KeyedDice } from "../../src/core/dice.js";
import { markImpure } from "../../src/engine/behaviours/chart.js";
import { compileBehaviour } from "../../src/engine/behaviours/compile.js";
import { localRun } from "../../src/engine/local-run.js";

const PERCEPTS = ["a", "b", "c"];
const WORDS = ["hail", "ping"];
const MACHINES = Number(process.env.WARREN_MACHINES ?? 80);
const TICKS = 60;
const MAX_TIMERS = 50;

/** Nested, parallel, history and final states, with `always`, `after`, `raise`, `cancel`, `emit`, guards and context. */
function generatedConfig(seed) {
  const dice = KeyedDice.from(seed);
  const pick = (items) => items[dice.below(items.length)];
  const hasData = seed % 3 !== 0;
  const hasAlarm = seed % 3 === 2;
  const talks = seed % 2 === 1;
  const nodes = [];
  const grow = (id, depth, mayEnd) => {
    const node = { id };
    nodes.push(node);
    if (depth === 0 || (depth < 3 && nodes.length < 9 && dice.chance(0.5))) {
      const isParallel = dice.chance(0.4);
      const keys = ["p", "q", "r"].slice(0, isParallel ? 2 : 2 + dice.below(2));
      node.states = Object.fromEntries(keys.map((key, i) => [key, grow(id + key, depth + 1, !isParallel && i > 0)]));
      Object.assign(node, isParallel ? { type: "parallel" } : { initial: "p" });
      if (depth > 0 && dice.chance(0.5)) {
        node.states.h = { id: `${id}h`, type: "history", history: pick(["deep", "shallow"]) };
        nodes.push(node.states.h);
      }
    } else if (mayEnd && dice.chance(0.15)) node.type = "final";
    return node;
  };
  const root = grow("m", 0, false);
  const action = () => {
    const [times, plus] = [1 + dice.below(2), dice.below(3)];
    return pick([
      assign({ n: ({ context }) => (context.n * times + plus) % 3 }),
      ({ context }) => Object.assign(context, { n: (context.n + plus) % 3 }),
      raise({ type: "inner" }),
      assign({ at: ({ context }) => context.stops[(context.stops.indexOf(context.at) + 1) % 2] }),
      assign({ n: ({ context }) => context.stops.indexOf(context.at) + 1 }),
    ]);
  };
  // They share one id, so that a timer is set again while it runs, and is cancelled in the step that sets it.
  const timing = () =>
    Array.from({ length: 1 + dice.below(2) }, () =>
      pick([cancel("alarm"), raise({ type: "inner" }, { id: "alarm", delay: 1 + dice.below(3) })]),
    );
  const speech = () =>
    pick([
      emit({ type: pick(WORDS) }),
      emit(({ context }) => ({ type: context.n === 1 ? "hail" : "ping" })),
      enqueueActions(({ enqueue }) => enqueue.emit({ type: "ping" })),
    ]);
  const transition = (isGuarded = hasData && dice.chance(0.3)) => {
    const wanted = dice.below(3);
    return {
      target: `#${pick(nodes.slice(1)).id}`,
      reenter: dice.chance(0.2),
      guard: isGuarded ? ({ context }) => context.n === wanted : undefined,
      actions: hasAlarm && dice.chance(0.3) ? timing() : hasData && dice.chance(0.4) ? action() : undefined,
    };
  };
  for (const node of nodes.slice(1).filter(({ type }) => type !== "history" && type !== "final")) {
    const events = [...PERCEPTS, "inner", ...(talks ? WORDS : [])].filter(() => dice.chance(0.4));
    node.on = Object.fromEntries(events.map((event) => [event, transition()]));
    if (dice.chance(0.12)) node.always = transition(hasData);
    if (node.states !== undefined && dice.chance(0.3)) node.onDone = transition();
    if (hasData && dice.chance(0.25)) node.after = { [1 + dice.below(3)]: transition() };
    if (hasData && dice.chance(0.1)) node.entry = action();
    if (hasAlarm && dice.chance(0.3)) node.exit = timing();
    if (talks && dice.chance(0.3)) node.entry = [node.entry ?? [], speech()].flat();
    if (talks && dice.chance(0.15)) node.exit = [node.exit ?? [], speech()].flat();
  }
  return {
    ...root,
    context: hasData ? { n: 0, stops: [{}, {}], at: null } : undefined,
    options: { maxIterations: 100 },
  };
}

/** By tick: the percept of each round in which the creature is asked, of which there may be none. */
function generatedStory(seed) {
  const dice = KeyedDice.from(seed + 1e6);
  const rounds = () => Array.from({ length: [1, 1, 1, 0, 2][dice.below(5)] }, () => dice.below(PERCEPTS.length));
  return [[0], ...Array.from({ length: TICKS }, rounds)];
}

/** By tick: the words that arrive, in no order and some of them twice. */
function generatedTalk(seed) {
  const dice = KeyedDice.from(seed + 2e6);
  const words = () => Array.from({ length: [0, 0, 1, 3][dice.below(4)] }, () => WORDS[dice.below(WORDS.length)]);
  return Array.from({ length: TICKS + 1 }, words);
}

function leavesIn(value = {}) {
  if (typeof value === "string") return [value];
  return Object.entries(value).flatMap(([key, below]) => {
    const leaves = leavesIn(below);
    return leaves.length === 0 ? [key] : leaves.map((leaf) => `${key}.${leaf}`);
  });
}

/** The active leaves and the words sent after each percept, or undefined for a machine that goes round for ever, or whose timers multiply. */
function inPlainXstate(config, story, talk) {
  const [inbox, sent] = [new Set(), new Set()];
  const timers = new Map();
  let [now, lastId] = [0, 0];
  const clock = {
    setTimeout: (fire, ticks) => timers.set(++lastId, { fire, due: now + ticks }) && lastId,
    clearTimeout: (id) => timers.delete(id),
  };
  const actor = createActor(createMachine(config), { clock });
  actor.subscribe({ error() {} });
  actor.on("*", ({ type }) => sent.add(type));
  actor.start();
  const seen = story.flatMap((percepts, tick) => {
    if (timers.size > MAX_TIMERS) return [];
    now = tick;
    for (const [id, { fire, due }] of timers)
      if (due <= now && timers.delete(id) && actor.getSnapshot().status === "active") fire();
    for (const word of talk[tick]) inbox.add(word);
    return percepts.map((percept) => {
      for (const type of [...[...inbox].sort(), PERCEPTS[percept]])
        if (actor.getSnapshot().status === "active") actor.send({ type });
      const decision = { leaves: leavesIn(actor.getSnapshot().value).sort(), sent: [...sent] };
      inbox.clear();
      sent.clear();
      return decision;
    });
  });
  return actor.getSnapshot().status === "error" || timers.size > MAX_TIMERS ? undefined : seen;
}

/** Whether two states that are not parallel regions are ever active side by side. */
function isEverImpossible(config, decisions) {
  const clashes = (node, paths) => {
    const keys = new Set(paths.flatMap(([key]) => key ?? []));
    const below = (key) => paths.filter(([first]) => first === key).map((path) => path.slice(1));
    return (
      (keys.size > 1 && node.type !== "parallel") || [...keys].some((key) => clashes(node.states[key], below(key)))
    );
  };
  return decisions.some(({ leaves }) =>
    clashes(
      config,
      leaves.map((leaf) => leaf.split(".")),
    ),
  );
}

function gameOf(machine, told) {
  const senses = { percepts: PERCEPTS, perceive: () => told.percept };
  return {
    events: {},
    messages: WORDS,
    roles: [{ view() {}, senses, tactics: {}, behaviours: [{ name: "generated", machine }] }],
    cast: () => ({ size: 1, outcomes: [], name: () => "it", behaviour: () => "generated" }),
    open() {},
    start() {},
    isAsked: () => true,
  };
}

function inWarren(game, told, { story, talk }, engine, losesActors) {
  const run = localRun(game, { options: {} }, engine);
  run.start(0);
  return story.flatMap((percepts, tick) => {
    run.number = tick;
    for (const word of talk[tick]) run.send(word);
    return percepts.map((percept, round) => {
      told.percept = percept;
      // As when its thread has died: a new actor must carry on from the columns alone.
      if (losesActors && tick % 4 === 3) run.source.reset();
      run.source.decideFor(0, 1, tick + 1, round);
      return {
        leaves: run.states.of(0).split("+").sort(),
        sent: (run.source.self.takeSent() ?? []).map(({ word }) => word),
      };
    });
  });
}

test("tables and actors do what plain xstate does", () => {
  const tally = { tabled: 0, timed: 0, parallel: 0, talking: 0 };
  for (let seed = 0; seed < MACHINES; seed++) {
    const story = { story: generatedStory(seed), talk: generatedTalk(seed) };
    const expected = inPlainXstate(generatedConfig(seed), story.story, story.talk);
    if (expected === undefined || isEverImpossible(generatedConfig(seed), expected)) continue;
    const told = {};
    const untabled = createMachine(generatedConfig(seed));
    markImpure(untabled, "is kept from being tabled");
    expect(inWarren(gameOf(untabled, told), told, story, "tables"), `seed ${seed}, untabled`).toEqual(expected);

    const game = gameOf(createMachine(generatedConfig(seed)), told);
    let table: { later?: unknown } | undefined;
    try {
      table = compileBehaviour(game, "generated").chart.table;
    } catch (error) {
      // A loop that this story does not reach.
      expect(error.message).toMatch(/Infinite loop/);
    }
    if (table === undefined) continue;
    expect(inWarren(game, told, story, "tables"), `seed ${seed}, tables`).toEqual(expected);
    expect(inWarren(game, told, story, "actors"), `seed ${seed}, actors`).toEqual(expected);
    expect(inWarren(game, told, story, "actors", true), `seed ${seed}, lost actors`).toEqual(expected);
    tally.tabled++;
    tally.timed += Number(table.later !== undefined);
    tally.parallel += Number(expected.some(({ leaves }) => leaves.length > 1));
    tally.talking += Number(expected.some(({ sent }) => sent.length > 0));
  }
  expect(tally.tabled).toBeGreaterThan(MACHINES / 2);
  expect(Math.min(tally.timed, tally.parallel, tally.talking)).toBeGreaterThan(MACHINES / 6);
});

// Each of these has transitions to history states, and plain xstate ends up in two states that exclude each other.
test.each([176, 534, 642, 2026, 2067, 2254, 2869])(
  "an actor that xstate leaves in impossible states says so: %i",
  (seed) => {
    const story = { story: generatedStory(seed), talk: generatedTalk(seed) };
    expect(isEverImpossible(generatedConfig(seed), inPlainXstate(generatedConfig(seed), story.story, story.talk))).toBe(
      true,
    );
    const told = {};
    const machine = createMachine(generatedConfig(seed));
    markImpure(machine, "is kept from being tabled");
    expect(() => inWarren(gameOf(machine, told), told, story, "tables")).toThrow("which its statechart does not allow");
    const pure = gameOf(createMachine(generatedConfig(seed)), told);
    expect(() => inWarren(pure, told, story, "tables")).toThrow("which its statechart does not allow");
  },
);
