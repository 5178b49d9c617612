import type { Link, Place, Scene } from "../../../../core/scene.js";
import { along, angleTo, boxAround, distance, type Point, pointAt } from "../../../layout/geometry.js";
import { layOut, neighboursOf, onFreeSquares, type Positions } from "../../../layout/layout.js";
import { centreOf } from "./canvas.js";

/** Coordinates nearer than this would have to be spread over many screens. */
const NEAREST_USABLE = 0.3;
/** A map is tried at so many angles within half a turn, and at each of these sizes. */
const TURNS = 12;
const SIZES = [0.5, 0.65, 0.8];
/** Against the length of its corridors: what it costs a place to leave its spot, and to lie far from the middle. */
const STRAYING = 0.2;
const OUTLYING = { x: 0.1, y: 0.06 };
const ORIGIN: Point = { x: 0, y: 0 };

/**
 * The map's layout in the cells of a lattice: any two places are at least 1 apart, across or down. A place that is in
 * `before` stays where it was, so that the map holds still while it grows.
 */
export function snappedLayout({ places, links }: Scene, before: Positions): Positions {
  const given = new Map(places.flatMap(({ id, at }) => (at ? [[id, pointAt(at)] as const] : [])));
  const unit = given.size === places.length ? leastGap([...given.values()]) : 0;
  if (unit >= NEAREST_USABLE) return mapped(given, ({ x, y }) => ({ x: x / unit, y: y / unit }));

  const kept = new Map([...before].filter(([id]) => places.some((place) => place.id === id)));
  const pinned = onFreeSquares(given, onFreeSquares(kept));
  if (pinned.size === places.length) return pinned;
  const corridors = links.filter(({ exit }) => !exit);
  const cells = places.map((place): Place => {
    const cell = pinned.get(place.id);
    return { ...place, at: cell && [cell.x, cell.y] };
  });
  const positions = layOut(cells, corridors);
  const neighbours = neighboursOf(places, corridors);
  const middle = centreOf(boxAround(pinned.values(), 0, 0));
  const snap = (pose: Positions): Positions =>
    onFreeSquares(pose, pinned, (id, cell, placed) => {
      const others = (neighbours.get(id) ?? []).flatMap((other) => placed.get(other) ?? []);
      const strayed = STRAYING * distance(cell, pose.get(id) as Point);
      const outlying = OUTLYING.x * (cell.x - middle.x) ** 2 + OUTLYING.y * (cell.y - middle.y) ** 2;
      return others.reduce((sum, other) => sum + detour(cell, other), strayed + outlying);
    });
  const tried = (pinned.size > 0 ? [positions] : poses(positions)).map(snap);
  const scores = tried.map((each) => awkwardness(each, corridors));
  return tried[scores.indexOf(Math.min(...scores))];
}

/** A layout turned and shrunk in many ways, since corridors run only across and down, and a screen is small. */
function poses(positions: Positions): Positions[] {
  const box = boxAround(positions.values(), 0, 0);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const angles = Array.from({ length: TURNS }, (_, turn) => (Math.PI * turn) / TURNS);
  return angles.flatMap((angle) =>
    SIZES.map((size) =>
      mapped(positions, (point) => along(ORIGIN, angleTo(middle, point) + angle, size * distance(middle, point))),
    ),
  );
}

/** Long corridors count against a map, and so does its size. Boxes are wide, so its width counts most. */
function awkwardness(cells: Positions, corridors: readonly Link[]): number {
  const { width, height } = boxAround(cells.values(), 0.5, 0.5);
  const detours = corridors.map(({ from, to }) => {
    const [a, b] = [cells.get(from), cells.get(to ?? from)];
    return a && b ? detour(a, b) : 0;
  });
  return detours.reduce((sum, each) => sum + each, 0.4 * width ** 2 + 0.3 * height ** 2);
}

/** Corridors run only across and down, and a long one is harder to follow than two short ones. */
function detour(a: Point, b: Point): number {
  return (Math.abs(a.x - b.x) + Math.abs(a.y - b.y)) ** 1.5;
}

function mapped(positions: Positions, move: (point: Point) => Point): Positions {
  return new Map([...positions].map(([id, point]) => [id, move(point)]));
}

function leastGap(points: readonly Point[]): number {
  let least = points.length > 1 ? Number.POSITIVE_INFINITY : 1;
  for (const [i, a] of points.entries())
    for (const b of points.slice(0, i)) least = Math.min(least, Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)));
  return least;
}
