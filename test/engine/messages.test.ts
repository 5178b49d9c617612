import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assign, createMachine, emit } from "xstate";
import { markImpure } from "../../src/engine/behaviours/chart.js";
import { History } from "../../src/engine/history/history.js";
import { startedRun } from "../../src/engine/local-run.js";
import { defineBehaviour, defineGame, defineMetric, defineRole, NEXT_ROUND } from "../../src/index.js";
import { assembleGame } from "../../src/plugins/assemble.js";
import { scratch, warren, warrenJson } from "../support/warren.js";
import gossip from "./toys/gossip.js";

const GOSSIP = ["gossip", "--load", join(import.meta.dirname, "toys/gossip.ts")];

/** Each creature's tactic is `act`, and `got` lists the events that the machines take. */
function talking({ size = 4, act = () => {}, machine, engine, options = {}, ...more }) {
  const got = [];
  const listener = createMachine({
    meta: { tactic: "act" },
    on: { "*": { actions: ({ event }) => got.push(event.type) } },
  });
  markImpure(listener, "takes notes");
  const game = defineGame({
    name: "talk",
    messages: ["Beta", "alpha", "gamma"],
    roles: [defineRole({ name: "one", tactics: { act }, behaviours: [{ name: "one", machine: machine ?? listener }] })],
    cast: () => ({ size }),
    open: (_, columns) => ({ states: columns.states() }),
    resolve() {},
    ...more,
  });
  const run = startedRun(game, { options: { maxTicks: 100, ...options }, setup: {} }, 1, engine);
  const step = () => {
    got.length = 0;
    run.step();
    return [...got];
  };
  return { run, step };
}

const heardBy = (run, word) =>
  Array.from({ length: run.cast.size }, (_, id) => run.messenger.heard(id, word, run.number + 1)?.sender);

test("words arrive in the next tick, once each, in alphabetical order and before the percept", () => {
  const act = (_, self) => {
    if (self.id === 1 && self.tick === 1) for (const word of ["gamma", "Beta", "alpha", "gamma"]) self.send(word);
  };
  const { step } = talking({ size: 2, act });
  expect(step()).toEqual(["tick", "tick"]);
  expect(step()).toEqual(["alpha", "Beta", "gamma", "tick", "tick"]);
  expect(step()).toEqual(["tick", "tick"]);
});

test("of several senders the lowest counts, and nobody hears itself", () => {
  const { run } = talking({ size: 5, act: (_, self) => void (self.id > 0 && self.send("alpha")) });
  run.step();
  expect(heardBy(run, "alpha")).toEqual([1, 2, 1, 1, 1]);
});

test("a tactic and the rules can send to one creature", () => {
  const act = (_, self) => void (self.id === 3 && self.send("alpha", 1));
  const quiet = [];
  const resolve = (_, tick) => {
    tick.send("gamma", 2);
    quiet.push(tick.isQuiet);
  };
  const { run } = talking({ act, resolve });
  expect(run.isQuiet).toBe(true);
  run.step();
  expect(quiet).toEqual([false]);
  expect(heardBy(run, "alpha")).toEqual([undefined, 3, undefined, undefined]);
  expect(heardBy(run, "gamma")).toEqual([undefined, undefined, -1, undefined]);
});

test("on a grid a word carries to the same and the neighbouring squares, as they were when the tick began", () => {
  const { run } = talking({
    act: (_, self) => void (self.id === 0 && self.send("alpha")),
    cast: () => ({ kinds: { one: { capacity: 5 } } }),
    open: (_, columns) => ({ all: columns.population("one", columns.grid({ width: 9, height: 1 })) }),
    start: ({ all }) => [4, 4, 5, 6].forEach((square) => void all.add(square)),
    resolve: ({ all }) => void all.moveTo(0, 7),
  });
  run.step();
  expect(heardBy(run, "alpha")).toEqual([undefined, 0, 0, undefined, undefined]);
  expect(run.messenger.heard(2, "alpha", 2)).toEqual({ sender: 0, place: 4, tick: 2 });
});

test("a creature that is asked only in a later round gets each tick's word once", () => {
  let round = 0;
  const { step } = talking({
    size: 2,
    act: (_, self) => void (self.id === 0 && self.send("alpha")),
    isAsked: (_, id) => id === Math.min(1, round),
    resolve() {
      round = (round + 1) % 3;
      return round > 0 ? NEXT_ROUND : undefined;
    },
  });
  step();
  for (let tick = 0; tick < 3; tick++) expect(step()).toEqual(["tick", "alpha", "tick", "tick"]);
});

test("a newborn does not get what was sent to the dead one whose number it has", () => {
  const { run } = talking({
    act: (_, self) => self.send("alpha"),
    cast: () => ({ kinds: { one: { capacity: 2 } } }),
    open: (_, columns) => ({ all: columns.population("one") }),
    start: ({ all }) => [all.add(), all.add()],
    resolve({ all }) {
      all.remove(1);
      all.add();
    },
  });
  run.step();
  expect(heardBy(run, "alpha")).toEqual([1, undefined]);
});

test.each([
  [(self) => self.send("alpah"), /no message "alpah". Did you mean "alpha"/],
  [(self) => self.send("alpha", 4), /no creature 4 to send/],
  [(self) => self.send("alpha", 0.5), /no creature 0.5 to send/],
  [(self) => self.heard("gama"), /Did you mean "gamma"/],
])("a slip in a tactic is named: %s", (slip, message) => {
  expect(() => talking({ act: (_, self) => void slip(self) }).step()).toThrow(message);
});

describe.each(["tables", "actors", "no table"])("states, with %s", (engine) => {
  const world = (config, more) => {
    const machine = createMachine(config);
    if (engine === "no table") markImpure(machine, "is kept from being tabled");
    return talking({ machine, engine: engine === "actors" ? engine : "tables", ...more }).run;
  };
  const life = {
    type: "parallel",
    context: ({ input }) => ({ days: input.days }),
    states: {
      health: {
        initial: "well",
        states: {
          well: { entry: assign({ days: 99 }) },
          ill: {
            initial: "mild",
            states: { mild: {}, grave: { meta: { birth: true }, entry: emit({ type: "alpha" }) } },
            after: { illness: "well" },
          },
        },
      },
      mood: { initial: "calm", states: { calm: { on: { alpha: "afraid" } }, afraid: {} } },
    },
  };
  const born = (state) => {
    const machine = createMachine(life, { delays: { illness: ({ context }) => context.days } });
    if (engine === "no table") markImpure(machine, "is kept from being tabled");
    return talking({
      machine,
      engine: engine === "actors" ? engine : "tables",
      options: { days: 2 },
      cast: () => ({ kinds: { one: { capacity: 4 } } }),
      open: (_, columns) => ({ all: columns.population("one"), states: columns.states() }),
      start: ({ all }) => [all.add(), all.add(undefined, state)],
    }).run;
  };

  test("one that is born in a state runs its entry actions and timers, and not those of the initial state", () => {
    const run = born("health.ill.grave");
    const { of, isIn, count } = run.world.states;
    const seen = [0, 1, 2, 3].map(() => {
      const now = [of(0), of(1), count("health.ill"), count("health")];
      run.step();
      return now;
    });
    expect(seen).toEqual([
      ["health.well+mood.calm", "health.ill.grave+mood.calm", 1, 2],
      ["health.well+mood.calm", "health.ill.grave+mood.calm", 1, 2],
      ["health.well+mood.afraid", "health.ill.grave+mood.calm", 1, 2],
      ["health.well+mood.afraid", "health.well+mood.calm", 0, 2],
    ]);
    expect([isIn(0, "mood.afraid"), isIn(1, "mood.afraid"), isIn(2, "health.well")]).toEqual([true, false, false]);
  });

  test("an unknown state is named", () => {
    const { count } = born("health.ill.grave").world.states;
    expect(() => count("health.wel")).toThrow(/Did you mean "health.well"/);
    expect(() => count("afraid")).toThrow(/Choose from mood.afraid\.$/);
    expect(() => born("health.ill")).toThrow(/meta: { birth: true }/);
  });

  test("a tactic sees the others' states as they were when the round began", () => {
    const seen = [];
    const act = ({ states }, self) => void seen.push([self.id, states.count("new")]);
    const config = { meta: { tactic: "act" }, initial: "old", states: { old: { on: { tick: "new" } }, new: {} } };
    const run = world(config, { size: 3, act });
    run.step();
    expect(seen).toEqual([0, 1, 2].map((id) => [id, 0]));
    expect(run.world.states.count("new")).toBe(3);
  });
});

describe("the check on loading", () => {
  const warningsOf = async (...machines) => {
    const warnings = [];
    const exported = machines.map((config, i) =>
      defineBehaviour({ game: "maze", role: "guard", name: `mine${i}`, machine: createMachine(config) }),
    );
    await assembleGame("maze", [{ file: "mine.ts", exported }], (warning) => warnings.push(warning));
    return warnings.join("\n");
  };
  const caller = { on: { targetNear: { actions: emit({ type: "whistle" }) } } };

  test("passes a word that one behaviour sends and another takes, in either order", async () => {
    expect(await warningsOf(caller, { on: { whistle: {} } })).toBe("");
    expect(await warningsOf({ on: { whistle: {} } }, caller)).toBe("");
  });

  test("warns of a word that nobody takes, and of one that nobody sends", async () => {
    const warnings = await warningsOf(caller, { on: { whistel: {} } });
    expect(warnings).toMatch(/"whistle" is sent and never taken, and "whistel" is awaited and never sent/);
    expect(warnings).not.toMatch(/Did you mean/);
    const unlike = await warningsOf(caller, { on: { thunderclap: {} } });
    expect(unlike).toMatch(/sends "whistle", which no machine takes/);
    expect(unlike).toMatch(/no percept or message "thunderclap".*nobody sends/);
  });

  test("warns of a state that nothing leads to", async () => {
    const states = {
      start: { on: { quiet: "deep.second" } },
      deep: { initial: "first", states: { first: {}, second: {} } },
      orphan: { initial: "inner", states: { inner: {} }, on: { quiet: "start" } },
      cradle: { meta: { birth: true } },
    };
    const lost = (await warningsOf({ initial: "start", states })).match(/(?<=the state ")[\w.]+/g);
    expect(lost).toEqual(["deep.first", "orphan"]);
  });

  test("refuses a payload", async () => {
    await expect(warningsOf({ entry: emit({ type: "whistle", room: 3 }) })).rejects.toThrow(/`room`.*no payload/);
  });
});

test("a metric that is added to a game can count states", async () => {
  const metric = defineMetric({ game: "gossip", name: "telling", read: (_, states) => states.count("telling") });
  const game = await assembleGame("gossip", [{ file: "mine.ts", exported: [gossip, metric] }]);
  expect(startedRun(game, { options: {}, setup: { behaviour: "tabled" } }, 1).metrics().telling).toBe(2);
});

describe.each(["tabled", "counting"])("a seed is a run of %s creatures that talk", (behaviour) => {
  const args = [...GOSSIP, "--set", `behaviour=${behaviour}`, "--seed", 3];

  test("through going back to any tick", async () => {
    const history = new History(startedRun(gossip, { options: { maxTicks: 99 }, setup: { behaviour } }, 3));
    history.start(3);
    while (history.run.outcome === null) await history.play();
    const digest = history.run.log.digest();
    for (let position = history.length - 1; position >= 0; position--) {
      await history.goTo(position);
      await history.goTo(history.length);
      expect(history.run.log.digest()).toBe(digest);
    }
  });

  test("on threads, in a replay, and with killed workers", async () => {
    const file = scratch()("run.jsonl");
    const watched = await warrenJson(["watch", ...args, "--speed", "max", "--workers", 3, "--record", file]);
    const run = startedRun(gossip, { options: { maxTicks: 99 }, setup: { behaviour } }, 3);
    while (run.outcome === null) run.step();
    expect(watched.at(-1)).toMatchObject({ digest: run.log.digest(), metrics: run.metrics() });
    expect(readFileSync(file, "utf8")).toMatch(/"version":3.*"word":"whisper"/s);
    const replayed = await warrenJson(["replay", file, ...GOSSIP.slice(1), "--speed", "max"]);
    expect(replayed.map(({ digest, metrics }) => [digest, metrics])).toEqual(
      watched.map(({ digest, metrics }) => [digest, metrics]),
    );
    expect(await warren(["stress", ...args, "--chaos", "--runs", 6, "--workers", 1])).toMatchObject({ status: 0 });
  });
});
