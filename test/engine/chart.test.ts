import { expect, test } from "vitest";
import { assign, createMachine, fromPromise, spawnChild } from "xstate";
import { Actors } from "../../src/engine/behaviours/actors.js";
import { chartOf } from "../../src/engine/behaviours/chart.js";
import { diagramOf, mermaidOf } from "../../src/engine/behaviours/diagram.js";

const PERCEPTS = ["a", "b", "c"];
const chart = (config) => chartOf(createMachine(config), PERCEPTS);

const INTRICATE = {
  initial: "awake",
  states: {
    awake: {
      initial: "left",
      meta: { tactic: "walk" },
      on: { b: "busy" },
      states: {
        left: { on: { a: "right" } },
        right: { meta: { tactic: "run" }, on: { a: "left" } },
        last: { type: "history" },
      },
    },
    busy: {
      type: "parallel",
      on: { b: "awake.last" },
      states: {
        hands: { initial: "down", states: { down: { on: { a: "up" } }, up: { on: { a: "down" } } } },
        feet: { initial: "still", states: { still: { on: { c: "moving" } }, moving: { on: { c: "#done" } } } },
      },
    },
    done: { id: "done", type: "final" },
  },
};

test("a state's tactic is the nearest one above it", () => {
  expect(chart(INTRICATE).modes.slice(0, 3)).toEqual([
    { name: "awake.left", tactic: "walk" },
    { name: "awake.right", tactic: "run" },
    { name: "busy.hands.down+busy.feet.still", tactic: undefined },
  ]);
});

const region = (meta) => ({ initial: "only", states: { only: { meta } } });

test.each([
  ["one that a state names beats an inherited one", { mood: region(), legs: region({ tactic: "run" }) }, "run"],
  ["whichever comes first", { legs: region({ tactic: "run" }), mood: region() }, "run"],
  ["of two that are named, the first wins", { a: region({ tactic: "hop" }), b: region({ tactic: "run" }) }, "hop"],
  ["with none named, it is inherited", { a: region(), b: region() }, "stay"],
])("among parallel regions' tactics, %s", (_, states, tactic) => {
  for (const context of [undefined, { untabled: new Set() }]) {
    const toy = chart({ context, type: "parallel", meta: { tactic: "stay" }, states });
    expect(toy.modes[new Actors().send(0, toy, 0, 0, [0])].tactic).toBe(tactic);
  }
});

test.each([
  ["a counter with no limit", { context: { n: 0 }, on: { a: { actions: ({ context }) => context.n++ } } }, /1,024/],
  [
    "a list that grows",
    { context: { l: [] }, on: { a: { actions: assign({ l: ({ context }) => [...context.l, 1] }) } } },
    /large/,
  ],
  [
    "a list that it writes to",
    { context: { l: [] }, on: { a: { actions: ({ context }) => context.l.push(1) } } },
    /writes to a list/,
  ],
  ["a Map", { context: { seen: new Map() } }, /other than plain data in its context \(seen\)/],
  ["a guard that can throw", { context: {}, on: { a: { guard: ({ context }) => context.x.y } } }, /can fail/],
])("a machine with %s is not tabled", (_, config, obstacle) => {
  expect(chart(config)).toMatchObject({ table: undefined, obstacle: expect.stringMatching(obstacle) });
});

test.each([
  ["context", { context: { seen: [] } }],
  ["an `assign`", { context: { seen: null }, entry: assign({ seen: [] }) }],
  ["a context that is not plain", { context: { seen: [], visited: new Set() } }],
])("no two creatures share an object in %s", (_, config) => {
  const states = {
    fresh: { on: { a: { target: "done", guard: ({ context }) => context.seen.length > 0 } } },
    done: {},
  };
  const on = { b: { actions: ({ context }) => context.seen.length === 0 && context.seen.push(1) } };
  const toy = chart({ ...config, initial: "fresh", on, states });
  const actors = new Actors();
  const live = (creature, percepts) =>
    toy.modes[percepts.reduce((mode, p) => actors.send(creature, toy, mode, 0, [p]), 0)];
  expect([live(0, [1, 0]).name, live(1, [0]).name]).toEqual(["done", "fresh"]);
});

test("an actor that cannot be tabled starts afresh when its mode has been cleared", () => {
  const toy = chart({
    context: { odd: new Set() },
    initial: "young",
    states: { young: { on: { a: "old" } }, old: {} },
  });
  const actors = new Actors();
  const old = actors.send(0, toy, 0, 0, [0]);
  expect([old, actors.send(0, toy, 0, 0, [1])].map((mode) => toy.modes[mode].name)).toEqual(["old", "young"]);
});

test.each([
  ["invoke", { invoke: { src: fromPromise(async () => 1) } }, /uses `invoke`/],
  ["spawnChild", { entry: spawnChild(createMachine({})) }, /uses `spawn`/],
  ["a loop of `always`", { initial: "x", states: { x: { always: "y" }, y: { always: "x" } } }, /loop/i],
])("%s is refused with a reason", (_, config, reason) => {
  expect(() => chart(config)).toThrow(reason);
});

test("a spawn that only shows at run time is refused then", () => {
  const toy = chart({
    context: {},
    on: { a: { actions: assign({ child: ({ spawn }) => spawn(createMachine({})) }) } },
  });
  expect(() => new Actors().send(0, toy, 0, 0, [0])).toThrow(/uses `spawn`/);
});

test("a statechart is drawn as Mermaid, with odd names kept as text", () => {
  const machine = createMachine({
    initial: "idle",
    on: { c: ".idle" },
    states: {
      idle: { meta: { tactic: "stay" }, on: { a: "out", b: "out" } },
      out: { initial: 'say "hi"', states: { 'say "hi"': {} } },
    },
  });
  expect(mermaidOf(diagramOf(machine)).split("\n")).toEqual([
    "stateDiagram-v2",
    '  state "idle (stay)" as s_idle',
    "  [*] --> s_idle",
    '  state "out" as s_out {',
    '    state "say #34;hi#34;" as s2',
    "    [*] --> s2",
    "  }",
    '  state "any state" as any',
    "  any --> s_idle: c",
    "  s_idle --> s_out: a, b",
  ]);
});

test("Mermaid keeps like names apart, divides regions, and marks history", () => {
  const machine = createMachine({
    type: "parallel",
    states: {
      a: { initial: "b", states: { b: { on: { a: "was" } }, was: { type: "history", history: "deep", target: "b" } } },
      back: { type: "history" },
      a_b: {},
      "a.b": { id: "dotted" },
    },
  });
  expect(mermaidOf(diagramOf(machine)).split("\n")).toEqual([
    "stateDiagram-v2",
    '  state "in parallel" as regions {',
    '    state "a" as s_a {',
    '      state "b" as s_a_b',
    "      [*] --> s_a_b",
    '      state "was (H*)" as s_a_was',
    "      s_a_b --> s_a_was: a",
    "      s_a_was --> s_a_b: no history",
    "    }",
    '    state "back (H)" as s_back',
    "    --",
    '    state "a_b" as s4',
    "    --",
    '    state "a.b" as s5',
    "  }",
    "  [*] --> regions",
  ]);
});
