import { expect, test } from "vitest";
import { parse } from "yaml";
import { Level } from "../../src/games/maze/editor/level.js";
import { addRoom } from "../../src/games/maze/editor/page/changes.js";
import { sceneOf } from "../../src/games/maze/editor/page/picture.js";

const DOORS = "doors: [{ from: 0, to: 1 }, { from: 1, to: 2 }, { from: 1, to: 3 }]";
const spots = (level, drawnAt = new Map()) => sceneOf(level, drawnAt).places.map(({ at }) => at);

test.each(["rooms: 4", "rooms: [a, b, c, d]", "rooms: [{ name: a, at: [3, 3] }, b, c, d]"])(
  "adding a room to %s moves no other, then or when the level is opened again",
  (rooms) => {
    const level = new Level(parse(`${rooms}\n${DOORS}`));
    const drawnAt = new Map();
    const wanted = [...spots(level, drawnAt), [9, 0]];
    addRoom(level, [9, 0], 2);
    expect(spots(level, drawnAt)).toEqual(wanted);
    expect(spots(level)).toEqual(wanted);
  },
);

test("deleting a room that has no name moves no other", () => {
  const level = new Level(parse(`rooms: 4\n${DOORS}`));
  const drawnAt = new Map();
  const before = spots(level, drawnAt);
  level.delete({ sort: "room", id: 0 });
  expect(spots(level, drawnAt)).toEqual(before.slice(1));
});

test("a room with no place is drawn beside the later room that it opens onto", () => {
  const [[x, y]] = spots(new Level(parse("rooms: [a, { at: [9, 9] }]\ndoors: [{ from: 0, to: 1 }]")));
  expect(Math.hypot(x - 9, y - 9)).toBeLessThan(2);
});
