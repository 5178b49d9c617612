import { expect, test } from "vitest";
import { byArrow } from "../../src/views/layout/arrows.js";

function shared(spots, onBoard = false) {
  const targets = Object.entries(spots).map(([name, [x, y]]) => ({ name, x, y }));
  const arrows = Object.entries(byArrow({ x: 0, y: 0 }, targets, onBoard));
  return Object.fromEntries(arrows.map(([arrow, { name }]) => [arrow, name]));
}

test("an arrow leads to the nearest target that lies its way, and never to where it starts", () => {
  expect(shared({ here: [0, 0], far: [2, 0.4], near: [1, 0.4] })).toEqual({ right: "near" });
});

test("a target between two arrows takes the one that no other needs", () => {
  expect(shared({ corner: [1, 1], east: [3, 0] })).toEqual({ down: "corner", right: "east" });
});

test("on a board an arrow never leads aslant", () => {
  expect(shared({ corner: [1, -1], west: [-1, 0] }, true)).toEqual({ left: "west" });
});
