import { capitalised, counted } from "../../../core/words.js";
import { Flood } from "../flood.js";
import type { World } from "../rules/world.js";
import { NONE, sidesOf, walksRoute } from "../setup.js";
import { called, doorCalled, ownName, some } from "../words/names.js";
import type { Territory } from "./reach.js";

const MOST_CAUSES = 5;

/**
 * Why the exit lies outside a territory, in a designer's terms. It starts from the exit, names what closes off that
 * part of the maze, and goes on to the parts that hold the missing keys. `followers` is the most that can be led.
 */
export function explain(world: World, territory: Territory, followers: number): string {
  const { setup, plan, now } = world;
  /** By room outside the territory: the first room looked at among those that doors join it to. */
  const part = new Int32Array(setup.rooms).fill(NONE);
  const doorsToExplain: number[] = [];
  const flood = new Flood(setup.rooms);
  const limit = leadershipLimit(world, territory);

  /** The first time that a part is asked for, the doors into it are noted as in need of an explanation. */
  function partOf(first: number): number {
    if (part[first] !== NONE) return part[first];
    flood.begin(first).spread(plan, (door, far) => {
      if (door === setup.exit) return false;
      if (territory.rooms[far] === 1) doorsToExplain.push(door);
      return territory.rooms[far] === 0;
    });
    for (const room of flood.reached()) part[room] = first;
    return first;
  }

  function causeAt(door: number): string {
    const far = sidesOf(setup, door).find((room) => territory.rooms[room] === 0);
    if (territory.doors[door] === 1 && far !== undefined) return guardsOf(world, far, followers) + limit;
    const it = `${doorCalled(setup, door)}${door === setup.exit && ownName(setup, "door", door) !== "" ? " (the exit)" : ""}`;
    const keys: number[] = [];
    for (const [key, fits] of setup.keyDoor.entries()) if (fits === door) keys.push(key);
    if (keys.length === 0) return `${it} is locked and has no key`;
    if (setup.capacity === 0) return `${it} is locked, and with a capacity of 0 no key can be picked up`;
    const named = some(keys, (key) => called(setup, "key", key));
    const places = keys.map((key) => now.keyPlace[key]);
    if (places.some((place) => territory.rooms[place] !== 0)) {
      return `${it} is locked, and ${named} cannot be brought to it past the guards${limit}`;
    }
    const [lie, open] = keys.length === 1 ? ["lies", "it opens"] : ["lie", "they open"];
    const parts = places.map(partOf);
    if (far !== undefined && parts.every((its) => its === part[far]))
      return `${named} ${lie} behind ${it}, which ${open}`;
    const rooms = some([...new Set(places)], (room) => called(setup, "room", room));
    return `${it} is locked, and ${named} ${lie} out of reach in ${rooms}`;
  }

  const sides = sidesOf(setup, setup.exit);
  if (sides.some((room) => territory.rooms[room] === 1)) doorsToExplain.push(setup.exit);
  for (const room of sides) if (territory.rooms[room] === 0) partOf(room);
  if (doorsToExplain.length === 0) return `No chain of doors leads to the exit, in ${called(setup, "room", sides[0])}.`;
  const causes = new Set<string>();
  let explained = 0;
  while (explained < doorsToExplain.length && causes.size < MOST_CAUSES)
    causes.add(causeAt(doorsToExplain[explained++]));
  const left = doorsToExplain.length - explained;
  const rest = left > 0 ? `; and the way is barred at ${counted(left, "more door")}` : "";
  return `${capitalised([...causes].join("; "))}${rest}.`;
}

/** A clause that names the leadership, if more escapees are within reach than it lets the player lead. */
function leadershipLimit({ setup, now }: World, territory: Territory): string {
  const withPlayer = territory.rooms.reduce((sum, isIn, room) => sum + isIn * now.escapeesIn[room], 0);
  return withPlayer - 1 > setup.leadership ? `, with a leadership of ${setup.leadership}` : "";
}

function guardsOf({ setup, now, routes }: World, room: number, followers: number): string {
  const guards = now.guardsIn[room];
  const inmates = now.escapeesIn[room];
  const where = called(setup, "room", room);
  const isPatrolled = routes.guards.some((guard) => now.room[guard] === room && walksRoute(setup, guard));
  if (guards === 0 || isPatrolled) return `every try at getting into ${where} ends in a capture`;
  const held = `${counted(guards, "guard holds", "guards hold")} ${where}`;
  if (guards - inmates <= followers) {
    return `${held}, and no party that gets that far outnumbers the guards there and those who follow it in`;
  }
  const beside = inmates === 0 ? "" : `, with ${counted(inmates, "escapee")} inside,`;
  return `${held}${beside} and ${followers === 0 ? "no escapee" : `at most ${counted(followers, "escapee")}`} can be led there`;
}
