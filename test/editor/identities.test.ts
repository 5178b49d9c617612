import { expect, test } from "vitest";
import { parse } from "yaml";
import { identitiesAfter } from "../../src/games/maze/editor/identities.js";
import { Level } from "../../src/games/maze/editor/level.js";

const DOORS = "rooms: [a, b, c]\ndoors: [{ from: a, to: b }, { from: b, to: c }]";

// The last column has, for each thing afterwards, the number that it had before, or -1.
test.each([
  ["a room is added on top", "room", "rooms: [a, b]", "rooms: [z, a, b]", [-1, 0, 1]],
  ["rooms are shuffled and changed", "room", "rooms: [a, b]", "rooms: [{ name: B, at: [0, 0] }, a]", [1, 0]],
  ["a room is renamed", "room", "rooms: [a, b, c]", "rooms: [a, z, c]", [0, 1, 2]],
  ["one room goes and another comes", "room", "rooms: [a, b]", "rooms: [z, a]", [-1, 0]],
  ["a room is replaced", "room", "rooms: [{ name: a, at: [0, 0] }]", "rooms: [{ name: z, at: [1, 0] }]", [-1]],
  ["a door's room is renamed", "door", DOORS, "rooms: [a, z, c]\ndoors: [{ from: z, to: c }]", [1]],
  ["a door is locked", "door", DOORS, DOORS.replace("to: c", "to: c, locked: true"), [0, 1]],
])("things are known again when %s", (_, sort, one, other, origins) => {
  const before = new Level(parse(one));
  const after = identitiesAfter(before, new Level(parse(other)));
  expect(after[sort].map((identity) => before.identities[sort].indexOf(identity))).toEqual(origins);
});
