// A level as a scene for the page's map. A game draws only what compiles, and a half-built level must be seen too.
import type { Link, Place, Route, Scene, Token } from "../../../../core/scene.js";
import { type At, type Point, pointAt } from "../../../../views/layout/geometry.js";
import { layOut, neighboursOf, type Positions } from "../../../../views/layout/layout.js";
import type { Thing as MapThing } from "../../../../views/web/page/map/things.js";
import { FIGURES } from "../../words/figures.js";
import type { Identity, Level, Sort, Thing } from "../level.js";

export const MARKS: Readonly<Record<string, Pick<Token, "kind" | "glyph" | "figure">>> = {
  player: { kind: "player", glyph: "@", figure: "prisoner" },
  escapee: { kind: "friend", glyph: "e", figure: "prisoner" },
  guard: { kind: "foe", glyph: "G", figure: "guard" },
  key: { kind: "item", glyph: "k", figure: "key" },
};

export function onMap({ sort, id }: Thing): MapThing {
  return sort === "room" || sort === "door"
    ? { kind: sort === "room" ? "place" : "link", id }
    : { kind: "token", id: `${sort} ${id}` };
}

export function inLevel(thing: MapThing): Thing {
  if (thing.kind !== "token") return { sort: thing.kind === "place" ? "room" : "door", id: thing.id };
  const [sort, id] = thing.id.split(" ");
  return { sort: sort as Sort, id: Number(id) };
}

/**
 * Every place of the scene has an `at`. A room that the file gives none stays where it was last drawn, which `drawnAt`
 * remembers: by its identity, or by its name if it is a shadow.
 */
export function sceneOf(level: Level, drawnAt: Map<Identity | string, Point>): Scene {
  const places: Place[] = level
    .all("room")
    .map((_, id) => ({ id, name: level.label({ sort: "room", id }), at: level.at(id) }));
  // A room that is named but does not exist is drawn as a shadow, so that what lies in it can be dragged out.
  const missing = new Map<string, number>();
  const roomOf = (reference: unknown): number => {
    const name = `${typeof reference === "object" ? "nowhere" : (reference ?? "nowhere")}?`;
    const id =
      level.find("room", reference) ??
      missing.get(name) ??
      places.push({ id: places.length, name, unexplored: true }) - 1;
    if (id >= level.count("room")) missing.set(name, id);
    return id;
  };
  const links = level.all("door").map(({ from, to, locked }, id): Link => {
    const [near, far] = level.isOutside(from) ? [to, from] : [from, to];
    const name = level.label({ sort: "door", id });
    return {
      id,
      name,
      from: roomOf(near),
      to: level.isOutside(far) ? null : roomOf(far),
      locked: locked === true,
      exit: id === level.exit,
    };
  });
  const tokens = (["creature", "key"] as const).flatMap((sort) =>
    level.all(sort).map(
      ({ kind = "escapee", room }, id): Token => ({
        ...(sort === "key" ? MARKS.key : Object.hasOwn(MARKS, String(kind)) ? MARKS[String(kind)] : MARKS.escapee),
        id: `${sort} ${id}`,
        name: level.label({ sort, id }),
        place: roomOf(room),
      }),
    ),
  );
  const routes = level.all("creature").flatMap((_, id): Route[] => {
    const stops = level.route(id).map(roomOf);
    return stops.length === 0 ? [] : [{ creature: id, name: level.label({ sort: "creature", id }), stops }];
  });
  const keyOf = ({ id, name }: Place): Identity | string => level.identityOf({ sort: "room", id }) ?? name;
  const known = places.filter((place) => drawnAt.has(keyOf(place)));
  const before = new Map(known.map((place) => [place.id, drawnAt.get(keyOf(place)) as Point]));
  const positions = layOut(places, links, known.length > 0 ? before : beforeAdditions(places, links));
  const placed = places.map((place): Place => {
    const { x, y } = positions.get(place.id) as Point;
    drawnAt.set(keyOf(place), { x, y });
    return { ...place, at: [x, y] };
  });
  const legend = { friend: "escapee", foe: "guard", item: "key" };
  return {
    shape: "graph",
    look: "stone",
    figures: FIGURES,
    places: placed,
    links,
    tokens,
    routes,
    legend,
    status: [],
    actions: [],
  };
}

/**
 * Where the rooms stood before the last ones were added. A new room goes last and has an `at`, which was chosen to suit
 * that layout, so it must not pull the others about when the level is next opened. Empty if they do not fit together.
 */
function beforeAdditions(places: readonly Place[], links: readonly Link[]): Positions {
  const count = places.findLastIndex(({ at, unexplored }) => at === undefined && !unexplored) + 1;
  const [earlier, added] = [places.slice(0, count), places.slice(count).filter(({ at }) => at !== undefined)];
  const neighbours = neighboursOf(places, links);
  const unplaced = earlier.filter(({ at }) => at === undefined);
  const hangsOnAdded = ({ id }: Place): boolean => {
    const others = neighbours.get(id) ?? [];
    return others.length > 0 && others.every((other) => other >= count);
  };
  if (added.length === 0 || unplaced.length === 0 || unplaced.some(hangsOnAdded)) return new Map();
  const positions = layOut(earlier, links);
  const isCovered = ({ id }: Place): boolean => added.some((room) => touch(pointOf(room), positions.get(id) as Point));
  return unplaced.some(isCovered) ? new Map() : positions;
}

function touch(one: Point, other: Point): boolean {
  return Math.abs(one.x - other.x) < 0.8 && Math.abs(one.y - other.y) < 0.8;
}

export function pointOf({ at = [0, 0] }: Place): Point {
  return pointAt(at);
}

/** The room that a thing is, or is in. */
export function placeOf(scene: Scene, { sort, id }: Thing): Place | undefined {
  if (sort === "room") return scene.places[id];
  const place = sort === "door" ? scene.links[id]?.from : scene.tokens.find((it) => it.id === `${sort} ${id}`)?.place;
  return scene.places[place ?? -1];
}

/** The room that one drawn at this point would touch. */
export function roomNear(scene: Scene, [x, y]: At, except?: number): Place | undefined {
  return scene.places.find((place) => place.id !== except && touch(pointOf(place), { x, y }));
}
