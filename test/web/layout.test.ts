import { expect, test } from "vitest";
import { floorPlan } from "../../src/views/layout/floor-plan.js";
import { distance } from "../../src/views/layout/geometry.js";
import { layOut } from "../../src/views/layout/layout.js";
import { THEME_CSS } from "../../src/views/layout/theme.js";
import { duration, timeAxis } from "../../src/views/web/page/panels/time-axis.js";
import { builtFile } from "../../src/views/web/page-files.js";
import { needPages } from "../support/build.js";

needPages();

const rooms = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `Room ${id}` }));
const doors = (pairs) => pairs.map(([from, to], id) => ({ id, name: `door ${id}`, from, to }));

function lattice(side) {
  const pairs = rooms(side * side).flatMap(({ id }) => [
    ...(id % side > 0 ? [[id - 1, id]] : []),
    ...(id >= side ? [[id - side, id]] : []),
  ]);
  return { places: rooms(side * side), links: doors(pairs) };
}

test("a lattice is laid out unfolded, with neighbours near and no room on another", () => {
  const { places, links } = lattice(8);
  const at = layOut(places, links);
  for (const { from, to } of links) expect(distance(at.get(from), at.get(to))).toBeLessThan(1.8);
  for (const [id, point] of at) {
    for (let other = 0; other < id; other++) expect(distance(point, at.get(other))).toBeGreaterThan(0.85);
  }
  expect(distance(at.get(0), at.get(63))).toBeGreaterThan(8);
  expect(layOut(places, links)).toEqual(at);
});

test("rooms stay where they were as fog lifts", () => {
  const links = doors([0, 0, 1, 2].map((from, i) => [from, i + 1]));
  const before = layOut(rooms(3), links.slice(0, 2));
  const after = layOut(rooms(5), links, before);
  for (const [id, point] of before) expect(after.get(id)).toEqual(point);
  expect(distance(after.get(3), after.get(1))).toBeLessThan(1.6);
});

test("given coordinates are kept, and rooms without doors get places of their own", () => {
  const at = layOut([{ id: 0, name: "Yard", at: [4, 7] }, ...rooms(6).slice(1)], []);
  expect(at.get(0)).toEqual({ x: 4, y: 7 });
  for (let id = 1; id < 6; id++) expect(distance(at.get(id), at.get(id - 1))).toBeGreaterThan(0.85);
});

test("parallel doors, loops and the way out are each drawn apart", () => {
  const links = doors([1, 1, 1, 0, 0, null].map((to, i) => (i === 1 ? [to, 0] : [0, to])));
  const plan = floorPlan({ shape: "graph", places: rooms(2), links }, layOut(rooms(2), links));
  expect(plan.doors).toHaveLength(6);
  for (const [i, { sign }] of plan.doors.entries()) {
    for (const other of plan.doors.slice(0, i)) expect(distance(sign, other.sign)).toBeGreaterThan(22);
  }
});

test("the lanes' axis keeps order and overlap, and a turn of microseconds shows beside a pause of seconds", () => {
  const spans = [
    { askedMs: 0, heldMs: 0.001, releasedMs: 0.05 },
    { askedMs: 0.02, heldMs: 0.051, releasedMs: 0.09 },
    { askedMs: 5000, heldMs: 5000.001, releasedMs: 5000.04 },
  ];
  const axis = timeAxis(spans);
  const places = [0, 0.001, 0.02, 0.05, 0.051, 0.09, 5000, 5000.001, 5000.04].map(axis.at);
  for (const [i, place] of places.slice(1).entries()) expect(place).toBeGreaterThan(places[i]);
  expect(axis.at(5000.04) - axis.at(5000.001)).toBeGreaterThan(axis.length / 10);
  expect(axis.lulls.map(({ ms }) => duration(ms))).toEqual(["5.0 s"]);
  expect([0.042, 0.9999, 12.3].map(duration)).toEqual(["42 µs", "1.0 ms", "12 ms"]);
});

test("the built styles hold nothing that the oldest browsers lack", () => {
  const styles = THEME_CSS + builtFile("main.css") + builtFile("editor.css");
  expect(styles).not.toMatch(/light-dark\(|&/);
});
