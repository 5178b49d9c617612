import { describe, expect, test } from "vitest";
import { KeyedDice } from "../../src/core/dice.js";
import { startedRun } from "../../src/engine/local-run.js";
import { Notebook } from "../../src/games/maze/behaviours/notebook.js";
import { Forecast } from "../../src/games/maze/behaviours/tactician/forecast.js";
import { PLACES } from "../../src/games/maze/behaviours/tactician/gait.js";
import { game } from "../../src/games/maze/game.js";
import { Diary, PAGES } from "../../src/games/maze/rules/diary.js";
import { generated, withRoutes } from "../design/worlds.js";
import { builtIn, play, playing, scenarioOf } from "./maze.js";

function playedOut(scenario, seed = 1) {
  const run = startedRun(game, scenario, seed);
  const catches = [];
  for (let began = 0; run.outcome === null; ) {
    run.step();
    const caught = run.events().find(({ type }) => type === "caught");
    if (caught === undefined) continue;
    catches.push(`room ${caught.room} at ${run.tick - began}`);
    began = run.tick;
  }
  return { outcome: run.outcome, catches, roomsSeen: run.metrics().roomsSeen };
}

describe("the forecast", () => {
  /** The guard sweeps from a to e and back in 8 ticks. The player has seen it all, and hides beside b. */
  const SWEPT = `
version: 1
game: maze
rooms: [a, b, c, d, e, den, lobby]
doors:
  - { from: a, to: b }
  - { from: b, to: c }
  - { from: c, to: d }
  - { from: d, to: e }
  - { from: den, to: b }
  - { name: gate, from: lobby, to: outside }
creatures:
  - { kind: player, room: den }
  - { kind: guard, room: a, route: [e, a] }
exit: gate
`;

  async function afterListening(ticks) {
    const maze = await play(SWEPT, ["player=tactician"]);
    const { setup, plan, told } = maze.world;
    for (let room = 0; room < 5; room++) {
      told.visited[room] = 1;
      told.seen.setUnlocked(room, true);
      told.diary.note(room, room === 0);
    }
    maze.type(...Array(ticks).fill("wait"));
    const tracks = new Forecast(new Notebook(setup, plan, told), told.diary).guards();
    return (room, ahead) => tracks.reduce((sum, track) => sum + track[ahead * PLACES + told.diary.pageOf(room)], 0);
  }

  test("knows when footsteps will come again", async () => {
    const chance = await afterListening(40);
    const likely = [...Array(12).keys()].filter((ahead) => chance(1, ahead) > 0.5);
    expect(likely).toEqual([1, 7, 9]);
    expect([2, 3, 4, 5, 6, 8].filter((ahead) => chance(1, ahead) > 0.05)).toEqual([]);
  });

  test("follows a guard into rooms that are out of earshot", async () => {
    const chance = await afterListening(40);
    // It is gone for five ticks, which it cannot spend in the dead end without being likelier to be heard.
    expect([2, 6].filter((ahead) => chance(2, ahead) > 0.5)).toEqual([2, 6]);
    expect(chance(3, 3)).toBeGreaterThan(2 * chance(3, 2));
  });
});

describe("the diary", () => {
  const blank = () => new Diary((_, length) => new Int32Array(length));
  const timesOf = (diary, sets, room) => [...diary.times].filter((_, line) => sets[line] & (1 << diary.pageOf(room)));
  function listen(diary, room, ...footsteps) {
    for (const heard of footsteps) {
      diary.nextTick();
      diary.note(room, heard === 1);
    }
  }

  test("expects the guards who set out after an unlocking to do so at the start of the next life", () => {
    const diary = blank();
    listen(diary, 7, 1, 0, 0);
    diary.noteLockTurned();
    listen(diary, 7, 0, 1, 0);
    diary.noteNewLife(true);
    expect([timesOf(diary, diary.heard, 7), timesOf(diary, diary.silent, 7)]).toEqual([[2], []]);
  });

  test("does not trust a silence in the next life, if a guard was trailing the party", () => {
    const diary = blank();
    listen(diary, 7, 0, 0);
    diary.noteShadow(7);
    listen(diary, 7, 0, 1);
    diary.noteNewLife(true);
    expect([timesOf(diary, diary.heard, 7), timesOf(diary, diary.silent, 7)]).toEqual([[2, 4], [1]]);
  });

  test("gives a new room the page that has gone longest unused, wiped", () => {
    const diary = blank();
    for (let room = 0; room < 31; room++) listen(diary, room, 1);
    listen(diary, 0, 1);
    listen(diary, 99, 0);
    expect([0, 1, 99].map((room) => diary.pageOf(room))).toEqual([0, -1, 1]);
    expect([timesOf(diary, diary.heard, 99), timesOf(diary, diary.silent, 99)]).toEqual([[], [33]]);
  });
});

describe("the tactician", () => {
  test("times the watchman, into whom the planner walks on every life", async () => {
    expect(playedOut(await builtIn("nightwatch", ["player=planner"])).outcome).toBe("lost");
    const { outcome, catches } = playedOut(await builtIn("nightwatch"));
    expect([outcome, new Set(catches).size]).toEqual(["won", catches.length]);
  });

  test("does not walk into the same sentry twice", async () => {
    const world = "2 2 0 2 / 0 1 1 / 1 -1 1 / 0 0 0 / 1 2 0 / 0 0 / 1";
    const catches = async (player) => playedOut(await scenarioOf(world, [player, "maxTicks=300"])).catches.length;
    expect([await catches("player=planner"), await catches("player=tactician")]).toEqual([5, 1]);
  });

  test("learns from a catch that sends only that room's creatures home", async () => {
    const { outcome, catches } = playedOut(await builtIn("nightwatch", ["recall=room"]));
    expect([outcome, new Set(catches).size]).toEqual(["won", catches.length]);
  });

  test.each([1, 35])(
    "keeps clear of %i guards behind the doors of a hub that has more than its diary has pages",
    async (guards) => {
      const spokes = Array.from({ length: 40 }, (_, i) => i + 1);
      const hub = {
        version: 1,
        game: "maze",
        rooms: 41,
        doors: [...spokes.map((to) => ({ from: 0, to })), { from: 40, to: "outside" }],
        creatures: [
          { kind: "player", room: 0 },
          ...spokes.slice(0, guards).map((room) => ({ kind: "guard", room, route: [room] })),
        ],
        exit: 40,
      };
      const level = await scenarioOf(JSON.stringify(hub), ["maxTicks=1000", "player=tactician"], "hub.json");
      expect(playedOut(level)).toMatchObject({ outcome: "won", catches: [] });
    },
  );

  test("spends a life on a key that it cannot get away with, since the key stays in its hand", async () => {
    const trap = `
version: 1
game: maze
rooms: [cell, hall, vault, alcove]
doors:
  - { from: cell, to: hall }
  - { from: hall, to: vault }
  - { from: vault, to: alcove }
  - { name: gate, from: cell, to: outside, locked: true }
keys: [{ room: vault, opens: gate }]
creatures:
  - { kind: player, room: cell }
  - { kind: guard, room: vault, route: [alcove, vault] }
exit: gate
`;
    const { outcome, catches } = playedOut(await scenarioOf(trap, ["maxTicks=1000", "player=tactician"]));
    expect([outcome, catches.length > 0]).toEqual(["won", true]);
  });

  test("wins generated levels with routes that the planner loses", async () => {
    const wins = { planner: 0, tactician: 0 };
    for (let seed = 0; seed < 10; seed++) {
      const world = await generated({ rooms: 16 }, seed);
      for (const player of Object.keys(wins)) {
        const level = await withRoutes(world, KeyedDice.from(seed), [`player=${player}`, "maxTicks=600"]);
        if (playedOut(level).outcome === "won") wins[player]++;
      }
    }
    expect(wins.tactician).toBeGreaterThan(Math.max(6, wins.planner));
  });

  test.each([
    ["tries again at a room that caught its party", 1],
    ["does not pace for ever beside an escapee whom a guard shadows", 46],
  ])("%s", async (_, seed) => {
    const level = await withRoutes(await generated({ rooms: 24 }, seed), KeyedDice.from(seed), [
      "maxTicks=1500",
      "player=tactician",
    ]);
    expect(playedOut(level).outcome).toBe("won");
  });

  test("wins a maze of more rooms than its diary has pages", async () => {
    const level = await withRoutes(await generated({ rooms: 50 }, 1), KeyedDice.from(1), [
      "maxTicks=1500",
      "player=tactician",
    ]);
    const { outcome, roomsSeen } = playedOut(level);
    expect([outcome, roomsSeen > PAGES]).toEqual(["won", true]);
  });

  test("decides alike in a run that was restored, and where it could not know the guard's route", async () => {
    const level = await builtIn("gatehouse");
    const [straight, restored] = [playing(level).run, playing(level).run];
    const rerouted = playing(await builtIn("gatehouse", ["creatures.sergeant.route=[porch, barracks]"])).run;
    while (straight.outcome === null) {
      const saved = straight.save();
      straight.step();
      for (const run of [restored, rerouted]) {
        run.restore(saved);
        run.step();
        expect(run.intents[0]).toBe(straight.intents[0]);
        if (run.outcome === null) run.step();
      }
    }
    expect(straight.outcome).toBe("won");
  });
});
