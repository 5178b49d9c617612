import { groupBy } from "../../core/group-by.js";
import type { Link, Place, Scene } from "../../core/scene.js";
import { along, angleTo, type Box, boxAround, distance, freestAngle, type Point, pair, toEdge } from "./geometry.js";
import { neighboursOf, type Positions } from "./layout.js";

/** The size of every room of a map, and how far apart neighbours are drawn, in pixels. */
export interface RoomShape {
  readonly kind: "square" | "disc" | "plate";
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly step: Point;
}

export interface Room extends Point {
  readonly place: Place;
}

export interface Door {
  readonly link: Link;
  readonly path: string;
  /** Where its lock or exit sign goes. */
  readonly sign: Point;
  readonly ends: readonly Point[];
}

/** A map in pixels, ready to draw. */
export interface MapPlan {
  readonly shape: RoomShape;
  readonly rooms: ReadonlyMap<number, Room>;
  readonly doors: readonly Door[];
  readonly box: Box;
  /** How many pixels one unit of a place's `at` is. */
  readonly unit: Point;
}

const SQUARE: RoomShape = { kind: "square", width: 84, height: 84, radius: 10, step: { x: 90, y: 90 } };
const DISC: RoomShape = { kind: "disc", width: 72, height: 72, radius: 36, step: { x: 108, y: 102 } };
const PLATE: RoomShape = { kind: "plate", width: 120, height: 88, radius: 6, step: { x: 170, y: 134 } };
/** On a larger map, looking for rooms that are in each other's or a door's way would take too long. */
const MAX_TIDIED_ROOMS = 200;
const PARALLEL_GAP = 26;

export function floorPlan(scene: Pick<Scene, "shape" | "places" | "links">, positions: Positions): MapPlan {
  const numbered = scene.places.every(({ name }) => /^\d{1,3}$/.test(name));
  const shape = scene.shape === "grid" ? SQUARE : numbered ? DISC : PLATE;
  const given = scene.shape === "graph" && scene.places.every(({ at }) => at !== undefined);
  const spread = given ? spreadFor([...positions.values()], shape) : 1;
  const unit = { x: shape.step.x * spread, y: shape.step.y * spread };
  const rooms = new Map<number, Room>();
  for (const place of scene.places) {
    const { x, y } = positions.get(place.id) ?? { x: 0, y: 0 };
    rooms.set(place.id, { place, x: x * unit.x, y: y * unit.y });
  }
  const doors = routeDoors(scene, rooms, shape);
  const corners = [...rooms.values()].flatMap(({ x, y }) =>
    [-0.5, 0.5].map((side) => ({ x: x + side * shape.width, y: y + side * shape.height })),
  );
  const signs = doors.flatMap(({ sign: { x, y } }) => [-24, 24].map((side) => ({ x: x + side, y: y + side / 2 })));
  return { shape, rooms, doors, unit, box: boxAround([...corners, ...signs], 22, 22) };
}

/** By how much to enlarge a map whose author put rooms so close together that they would overlap. */
function spreadFor(points: readonly Point[], { width, height, step }: RoomShape): number {
  let spread = 1;
  for (const [i, a] of points.length > MAX_TIDIED_ROOMS ? [] : points.entries()) {
    for (const b of points.slice(0, i)) {
      const gap = Math.max((Math.abs(a.x - b.x) * step.x) / width, (Math.abs(a.y - b.y) * step.y) / height);
      if (gap > 0) spread = Math.max(spread, 1.05 / gap);
    }
  }
  return Math.min(spread, 3);
}

function routeDoors({ places, links }: Pick<Scene, "places" | "links">, rooms: MapPlan["rooms"], shape: RoomShape) {
  const neighbours = neighboursOf(places, links);
  const obstacles = rooms.size > MAX_TIDIED_ROOMS ? [] : [...rooms.values()];
  const bundles = groupBy(links, ({ from, to }) => [from, to ?? from].sort().join());
  return [...bundles.values()].flatMap((bundle): Door[] => {
    const [from, to] = [rooms.get(bundle[0].from), rooms.get(bundle[0].to ?? bundle[0].from)];
    if (from === undefined || to === undefined) return [];
    if (from !== to) {
      const bend = clearBend(from, to, obstacles, shape);
      const gap = Math.min(PARALLEL_GAP, (3 * PARALLEL_GAP) / bundle.length);
      return bundle.map((link, i) => between(link, from, to, bend + (i - (bundle.length - 1) / 2) * gap));
    }
    const near = (bundle.some(({ exit }) => exit) ? [...rooms.values()] : obstacles).filter(
      (room) => room !== from && distance(room, from) < 1.3 * shape.step.x,
    );
    const joined = (neighbours.get(from.place.id) ?? []).flatMap((id) => rooms.get(id) ?? []);
    const taken = [...near, ...joined].map((room) => angleTo(from, room));
    return bundle.map((link) => {
      const angle = freestAngle(taken);
      taken.push(angle);
      return outward(link, from, angle, shape);
    });
  });
}

/** The point a share of the way along a door whose middle is bent aside by some pixels. */
function onCurve(from: Point, to: Point, bend: number, share: number): Point {
  const straight = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  return along(straight, angleTo(from, to) + Math.PI / 2, 4 * share * (1 - share) * bend);
}

/** The least bend that keeps a door from running behind a third room, which it would seem to join. */
function clearBend(from: Room, to: Room, obstacles: readonly Room[], { width, height }: RoomShape): number {
  const others = obstacles.filter((room) => room !== from && room !== to);
  const isBlocked = (bend: number): boolean =>
    [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8].some((share) => {
      const { x, y } = onCurve(from, to, bend, share);
      return others.some((room) => Math.abs(room.x - x) < width / 2 && Math.abs(room.y - y) < height / 2);
    });
  return [0, 30, -30, 60, -60, 90, -90].find((bend) => !isBlocked(bend)) ?? 0;
}

function between(link: Link, from: Point, to: Point, bend: number): Door {
  const path = `M${pair(from)}Q${pair(onCurve(from, to, 2 * bend, 0.5))} ${pair(to)}`;
  return { link, path, sign: onCurve(from, to, bend, 0.5), ends: [from, to] };
}

/** A door out of the world, or one that loops back into its room. */
function outward(link: Link, room: Point, angle: number, shape: RoomShape): Door {
  const wall = toEdge(shape, angle);
  if (link.to === null) {
    const sign = along(room, angle, wall + 34 + 18 * Math.abs(Math.cos(angle)));
    return { link, path: `M${pair(along(room, angle, wall - 4))}L${pair(sign)}`, sign, ends: [room] };
  }
  const [foot, reach] = [along(room, angle, wall - 10), 46];
  const [left, right] = [-1, 1].map((side) => along(along(foot, angle, reach), angle + Math.PI / 2, side * reach));
  const path = `M${pair(foot)}C${pair(left)} ${pair(right)} ${pair(foot)}`;
  return { link, path, sign: along(foot, angle, 0.75 * reach), ends: [room] };
}
