import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { defineGame } from "../../src/define/extensions.js";
import { nodeHost } from "../../src/host/node.js";
import { env } from "../../src/library/env.js";
import { loadScenario } from "../../src/library/load-in-node.js";
import { start } from "../../src/library/start.js";
import { readSource } from "../../src/scenario/source.js";
import { Environment } from "../../src/tools/env/environment.js";
import { ROOT, scratch, warrenJson } from "../support/warren.js";

const opened = async (name, set = {}, copies = 1, load = []) =>
  env(await loadScenario(name, { set, load }), { copies, seed: 1 });

/** One copy, with its actions and the parts of its observation by name. */
async function single(name, set) {
  const batch = await opened(name, set);
  let step = batch.reset();
  return {
    batch,
    take(...names) {
      for (const action of names) step = batch.step([batch.actions.indexOf(action)]);
      return {
        reward: step.rewards[0],
        terminated: step.terminated[0],
        truncated: step.truncated[0],
        outcome: batch.outcomes[step.outcomes[0]],
      };
    },
    allowed: () => batch.actions.filter((_, action) => step.masks[action] === 1),
    seen() {
      let at = 0;
      return Object.fromEntries(
        batch.fields.map(({ name, size }) => [name, Array.from({ length: size }, () => step.observations[at++])]),
      );
    },
  };
}

const ones = (flags) => flags.flatMap((flag, i) => (flag === 1 ? [i + 1] : []));
const GOING_ON = { reward: 0, terminated: 0, truncated: 0, outcome: undefined };

describe.each([
  ["prison", {}],
  ["labyrinth", {}],
  ["wumpus", {}],
  ["race", {}],
  ["race", { human: "M", width: 300 }],
  ["tag", {}, [join(ROOT, "examples/tag.ts")]],
])("%s with %j", (name, set, load = []) => {
  test("stays in bounds, masks as play allows, and gives each episode the text and digest that play gives", async () => {
    const scenario = await loadScenario(name, { set: { ...set, maxTicks: 25 }, load });
    const batch = await env(scenario, { seed: 7, copies: 2 });
    const bounds = batch.fields.flatMap(({ size, low, high }) => Array(size).fill([low, high]));
    const dice = KeyedDice.from(0);
    for (let episode = 0; episode < 4; episode++) {
      let step = batch.reset();
      const played = await start(scenario, { seed: step.seeds[0], human: true });
      while (step.outcomes[0] < 0) {
        expect(
          bounds.filter(([low, high], i) => !(step.observations[i] >= low && step.observations[i] <= high)),
        ).toEqual([]);
        const allowed = [...batch.actions.keys()].filter((action) => step.masks[action] === 1);
        if (name !== "wumpus")
          expect(allowed.map((action) => batch.actions[action]).sort()).toEqual(played.report.legal.toSorted());
        const action = dice.chance(0.2)
          ? dice.below(batch.actions.length)
          : allowed[dice.below(Math.min(allowed.length, 25))];
        step = batch.step([action, dice.below(batch.actions.length)]);
        const { commands, ...told } = await batch.episode(0);
        const { ok, tick, outcome, digest, text } = await played.send(commands.at(-1));
        expect([ok, told]).toEqual([true, { seed: step.seeds[0], tick, outcome, digest, text }]);
        expect(batch.outcomes[step.outcomes[0]]).toBe(outcome ?? (tick === 25 ? "timeout" : undefined));
      }
    }
  });
});

test("the maze shows what has been seen, charges for a catch and pays for the escape", async () => {
  const { take, seen, allowed } = await single("tutorial");
  expect(allowed()).toEqual(["wait", "pickup 0"]);
  expect(seen()).toMatchObject({ here: [1, 0, 0, 0, 0], locked: [1, 0, 0, 0, 0], keyRoom: [1, 0], keyOpens: [1, 0] });
  expect(take("pickup 0", "unlock 0", "pass 0")).toEqual(GOING_ON);
  expect(seen()).toEqual({
    ...{ here: [0, 1, 0, 0, 0], visited: [1, 1, 0, 0, 0], guards: [0, 0, 0, 1, 0] },
    ...{ doorFrom: [1, 2, 2, 0, 0], doorTo: [2, 3, 4, 0, 0], doorHere: [1, 1, 1, 0, 0] },
    ...{ locked: [0, 0, 0, 0, 0], exit: [0, 0, 0, 0, 0], footsteps: [0, 0, 1, 0, 0] },
    ...{ keyRoom: [0, 0], keyOpens: [1, 0], carried: [1, 0] },
    ...{ escapeeRoom: [2, 0, 0], guardHere: [0, 0, 0], following: [0, 0, 0], caught: [0] },
  });
  expect(take("pass 2")).toEqual({ ...GOING_ON, reward: -0.2 });
  take("pass 0", "pass 1", "lead 1", "pass 1", "pass 2");
  expect(seen()).toMatchObject({ escapeeRoom: [4, 4, 0], guardHere: [0, 0, 1], following: [0, 1, 1], caught: [1] });
  expect(take("drop 0", "pickup 1", "pass 3", "unlock 4", "pass 4")).toEqual({
    reward: 1,
    terminated: 1,
    truncated: 0,
    outcome: "won",
  });
});

test("a labyrinth's doors fit its shape whatever the seed", async () => {
  for (const rooms of [5, 30]) {
    const batch = await opened("labyrinth", { "generate.rooms": rooms }, 40);
    batch.reset();
    const doors = await Promise.all(
      Array.from(
        { length: 40 },
        async (_, copy) =>
          JSON.parse((await batch.recording(copy)).split("\n")[0]).scenario.setup.doorFrom.$int32.length,
      ),
    );
    expect(Math.max(...doors)).toBeLessThanOrEqual(batch.fields.find(({ name }) => name === "locked").size);
  }
});

test("the cave's shots are masked until the arrow is found, and go by the tunnels in order", async () => {
  const start = "{ player: 1, wumpus: 11, pit1: 5, pit2: 17, bats1: 19, bats2: 20, arrow: 2 }";
  const { batch, take, seen, allowed } = await single("wumpus-course", { start });
  expect([batch.actions.length, allowed().length]).toEqual([45, 24]);
  expect([ones(seen().here), ones(seen().draft), seen().hasArrow]).toEqual([[1], [1], [0]]);
  expect(take("shoot a", "move a")).toEqual(GOING_ON);
  expect([ones(seen().visited), ones(seen().pitless), seen().hasArrow, allowed().length]).toEqual([
    [1, 2],
    [1, 2, 3, 10],
    [1],
    45,
  ]);
  expect(take("shoot cb")).toMatchObject({ reward: 1, outcome: "won" });
  expect((await batch.episode(0)).commands).toEqual(["wait", "m 2", "s 2 10 11"]);
  expect(take("guess 3")).toEqual(GOING_ON);
  expect(take("guess 3")).toMatchObject({ reward: -1, terminated: 1, outcome: "lost" });
});

test("the race shows the board, and pays for a win", async () => {
  const pieces = "{ mountain: [2, 0], carrots: [[1, 0]] }";
  const { take, seen } = await single("race", { runners: "[{ name: B, at: [0, 0] }]", pieces, carrots: 1 });
  take("e");
  expect(seen()).toEqual({
    runnerX: [2],
    runnerY: [1],
    carrotX: [0],
    carrotY: [0],
    mountainX: [3],
    mountainY: [1],
    carried: [1],
    shiftIn: [0],
  });
  expect(take("e")).toEqual({ reward: 1, terminated: 1, truncated: 0, outcome: "B" });
});

test("an episode cut short is truncated, the next step begins another, and its recording verifies", async () => {
  const { batch, take } = await single("prison", { maxTicks: 3 });
  expect(take("wait", "wait", "wait")).toEqual({ reward: 0, terminated: 0, truncated: 1, outcome: "timeout" });
  const { digest } = await batch.episode(0);
  const replayed = await warrenJson(["replay", scratch()("episode.jsonl", await batch.recording(0))]);
  expect(replayed.at(-1)).toMatchObject({ tick: 3, digest });
  expect(take("wait")).toEqual(GOING_ON);
  expect(await batch.episode(0)).toMatchObject({ tick: 0, seed: expect.toSatisfy((seed) => seed !== 1) });
});

test("a bad request is refused before any copy moves", async () => {
  const batch = await opened("tutorial", {}, 2);
  expect(() => batch.step([0, 0])).toThrow("Reset the environment");
  expect([...batch.reset().seeds]).toEqual([1, 2]);
  for (const action of [26, -1, 0.5, Number.NaN]) {
    expect(() => batch.step([0, action])).toThrow(
      `action of copy 1 must be a whole number from 0 to 25, but found ${action}.`,
    );
  }
  expect(() => batch.step([0])).toThrow("Expected 2 actions");
  expect(() => batch.reset([5, 2 ** 53])).toThrow("seed of copy 1");
  await expect(batch.episode(2)).rejects.toThrow("no copy 2");
  expect(await batch.episode(0)).toMatchObject({ seed: 1, tick: 0 });
  expect([...batch.reset([-2, 9]).seeds]).toEqual([1, 9]);
});

test("what cannot be an environment says why", async () => {
  await expect(opened("race", { order: "arrival" })).rejects.toThrow("which thread answers first");
  await expect(opened("labyrinth", { "generate.rooms": 2000 }, 5000)).rejects.toThrow(/Use at most [\d,]+ copies/);
});

test("an episode that cannot be repeated is not passed off as a run", async () => {
  const { game, resolve } = await readSource("wumpus");
  let calls = 0;
  const restless = {
    ...game,
    resolve(world, tick) {
      tick.emit(0, calls++);
      return game.resolve(world, tick);
    },
  };
  const batch = await Environment.open(nodeHost, restless, await resolve([]), 1, 1);
  batch.reset();
  batch.step([0]);
  await expect(batch.recording(0)).rejects.toThrow("went differently");
});

/** A walk along a line. Random play never gets as far as step 60, where `walk` ends. */
async function line(members, copies = 1) {
  const game = defineGame({
    name: "line",
    commands: ["wait", "back", "on"],
    open: (_, columns) => columns.rules("x", 1),
    resolve(x, { intents }) {
      x[0] += [0, -1, 1][intents[0]];
    },
    ...members,
  });
  const scenario = { game: "line", name: "line", options: { maxTicks: 1000 }, setup: {} };
  const batch = await Environment.open(nodeHost, game, scenario, copies, 1);
  const walk = () => {
    batch.reset();
    for (let step = 0; step < 60; step++) batch.step(Array(copies).fill(2));
    return [...batch.latest.observations];
  };
  return { batch, walk };
}

const viewing = (view) => ({ telling: { view: ([x]) => view(x) } });

function learning(field, read) {
  const task = {
    fields: [{ name: "x", size: 1, high: 100, ...field }],
    actions: ["wait", "back", "on"],
    observe: ([x], observation) => observation.fill(read(x)),
    allow: (_, mask) => mask.fill(1),
    intent: (_, action) => action,
    score: () => 0,
  };
  return { learning: async () => ({ task: () => task }) };
}

test.each([
  ["whole numbers", viewing((x) => ({ x })), Int32Array, [60]],
  ["fractions", viewing((x) => ({ x: x / 7, far: x > 50 })), Float64Array, [60 / 7, 1]],
  ["large numbers", viewing((x) => ({ x: 2 ** 40 + x })), Float64Array, [2 ** 40 + 60]],
  ["a task's real field", learning({ real: true }, (x) => x / 7), Float64Array, [60 / 7]],
])("%s are observed as they are", async (_, members, Numbers, seen) => {
  for (const copies of [1, 2]) {
    const { batch, walk } = await line(members, copies);
    expect(walk()).toEqual(Array(copies).fill(seen).flat());
    expect(batch.latest.observations).toBeInstanceOf(Numbers);
  }
});

test("a word that shows only once the game is over has a field", async () => {
  const { batch } = await line({ ...viewing((x) => (x > 0 ? "over" : "on")), resolve: (x) => ++x[0] && "won" });
  expect(batch.fields.map(({ name }) => name)).toEqual(["view=on", "view=over"]);
});

test.each([
  ['no field for "view.zone=near"', viewing((x) => ({ zone: x > 50 ? "near" : "far" }))],
  ['no field for "view.1"', viewing((x) => (x > 50 ? [x, x] : [x]))],
  ['"view.x" is 25.5', viewing((x) => ({ x: x > 50 ? x / 2 : x }))],
  ['"view.x" is NaN', viewing((x) => ({ x: x > 50 ? Number.NaN : x / 2 }))],
  ['"x" is 0.5', learning({}, (x) => x / 2)],
  ['"x" is 260', learning({}, (x) => x * 10)],
  [
    'no action for "command 3"',
    {
      commands: {
        interpret() {},
        legal: ([x]) => (x > 50 ? [0, 1, 2, 3] : [0, 1, 2]),
        spell: (_world, _creature, intent) => `command ${intent}`,
      },
    },
  ],
])("what an observation or a mask cannot hold is a failure: %s", async (message, members) => {
  expect((await line(members)).walk).toThrow(message);
});
