import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startedRun } from "../../src/engine/local-run.js";
import { game } from "../../src/games/maze/game.js";
import { intentOf, LEAD, PASS, PICKUP } from "../../src/games/maze/rules/intents.js";
import { CARRIED } from "../../src/games/maze/rules/position.js";
import { builtIn, play, playing, scenarioOf } from "./maze.js";

const pass = (door) => intentOf(PASS, door);

test("a guard stays for an escapee who comes through its door, and they meet in the guard's room", async () => {
  const maze = await play("3 2 0 2 / 0 1 1 / 2 -1 1 / 0 0 0 / 1 2 0 / 0 0 / 1");
  maze.force(pass(0), pass(0));
  expect(maze.run.events()).toContainEqual({ type: "captured", room: 1, guards: 1, escapees: 1 });
});

test("a guard and an escapee change places through two different doors", async () => {
  const maze = await play("3 3 0 2 / 0 1 1 / 0 1 1 / 2 -1 1 / 0 0 0 / 1 2 0 / 0 0 / 2");
  maze.force(pass(0), pass(1));
  expect(maze.state()).toMatchObject({ caught: 0, rooms: [1, 0] });
});

test("a door into its own room stops no guard, and going through it is entering the room", async () => {
  const maze = await play("2 2 0 2 / 0 0 1 / 1 -1 1 / 0 0 0 / 0 2 0 / 0 0 / 1");
  maze.force(0, 0);
  expect(maze.state().caught).toBe(0);
  maze.force(pass(0), pass(0));
  expect(maze.run.events()).toContainEqual({ type: "moved", creature: 1, door: 0, to: 0 });
  expect(maze.state().caught).toBe(1);
});

test("a guard whose target escapes stays behind, and catches who is left", async () => {
  const maze = await play("2 1 0 3 / 0 1 1 / 0 0 0 / 0 1 0 / 0 2 1 / 0 0 / 0");
  expect(maze.state().following).toEqual([null, null, 1]);
  maze.force(0, pass(0), 0);
  expect(maze.state()).toMatchObject({ caught: 1, rooms: [0, null, 0], following: [null, null, null] });
});

test.each([
  ["auto", 0, [1, 2, 3]],
  ["room", 0, [1, 2, 3]],
  ["world", 1, [0, 2, 3]],
])("with recall=%s, a capture elsewhere counts as %i catches", async (recall, caught, rooms) => {
  const maze = await play("4 3 0 3 / 0 1 1 / 2 3 1 / 3 -1 0 / 0 0 0 / 2 1 0 / 3 2 1 / 0 0 / 2", [`recall=${recall}`]);
  maze.force(pass(0), pass(1), 0);
  expect(maze.state()).toMatchObject({ caught, rooms });
});

test("only the player handles keys and leads, and a guard may not take the exit", async () => {
  const maze = await play("2 1 1 3 / 0 -1 1 / 0 0 / 1 0 0 / 0 1 0 / 0 2 1 / 1 1 / 0");
  const before = maze.run.key();
  maze.force(0, intentOf(PICKUP, 0), pass(0));
  maze.force(0, 0, intentOf(LEAD, 1));
  expect(maze.run.key()).toBe(before);
  expect([maze.legal(1), maze.legal(2)]).toEqual([["wait", "pass 0"], ["wait"]]);
});

test("no integers from any creatures break an invariant", async () => {
  const scenario = await builtIn("prison");
  const intent = fc.oneof({ weight: 9, arbitrary: fc.nat(200) }, { weight: 1, arbitrary: fc.integer() });
  const ticks = fc.array(fc.array(intent, { minLength: 10, maxLength: 10 }), { minLength: 200, maxLength: 200 });
  const holds = (script) => {
    const maze = playing(scenario);
    for (const intents of script) {
      if (maze.run.outcome === null) maze.force(...intents);
      expect(maze.run.violation()).toBeUndefined();
    }
  };
  fc.assert(fc.property(ticks, holds), { seed: 1, numRuns: 15 });
});

test("equal positions have equal keys, however they were reached", async () => {
  const scenario = await scenarioOf("3 2 2 1 / 0 1 1 / 2 -1 1 / 0 0 / 0 1 / 0 0 0 / 2 0 / 1");
  const [direct, roundabout] = [playing(scenario), playing(scenario)];
  direct.type("take 0", "take 1");
  roundabout.type("take 1", "go 0", "drop 1", "take 1", "go 0", "take 0");
  expect(roundabout.run.key()).toBe(direct.run.key());
  expect(roundabout.legal()).toEqual(direct.legal());
});

describe("each invariant can fail", () => {
  const damage = {
    "only escapees leave the rooms": ({ now }) => now.place(2, -1),
    "escapees follow only the player, and guards only their targets": ({ now }) => now.follow(1, 2),
    "a follower is with its leader": ({ now }) => now.follow(2, 0),
    "each key is in one place": ({ now }) => now.keyPlace.fill(1),
    "capacity holds": ({ now }) => now.moveKey(0, CARRIED),
    "leadership holds": ({ now }) => now.follow(1, 0),
    "catches stop at the last life": ({ now }) => Object.assign(now, { caught: 6 }),
    "the head counts are right": ({ now }) => now.guardsIn[0]++,
  };
  test.each(game.invariants.map(({ name }) => name))("%s", async (name) => {
    const { run, world } = await play("2 1 1 3 / 0 1 0 / 0 0 / 0 0 0 / 0 1 0 / 1 2 0 / 0 0 / 0");
    expect(run.violation()).toBeUndefined();
    damage[name](world);
    expect(run.violation()?.invariant).toBe(name);
  });
});

test("the tallies count the starting room, the catch, the key and the rescue", async () => {
  const scenario = await builtIn("tutorial");
  const maze = playing(scenario);
  const tallies = game.tallies(scenario.setup);
  const counts = new Float64Array(tallies.reduce((sum, { size }) => sum + size, 0));
  maze.run.log.countInto(tallies, counts);
  maze.run.start(1);
  maze.type("take", "unlock", "go", "go guard", "go", "go dorm", "lead", "go", "go guard", "drop", "take brass");
  maze.type("go porch", "unlock", "go out");
  let at = 0;
  const found = tallies.map(({ name, size }) => [name, Array.from({ length: size }, () => counts[at++])]);
  expect(Object.fromEntries(found)).toEqual({
    visits: [1, 3, 1, 2, 1],
    captures: [0, 0, 0, 1, 0],
    catchers: [0, 0, 1],
    lastCatch: [0, 0, 0, 0, 0],
    rescued: [0, 1],
    keysTaken: [1, 1],
    keysUsed: [1, 1],
    catches: [0, 0, 0, 1, 0],
    doors: [2, 2, 2, 1, 1],
  });
});

test("every shrunk setup is smaller and playable", async () => {
  const scenario = await builtIn("prison");
  const size = (setup) => setup.creatureKind.length + setup.doorFrom.length + setup.keyRoom.length;
  const smaller = [...game.shrink(scenario.setup)];
  expect(smaller.length).toBeGreaterThan(size(scenario.setup));
  for (const { setup, creatures } of smaller) {
    expect(size(setup)).toBeLessThan(size(scenario.setup));
    expect(creatures[setup.player]).toBe(scenario.setup.player);
    const run = startedRun(game, { ...scenario, setup }, 1);
    while (run.outcome === null && run.tick < 30) run.step();
    expect(run.violation()).toBeUndefined();
  }
});

test("shrinking renumbers intents, and turns those for what is gone into waits", async () => {
  const { setup } = await scenarioOf("3 3 1 1 / 0 1 1 / 1 2 1 / 2 -1 1 / 0 0 / 0 0 0 / 1 0 / 2");
  const smaller = [...game.shrink(setup)].find(({ setup }) => setup.doorFrom.join() === "1,2");
  expect([pass(0), pass(2), intentOf(PICKUP, 0)].map(smaller.intent)).toEqual([0, pass(1), 0]);
});
