import { describe, expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { startedRun } from "../../src/engine/local-run.js";
import { KnownWays } from "../../src/games/maze/behaviours/known-ways.js";
import { UNLIMITED, Wayfinder } from "../../src/games/maze/behaviours/wayfinder.js";
import { game } from "../../src/games/maze/game.js";
import { compileText } from "../../src/scenario/compile.js";
import { documented, lab, randomWorld } from "../design/worlds.js";
import { builtIn, play, playing } from "./maze.js";

/** The corridor a-b-c-d, with the player's den off b, and a way round from a to c through e. */
const corridor = (guard, more = "") => `
version: 1
game: maze
rooms: [a, b, c, d, e, den]
doors:
  - { from: a, to: b }
  - { name: middle, from: b, to: c }
  - { from: c, to: d }
  - { name: bypass, from: a, to: e }
  - { from: e, to: c }
  - { name: flap, from: den, to: b, locked: true }
  - { name: gate, from: a, to: d }
keys: [{ room: den, opens: flap }]
creatures:
  - { kind: player, room: den }
  - { name: warden, kind: guard, ${guard} }
exit: gate
${more}`;

/** The guard's rooms after each command. A number stands for so many waits. */
function walk(maze, ...commands) {
  const lines = commands.flatMap((command) => (typeof command === "number" ? Array(command).fill("wait") : command));
  const roomAfter = (line) => {
    maze.type(line);
    return "abcde"[maze.state().rooms[1]];
  };
  return lines.map(roomAfter).join("");
}

describe("a guard", () => {
  test.each([
    ["pauses where a stop is named twice", "room: a, route: [a, c, c]", [], "bccbabccb"],
    ["begins with the first stop that is not its home", "room: b, route: [b, b, d, a]", [], "cdcbabbcd"],
    ["need not come home", "room: a, route: [c, d]", [], "bcdcdcdcd"],
    ["passes through a later stop without skipping to it", "room: a, route: [c, b, a]", [], "bcbabcbab"],
    ["stays at its only stop", "room: a, route: [c]", [], "bcccccccc"],
    ["stays at home if that is all its route", "room: a, route: [a, a]", [], "aaaaaaaaa"],
    ["never takes the exit as a short cut", "room: a, route: [d, a]", [], "bcdcbabcd"],
    ["goes round a locked door", "room: a, route: [c, a]", ["doors.middle.locked=true"], "eceaeceae"],
    [
      "waits while there is no way",
      "room: b, route: [a, c]",
      ["doors.1.locked=true", "doors.3.locked=true"],
      "aaaaaaaaa",
    ],
    ["takes its route from --set", "room: a", ["creatures.warden.route=[e, b]"], "eabaeabae"],
    ["walks it as a hunter too", "room: a, route: [a, c, c], behaviour: hunter", [], "bccbabccb"],
    ["stands if --set makes it a sentry", "room: a, route: [a, c]", ["guards=sentry"], "aaaaaaaaa"],
  ])("%s", async (_, guard, sets, rooms) => {
    expect(walk(await play(corridor(guard), sets), 9)).toBe(rooms);
  });

  test("sets out once a door is unlocked, and begins again when it is sent home", async () => {
    const maze = await play(corridor("room: a, route: [den, d]"));
    expect(walk(maze, "take", "unlock", 2)).toBe("aaba");
    expect(maze.state().caught).toBe(1);
    expect(walk(maze, "wait", "lock", 2)).toBe("bbbb");
  });

  test("begins again from the middle of its route, after a catch", async () => {
    const maze = await play(corridor("room: a, route: [c, a]"), ["doors.flap.locked=false"]);
    expect(walk(maze, 2, "go b", 4)).toBe("bcabcba");
  });
});

test.each([
  ["", [], ["planner", "rounds"]],
  ["options: { guards: patrol }", [], ["planner", "rounds"]],
  ["options: { guards: hunter, player: planner }", [], ["planner", "hunter"]],
  ["", ["player=planner", "guards=patrol"], ["planner", "patrol"]],
])("with a route, %j and --set %j, the behaviours are %j, and survive conversion", async (options, sets, names) => {
  const { run } = await play(corridor("room: a, route: [c, a]", options), sets);
  expect([0, 1].map(run.cast.behaviour)).toEqual(names);
  const document = (await game.authoring()).document(run.world.setup);
  const again = playing(await documented(document, names[1] === "hunter" ? ["guards=hunter"] : []));
  expect([0, 1].map(again.run.cast.behaviour)).toEqual(names);
  expect(document.creatures[1].route).toEqual(["c", "a"]);
});

test("every fault of a maze is reported, each at its path", async () => {
  const text = corridor("room: cellar, route: [a, attic, 9]")
    .replace("kind: player,", "kind: player, route: [a],")
    .replace("opens: flap", "opens: flip")
    .replace("exit: gate", "exit: gait")
    .replace("from: a, to: d", "from: a, to: outside");
  expect((await compileText(text)).faults.map(({ path }) => path.join(".")).sort()).toEqual([
    "creatures.0.route",
    "creatures.1.room",
    "creatures.1.route.1",
    "creatures.1.route.2",
    "exit",
    "keys.0.opens",
  ]);
});

test("shrinking keeps a guard's route with the guard", async () => {
  const { setup } = await builtIn("uprising");
  for (const smaller of game.shrink(setup)) {
    const turnkey = smaller.creatures.indexOf(5);
    expect(smaller.setup.routes?.[turnkey]).toEqual(turnkey < 0 ? undefined : setup.routes[5]);
  }
});

test("the search from both ends finds the door that a plain flood does", async () => {
  const dice = KeyedDice.from(3);
  for (let i = 0; i < 60; i++) {
    const { world } = startedRun(game, await lab(randomWorld(dice, 14)), 1);
    const { setup, now } = world;
    for (let door = 0; door < setup.doorFrom.length; door++) now.setUnlocked(door, dice.chance(0.9));
    const wayfinder = new Wayfinder(world);
    for (let from = 0; from < setup.rooms; from++) {
      const [maxDoors, maxRooms] = [dice.below(7), dice.chance(0.5) ? UNLIMITED : 1 + dice.below(6)];
      const expected = Array(setup.rooms).fill(-1);
      const reached = new Map([[from, { first: -1, depth: 0 }]]);
      for (const [room, { first, depth }] of reached) {
        for (const [door, one] of setup.doorFrom.entries()) {
          const far = one === room ? setup.doorTo[door] : setup.doorTo[door] === room ? one : from;
          if (depth === maxDoors || door === setup.exit || !now.isUnlocked(door) || reached.has(far)) continue;
          if (expected[far] < 0) expected[far] = depth === 0 ? door : first;
          if (reached.size < maxRooms) reached.set(far, { first: expected[far], depth: depth + 1 });
        }
      }
      expect(expected.map((_, to) => (to === from ? -1 : wayfinder.firstDoor(from, to, maxDoors, maxRooms)))).toEqual(
        expected,
      );
    }
  }
});

test("the ways that are kept are those that a new search finds, as locks turn", async () => {
  const dice = KeyedDice.from(4);
  let found = 0;
  for (let i = 0; i < 40; i++) {
    const { world } = startedRun(game, await lab(randomWorld(dice, 30)), 1);
    const { setup, now } = world;
    const known = new KnownWays(world, new Wayfinder(world));
    const fresh = new Wayfinder(world);
    for (let door = 0; door < setup.doorFrom.length; door++) now.setUnlocked(door, true);
    for (let serial = 1; serial <= 4; serial++) {
      now.setUnlocked(dice.below(setup.doorFrom.length), dice.chance(0.3));
      const to = dice.below(Math.min(2, setup.rooms));
      const rooms = [...Array(setup.rooms).keys()].filter((from) => from !== to);
      const doors = rooms.map((from) => known.firstDoor(from, to, serial));
      expect(doors).toEqual(rooms.map((from) => fresh.firstDoor(from, to, UNLIMITED, UNLIMITED)));
      found += doors.filter((door) => door >= 0).length;
    }
  }
  expect(found).toBeGreaterThan(500);
});
