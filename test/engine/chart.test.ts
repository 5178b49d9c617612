import { expect, test } from "vitest";
import { assign, createMachine, fromPromise, spawnChild } from "xstate";
import { KeyedDice } from "../../src/core/dice.js";
import { Actors } from "../../src/engine/behaviours/actors.js";
import { chartOf } from "../../src/engine/behaviours/chart.js";
import { diagramOf, mermaidOf } from "../../src/engine/behaviours/diagram.js";

const PERCEPTS = ["a", "b", "c"];
const chart = (config) => chartOf("toy", createMachine(config), PERCEPTS);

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

test("a table and a live actor agree, through history, parallel and final states", () => {
  const toy = chart(INTRICATE);
  const dice = KeyedDice.from(1);
  const visited = new Set();
  for (let walk = 0; walk < 60; walk++) {
    const actors = new Actors();
    for (let mode = 0, tick = 1; tick < 30; tick++) {
      const percept = dice.below(PERCEPTS.length);
      // As when its thread has died: a new actor must carry on from the mode alone.
      if (dice.chance(0.2)) actors.forget();
      const next = toy.table.next[mode * PERCEPTS.length + percept];
      expect(actors.send(0, toy, mode, percept, tick)).toBe(next);
      visited.add(next);
      mode = next;
    }
  }
  expect(visited.size).toBe(toy.modes.length);
});

test("a state's tactic is the nearest one above it", () => {
  expect(chart(INTRICATE).modes.slice(0, 3)).toEqual([
    { name: "awake.left", tactic: "walk" },
    { name: "awake.right", tactic: "run" },
    { name: "busy.hands.down+busy.feet.still", tactic: undefined },
  ]);
});

test.each([
  ["context", { context: { n: 0 }, on: { a: { actions: assign({ n: 1 }) } } }],
  ["guards", { on: { a: { guard: () => true } } }],
  ["actions", { entry: () => {} }],
  ["delays", { initial: "x", states: { x: { after: { 2: "y" } }, y: {} } }],
])("a machine with %s is not tabled", (obstacle, config) => {
  expect(chart(config)).toMatchObject({ table: undefined, obstacle });
});

test.each([
  ["invoke", { invoke: { src: fromPromise(async () => 1) } }, /uses `invoke`/],
  ["spawnChild", { entry: spawnChild(createMachine({})) }, /uses `spawn`/],
  [
    "a percept that does not exist",
    { initial: "x", states: { x: { on: { aa: "x" } } } },
    /no percept "aa". Did you mean "a"/,
  ],
  ["a loop of `always`", { initial: "x", states: { x: { always: "y" }, y: { always: "x" } } }, /loop/i],
])("%s is refused with a reason", (_, config, reason) => {
  expect(() => chart(config)).toThrow(reason);
});

test("a spawn that only shows at run time is refused then", () => {
  const toy = chart({
    context: {},
    on: { a: { actions: assign({ child: ({ spawn }) => spawn(createMachine({})) }) } },
  });
  expect(() => new Actors().send(0, toy, 0, 0, 1)).toThrow(/uses `spawn`/);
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
