// A machine may tell objects apart by identity, and write to them. Each creature must go as a lone xstate actor would.
import { expect, test } from "vitest";
import { assign, createActor, createMachine, raise } from "xstate";
import { Actors } from "../../src/engine/behaviours/actors.js";
import { chartOf, markImpure } from "../../src/engine/behaviours/chart.js";
import { impurityOf } from "../../src/plugins/purity.js";

const STEPS = 8;

/** Does `actions` at each step, until `guard` holds. */
const until = (context, guard, actions, implementations = {}) =>
  createMachine(
    {
      context,
      initial: "going",
      states: { going: { on: { step: [{ guard, target: "done" }, { actions }] } }, done: {} },
    },
    implementations,
  );

const CASES = {
  "stops that look alike": () =>
    until(
      { stops: [{ room: "yard" }, { room: "hall" }, { room: "yard" }, { room: "gate" }], at: null },
      ({ context }) => context.at?.room === "gate",
      assign({ at: ({ context }) => context.stops[context.stops.indexOf(context.at) + 1] }),
    ),
  "stops that it made itself": () =>
    until(
      () => ({ stops: [{}, {}, {}], at: null }),
      ({ context }) => context.at === context.stops[2],
      assign({ at: ({ context }) => context.stops[context.stops.indexOf(context.at) + 1] }),
    ),
  "one object in its context, an `assign` and `params`": () => {
    const home = {};
    const guards = { isAt: ({ context }, place) => context.at === place && context.home === place };
    return until({ home, at: {} }, { type: "isAt", params: home }, assign({ at: home }), { guards });
  },
  "a constant of its file, and a list that it writes to": () => {
    const home = {};
    const guard = ({ context }) => context.at === home && context.seen.length === 3;
    return until({ at: home, seen: [] }, guard, ({ context }) => context.seen.push(1));
  },
  "a count in its `params`": () =>
    until({}, { type: "counts", params: { n: 0 } }, [], { guards: { counts: (_, params) => ++params.n > 3 } }),
  "a count in an event": () =>
    createMachine({
      initial: "going",
      on: { step: { actions: raise({ type: "count", n: 0 }) } },
      states: { going: { on: { count: { guard: ({ event }) => ++event.n > 3, target: "done" } } }, done: {} },
    }),
  "a Map, a Set, a Date and a typed array": () =>
    until(
      { map: new Map(), set: new Set(), date: new Date(0), words: new Int32Array(1) },
      ({ context: { map, set, date, words } }) => map.size + set.size + date.getTime() + words[0] === 12,
      ({ context: { map, set, date, words } }) => {
        map.set(map.size, []);
        set.add(set.size);
        date.setTime(++words[0]);
      },
    ),
  "a getter in its context": () =>
    until(
      {
        n: 0,
        get isTired() {
          return this.n > 2;
        },
      },
      ({ context }) => context.isTired,
      ({ context }) => context.n++,
    ),
};

test.each(Object.keys(CASES))("a machine with %s goes as in plain xstate, for each of two creatures", (name) => {
  const plain = createActor(CASES[name]()).start();
  const expected = Array.from({ length: STEPS }, () => {
    plain.send({ type: "step" });
    return plain.getSnapshot().value;
  });
  expect([expected[0], expected.at(-1)]).toEqual(["going", "done"]);

  const machine = CASES[name]();
  const impurity = impurityOf(machine);
  if (impurity !== undefined) markImpure(machine, impurity);
  const chart = chartOf(machine, ["step"]);
  const actors = new Actors();
  const modes = [0, 0];
  let tabled = 0;
  for (const state of expected) {
    for (const creature of [0, 1]) modes[creature] = actors.send(creature, chart, modes[creature], 0, [0]);
    tabled = chart.table?.next[tabled] ?? modes[0];
    expect([...modes, tabled].map((mode) => chart.modes[mode].name)).toEqual([state, state, state]);
  }
  expect(chart.table !== undefined).toBe(/^(stops|one object)/.test(name));
});
