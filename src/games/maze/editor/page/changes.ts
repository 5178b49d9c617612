// What the tools do to a level. Each returns the thing to select.
import { isMapping } from "../../../../scenario/fault.js";
import type { At } from "../../../../views/layout/geometry.js";
import { type Kind, type Level, room, type Sort, type Thing } from "../level.js";

const ROOM_NAMES = "hall kitchen cellar library chapel tower laundry garden attic forge stable gallery".split(" ");
const CREATURE_NAMES: Readonly<Record<Kind, readonly string[]>> = {
  player: ["Robin"],
  escapee: ["cook", "tailor", "smith", "poet", "miller", "clerk"],
  guard: ["jailer", "warden", "porter", "sergeant", "turnkey", "captain"],
};
const KEY_NAMES = ["brass", "iron", "silver", "tin", "gold", "copper", "bone"].map((metal) => `${metal} key`);

function nameFrom(level: Level, sort: Sort, names: readonly string[], stem: string = sort): string {
  return names.find((name) => level.find(sort, name) === undefined) ?? level.freeName(sort, stem, names.length + 1);
}

/** `beside` is a room to join it to. */
export function addRoom(level: Level, at: At, beside?: number): Thing {
  const added = level.add("room", { name: nameFrom(level, "room", ROOM_NAMES), at: [...at] });
  if (beside !== undefined) addDoor(level, beside, added.id);
  return added;
}

export function addDoor(level: Level, from: number, to: number): Thing {
  return level.add("door", { from: level.refer(room(from)), to: level.refer(room(to)) });
}

export function toggleLock(level: Level, door: Thing): Thing {
  level.set(door, { locked: level.get(door).locked === true ? undefined : true });
  return door;
}

/** A door's number changes when the file is rearranged, so one that is referred to gets a name where rooms have them. */
export function referToDoor(level: Level, id: number): string | number {
  const door: Thing = { sort: "door", id };
  const { name, to } = level.get(door);
  if (name === undefined && typeof to === "string" && level.find("room", to) !== undefined) {
    level.set(door, { name: level.freeName("door", `${to.slice(0, 48)} door`) });
  }
  return level.refer(door);
}

/** It opens `door` or, without one, the newest lock that has no key. */
export function addKey(level: Level, place: number, door?: number): Thing {
  const fitted = new Set(level.all("key").map(({ opens }) => level.find("door", opens)));
  const locks = level.all("door").flatMap(({ locked }, id) => (locked === true ? [id] : []));
  const opens = door ?? locks.findLast((id) => !fitted.has(id)) ?? locks.at(-1) ?? level.exit ?? 0;
  return level.add("key", {
    name: nameFrom(level, "key", KEY_NAMES),
    room: level.refer(room(place)),
    opens: referToDoor(level, opens),
  });
}

/** There is one player, so placing it again moves it. */
export function addCreature(level: Level, kind: Kind, place: number): Thing {
  if (kind === "player" && level.player !== undefined)
    return moveTo(level, { sort: "creature", id: level.player }, place);
  const name = nameFrom(level, "creature", CREATURE_NAMES[kind], kind);
  return level.add("creature", { name, kind, room: level.refer(room(place)) });
}

/** The bot that the file names. One on the player counts before one in the options. */
export function namedBot(level: Level): unknown {
  const { options } = level.document;
  const own = level.get({ sort: "creature", id: level.player ?? -1 }).behaviour;
  return own ?? (isMapping(options) ? options.player : undefined);
}

/** The bot is named on the player if the file has it there, and else in the options. With undefined, in neither. */
export function chooseBot(level: Level, bot: string | undefined): void {
  const player: Thing = { sort: "creature", id: level.player ?? -1 };
  const isOnPlayer = level.get(player).behaviour !== undefined;
  if (isOnPlayer) level.set(player, { behaviour: bot });
  if (!isOnPlayer || bot === undefined) level.setOption("player", bot);
}

export function moveTo(level: Level, thing: Thing, place: number): Thing {
  if (level.find("room", level.get(thing).room) !== place) level.set(thing, { room: level.refer(room(place)) });
  return thing;
}

/** Gives a room the way out. A door that led outside already is moved, with its lock and its keys. */
export function putExit(level: Level, place: number): Thing {
  const from = level.refer(room(place));
  const id = level.all("door").findIndex((door) => level.isOutside(door.to) || level.isOutside(door.from));
  const door: Thing = id < 0 ? level.add("door", { name: level.freeName("door", "gate") }) : { sort: "door", id };
  level.set(door, { from, to: level.isOutside(level.get(door).to) ? level.get(door).to : level.outside });
  return makeExit(level, door);
}

export function makeExit(level: Level, door: Thing): Thing {
  if (level.exit !== door.id) level.document.exit = referToDoor(level, door.id);
  return door;
}

/** A route goes round and round, so a new one begins at the guard's home. */
export function addStop(level: Level, guard: Thing, place: number): Thing {
  const stops = level.route(guard.id);
  const home = level.find("room", level.get(guard).room) ?? place;
  const added = stops.length === 0 && home !== place ? [home, place] : [place];
  level.set(guard, { route: [...stops, ...added.map((stop) => level.refer(room(stop)))] });
  return guard;
}

/** `stop` counts from the end if it is negative. */
export function removeStop(level: Level, guard: Thing, stop: number): void {
  const route = level.route(guard.id).toSpliced(stop, 1);
  level.set(guard, { route: route.length > 0 ? route : undefined });
}
