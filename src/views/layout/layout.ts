import { forceCollide, forceLink, forceManyBody, forceSimulation, type SimulationNodeDatum } from "d3-force";
import type { Link, Place } from "../../core/scene.js";
import { along, angleTo, boxAround, distance, freestAngle, type Point, pair, pointAt } from "./geometry.js";

/** By place id, with neighbours about 1 apart. */
export type Positions = ReadonlyMap<number, Point>;
type Neighbours = ReadonlyMap<number, readonly number[]>;

/** d3-force's defaults are tuned for distances of about this size. */
const SCALE = 40;
/** Up to this many places may appear at once around a map that is kept. */
const FEW_NEW_PLACES = 12;
/** Forces get too little time to push more places than this off each other. */
const CROWDED_PLACES = 150;
const SQUARES_TRIED = 24;

/** Gives each place a position: its own, or the one that it had before, or a new one. The result is repeatable. */
export function layOut(places: readonly Place[], links: readonly Link[], before: Positions = new Map()): Positions {
  const newcomers = places.filter(({ id, at }) => at === undefined && !before.has(id)).length;
  // When most of a map is new, one drawn afresh is much clearer than one grown around the old corner.
  const keeps = newcomers <= Math.max(FEW_NEW_PLACES, places.length / 2);
  const pinned = new Map<number, Point>();
  for (const { id, at } of places) {
    const point = at === undefined ? (keeps ? before.get(id) : undefined) : pointAt(at);
    if (point !== undefined) pinned.set(id, point);
  }
  if (pinned.size === places.length) return pinned;
  const neighbours = neighboursOf(places, links);
  const guessed = grow(pinned, neighbours);
  sketchIslands(guessed, neighbours);
  const relaxed = relax(guessed, pinned, neighbours);
  return places.length > CROWDED_PLACES ? onFreeSquares(relaxed, pinned) : relaxed;
}

/** How badly a place would lie in a square, beside those that are placed. */
export type Strain = (id: number, square: Point, placed: Positions) => number;

/**
 * Moves each place that is not pinned to a square of a grid that no other has: the nearest, or of the nearest few the
 * one with least `strain`.
 */
export function onFreeSquares(positions: Positions, pinned: Positions = new Map(), strain?: Strain): Positions {
  // Adding 0 turns -0 into 0.
  const square = ({ x, y }: Point): Point => ({ x: Math.round(x) + 0, y: Math.round(y) + 0 });
  const taken = new Set([...pinned.values()].map((point) => pair(square(point))));
  const placed = new Map(pinned);
  for (const [id, point] of positions) {
    if (placed.has(id)) continue;
    const free: Point[] = [];
    // Outwards in a spiral.
    for (let turn = 0; free.length < (strain ? SQUARES_TRIED : 1); turn++) {
      const tried = square(along(point, turn * 2.4, 0.45 * Math.sqrt(turn)));
      if (!taken.has(pair(tried))) free.push(tried);
    }
    const strains = free.map((tried) => strain?.(id, tried, placed) ?? 0);
    const best = free[strains.indexOf(Math.min(...strains))];
    placed.set(id, best);
    taken.add(pair(best));
  }
  return placed;
}

/** Rough positions for a world of any size, in linear time. Places may overlap. */
export function sketchOut(places: readonly Place[], links: readonly Link[]): Positions {
  const placed = new Map(places.flatMap(({ id, at }) => (at ? [[id, pointAt(at)] as const] : [])));
  if (placed.size === places.length) return placed;
  placed.clear();
  sketchIslands(placed, neighboursOf(places, links));
  return placed;
}

export function neighboursOf(places: readonly Place[], links: readonly Link[]): Neighbours {
  const neighbours = new Map(places.map(({ id }) => [id, new Set<number>()]));
  for (const { from, to } of links) {
    if (to === null || to === from || !neighbours.has(from) || !neighbours.has(to)) continue;
    neighbours.get(from)?.add(to);
    neighbours.get(to)?.add(from);
  }
  return new Map([...neighbours].map(([id, others]) => [id, [...others]]));
}

/** Puts each place that can be reached from a pinned one where there is most room beside its neighbour. */
function grow(pinned: Positions, neighbours: Neighbours): Map<number, Point> {
  const placed = new Map(pinned);
  for (const [id, point] of placed) {
    for (const next of neighbours.get(id) ?? []) {
      if (placed.has(next)) continue;
      const near = [...placed.values()].filter((other) => other !== point && distance(other, point) < 1.7);
      placed.set(next, along(point, freestAngle(near.map((other) => angleTo(point, other))), 1));
    }
  }
  return placed;
}

/** Sketches each part of the map that has no position yet, and sets the parts side by side in rows. */
function sketchIslands(placed: Map<number, Point>, neighbours: Neighbours): void {
  const taken = boxAround(placed.values(), 1, 1);
  const rowWidth = 1.6 * Math.sqrt(neighbours.size);
  let [x, y, rowHeight] = [0, taken.y + taken.height, 0];
  for (const id of neighbours.keys()) {
    if (placed.has(id)) continue;
    const island = sketch(id, neighbours);
    const box = boxAround(island.values(), 0.6, 0.6);
    if (x > rowWidth) [x, y, rowHeight] = [0, y + rowHeight, 0];
    for (const [place, point] of island) placed.set(place, { x: x + point.x - box.x, y: y + point.y - box.y });
    [x, rowHeight] = [x + box.width, Math.max(rowHeight, box.height)];
  }
}

/**
 * Places by their distances from two pairs of far-apart landmarks. Forces that start from random positions leave a
 * map folded over itself; from these they only have to spread it out.
 */
function sketch(start: number, neighbours: Neighbours): Positions {
  const ids = [...hopsFrom(start, neighbours).keys()];
  const hopsFromBest = (score: (id: number) => number): ((id: number) => number) => {
    const landmark = ids.reduce((best, id) => (score(id) >= score(best) ? id : best));
    const hops = hopsFrom(landmark, neighbours);
    return (id) => hops.get(id) ?? 0;
  };
  const west = hopsFromBest(() => 0);
  const east = hopsFromBest(west);
  const north = hopsFromBest((id) => Math.min(west(id), east(id)));
  const south = hopsFromBest((id) => north(id) + Math.min(west(id), east(id), north(id)));
  const point = (id: number): Point => ({ x: (west(id) - east(id)) / 2, y: (north(id) - south(id)) / 2 });
  return new Map(ids.map((id) => [id, along(point(id), id * 2.4, 0.2)]));
}

/** Nearest first. */
export function hopsFrom(start: number, neighbours: Neighbours): Map<number, number> {
  const hops = new Map([[start, 0]]);
  for (const [id, count] of hops) {
    for (const next of neighbours.get(id) ?? []) if (!hops.has(next)) hops.set(next, count + 1);
  }
  return hops;
}

function relax(guessed: Positions, pinned: Positions, neighbours: Neighbours): Positions {
  type Node = SimulationNodeDatum & { id: number; x: number; y: number };
  const nodes = [...guessed].map(([id, point]): Node => {
    const [x, y] = [point.x * SCALE, point.y * SCALE];
    return pinned.has(id) ? { id, x, y, fx: x, fy: y } : { id, x, y };
  });
  const springs = [...neighbours].flatMap(([source, others]) =>
    others.filter((target) => target > source).map((target) => ({ source, target })),
  );
  const ticks = Math.round(Math.max(60, Math.min(300, 30_000 / nodes.length)));
  const spring = forceLink<Node, (typeof springs)[number]>(springs).id(({ id }) => id);
  const repulsion = forceManyBody().strength(-70);
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("spring", spring.distance(0.9 * SCALE).iterations(2))
    .force("repulsion", repulsion.distanceMax(5 * SCALE))
    .tick(Math.round(0.6 * ticks))
    // Rooms that collided from the start could not pass each other to untangle their doors.
    .force("collision", forceCollide(0.57 * SCALE))
    .tick(Math.round(0.4 * ticks));
  return new Map(nodes.map(({ id, x, y }) => [id, pinned.get(id) ?? { x: x / SCALE, y: y / SCALE }]));
}
