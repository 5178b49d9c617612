import { expect, test } from "vitest";
import { check } from "../design/worlds.js";
import { builtIn, playing } from "./maze.js";

/** Plays moves, where "after ROOM" waits until footsteps have come to that room and gone again. */
function listenAndPlay(maze, plan) {
  const hears = (room) => maze.narrate("player").includes(`to the ${room} (you hear footsteps)`);
  let text = "";
  for (const step of plan.split(", ")) {
    const room = /^after (.*)/.exec(step)?.[1];
    if (room === undefined) text = maze.type(step);
    for (const wanted of room === undefined ? [] : [true, false]) while (hears(room) !== wanted) maze.type("wait");
  }
  return text;
}

test.each([
  ["tutorial", "nightwatch", "take, unlock, e, s, lead, n, e, drop, take brass, e, unlock, go out"],
  [
    "nightwatch",
    "gatehouse",
    "after west corridor, s, e, s, after long corridor, wait, after long corridor, after long corridor, " +
      "n, e, n, take, after east corridor, s, w, w, s, unlock, go out",
  ],
  [
    "gatehouse",
    "uprising",
    "e, s, take, n, e, e, after hall, after hall, s, lock, drop, s, s, take small, n, n, w, unlock, go out",
  ],
  [
    "uprising",
    "prison",
    "after wing, after wing, e, s, e, lead, w, n, e, n, lead, s, w, s, s, w, take, lead, e, e, e, unlock, go out",
  ],
])("%s is won without a catch by listening, and points to %s", async (name, next, plan) => {
  const maze = playing(await builtIn(name, ["lives=1"]));
  expect(listenAndPlay(maze, plan)).toMatch(new RegExp(`You win!\n.*"warren play ${next}"`));
});

test.each([
  ["nightwatch", "creatures.watchman.route=[long corridor]"],
  ["gatehouse", "keys.iron key.opens=0"],
  ["uprising", "creatures.Jonas.room=lodge", "leadership=1"],
])("%s cannot be won without a catch once its idea is taken away by %s", async (name, ...sets) => {
  const found = await check(await builtIn(name, ["lives=1"]));
  expect([found.verdict, found.shortest, found.certain, found.warnings]).toEqual(["winnable", true, true, []]);
  expect((await check(await builtIn(name, ["lives=1", ...sets]))).verdict).toBe("unwinnable");
});

test("the metrics count catches, followers led out and rooms seen", async () => {
  const maze = playing(await builtIn("tutorial"));
  expect(maze.run.metrics()).toEqual({ catches: 0, rescued: 0, roomsSeen: 1 });
  maze.type("take", "unlock", "e", "e", "e", "s", "lead", "n", "e", "drop", "take brass", "e", "unlock");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 0, roomsSeen: 5 });
  maze.type("go out");
  expect(maze.run.metrics()).toEqual({ catches: 1, rescued: 1, roomsSeen: 5 });
});
