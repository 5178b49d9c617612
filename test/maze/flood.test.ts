import { expect, test } from "vitest";
import { Flood } from "../../src/games/maze/flood.js";
import { NONE, OUTSIDE } from "../../src/games/maze/setup.js";

// Doors 0 to 3 join rooms 0-1, 0-2, 1-3 and 2-3. Door 4 joins 3-4, and door 5 leads out of room 4.
const plan = {
  doorsStart: Int32Array.of(0, 2, 4, 6, 9, 11),
  doors: Int32Array.of(0, 1, 0, 2, 1, 3, 2, 3, 4, 4, 5),
  beyond: Int32Array.of(1, 2, 0, 3, 0, 3, 1, 2, 4, 3, OUTSIDE),
  remoteness: new Int32Array(5),
};
const anyDoor = () => true;

test("of two shortest ways it takes the one by the lower door, and it never goes outside", () => {
  const flood = new Flood(5).begin(0);
  expect(flood.spread(plan, anyDoor)).toBe(NONE);
  expect(flood.reached()).toEqual([0, 1, 2, 3, 4]);
  expect(flood.wayTo(4)).toEqual([0, 2, 4]);
  expect([flood.firstDoorTo(4), flood.lastDoorTo(4), flood.distanceTo(4)]).toEqual([0, 4, 3]);
  expect([flood.firstDoorTo(0), flood.lastDoorTo(0), flood.distanceTo(0)]).toEqual([NONE, NONE, 0]);
});

test("it keeps to what is passable, stops at a goal, and forgets the last search", () => {
  const flood = new Flood(5);
  flood.begin(4).spread(plan, anyDoor);
  const isOpen = (door) => door !== 2;
  expect(flood.begin(0).spread(plan, isOpen, (room) => room === 3)).toBe(3);
  expect(flood.wayTo(3)).toEqual([1, 3]);
  expect(flood.distanceTo(4)).toBe(NONE);
});
