// What a click, a drag or an arrow key means with each tool.
import { ARROWS, type Arrow, byArrow } from "../../../../views/layout/arrows.js";
import { type At, distance } from "../../../../views/layout/geometry.js";
import { room, type Thing } from "../level.js";
import { addCreature, addDoor, addKey, addRoom, addStop, makeExit, moveTo, putExit, toggleLock } from "./changes.js";
import type { Desk } from "./desk.js";
import { placeOf, pointOf, roomNear } from "./picture.js";
import type { Tool } from "./tools.js";

/** A room or a token in the hand, and the point and the room that it is over. */
export interface Drag {
  readonly thing: Thing;
  readonly at: At;
  readonly place: number | undefined;
}

export function snapped([x, y]: At, perRoom = 1): At {
  return [Math.round(x * perRoom) / perRoom + 0, Math.round(y * perRoom) / perRoom + 0];
}

/** Whether a drag from a room draws a door, rather than moves the room. */
export function digs(tool: Tool): boolean {
  return tool === "room" || tool === "door";
}

export function selectedGuard({ level, selected }: Desk): Thing | undefined {
  return selected?.sort === "creature" && level.get(selected).kind === "guard" ? selected : undefined;
}

/** The room that a thing is or is in, unless that is only the shadow of one. */
function roomOf({ scene }: Desk, thing: Thing | undefined): number | undefined {
  const place = thing && placeOf(scene, thing);
  return place?.unexplored ? undefined : place?.id;
}

export function pick(desk: Desk, thing: Thing | undefined, at: At): void {
  const { scene, level, selected, tool, edit, select } = desk;
  const place = thing?.sort === "door" ? undefined : roomOf(desk, thing);
  const from = desk.beginsDoor ? selected?.id : undefined;
  const guard = selectedGuard(desk);
  if (thing?.sort === "room" && place === undefined) {
    desk.say("The file names this room, but does not have it. Drag what is in it to a real one.");
  } else if (thing === undefined) {
    const spot = [snapped(at), snapped(at, 2)].find((point) => !roomNear(scene, point));
    if (tool !== "room") select(undefined);
    else if (spot === undefined) desk.say("There is no space for a room there.");
    else edit((level) => addRoom(level, spot));
  } else if (thing.sort === "door" && (tool === "lock" || tool === "exit")) {
    edit((level) => (tool === "lock" ? toggleLock : makeExit)(level, thing));
  } else if (place === undefined) select(thing);
  else if (tool === "door") {
    if (from === undefined) desk.beginDoor(room(place));
    else if (from === place) select(undefined);
    else edit((level) => addDoor(level, from, place));
  } else if (tool === "exit") edit((level) => putExit(level, place));
  else if (tool === "key")
    edit((level) =>
      addKey(level, place, selected?.sort === "door" && level.get(selected).locked ? selected.id : undefined),
    );
  else if (tool === "guard" || tool === "escapee" || tool === "player")
    edit((level) => addCreature(level, tool, place));
  else if (tool === "route" && level.get(thing).kind === "guard" && thing.id !== guard?.id) select(thing);
  else if (tool === "route" && guard !== undefined) edit((level) => addStop(level, guard, place));
  else if (tool === "route") desk.say("Click the guard first.");
  else select(thing);
}

export function drop(desk: Desk, { thing, at, place }: Drag): void {
  const { scene, tool, edit } = desk;
  const onto = place === undefined ? undefined : roomOf(desk, room(place));
  if (thing.sort !== "room") {
    if (onto !== undefined) edit((level) => moveTo(level, thing, onto));
  } else if (roomOf(desk, thing) === undefined) return;
  else if (!digs(tool)) moveRoom(desk, thing, snapped(at, 2));
  else if (onto !== undefined && onto !== thing.id) edit((level) => addDoor(level, thing.id, onto));
  else if (!roomNear(scene, snapped(at))) edit((level) => addRoom(level, snapped(at), thing.id));
}

function moveRoom({ scene, edit, say }: Desk, thing: Thing, at: At, reveal = false): void {
  const other = roomNear(scene, at, thing.id);
  if (other !== undefined) say(`There is no space there, next to ${other.name}.`);
  else {
    edit((level) => {
      level.set(thing, { at: [...at] });
      return thing;
    }, reveal);
  }
}

export function arrow(desk: Desk, key: Arrow, withShift: boolean): void {
  const { scene, level, selected, tool, edit, select } = desk;
  const guard = tool === "route" ? selectedGuard(desk) : undefined;
  const lastStop = guard && level.find("room", level.route(guard.id).at(-1));
  const here = scene.places[lastStop ?? roomOf(desk, selected) ?? -1];
  if (selected === undefined || here === undefined) {
    const start = level.player === undefined ? undefined : roomOf(desk, { sort: "creature", id: level.player });
    if (level.count("room") > 0) select(room(start ?? 0), true);
    else edit((level) => addRoom(level, [0, 0]), true);
    return;
  }
  const way = ARROWS[key];
  const ahead = (steps: number): At => snapped([pointOf(here).x + steps * way.x, pointOf(here).y + steps * way.y], 2);
  const rooms = scene.places.flatMap((place) => (place.unexplored ? [] : { id: place.id, ...pointOf(place) }));
  const next = byArrow(pointOf(here), rooms)[key];
  if (withShift && selected.sort === "room") {
    let steps = 1;
    while (roomNear(scene, ahead(steps), here.id)) steps++;
    moveRoom(desk, selected, ahead(steps), true);
  } else if (tool === "room" && !withShift && !roomNear(scene, ahead(1), here.id))
    edit((level) => addRoom(level, ahead(1), here.id), true);
  else if (next === undefined) return;
  else if (withShift) selected.sort === "door" || edit((level) => moveTo(level, selected, next.id), true);
  else if (guard !== undefined) edit((level) => addStop(level, guard, next.id));
  else {
    const door = scene.links.find(({ from, to }) => [from, to].includes(here.id) && [from, to].includes(next.id));
    const isNear = distance(pointOf(here), next) < 3;
    if (tool === "door" && door === undefined && isNear)
      edit((level) => addDoor(level, here.id, next.id) && room(next.id), true);
    else if (tool === "lock" && door !== undefined)
      edit((level) => toggleLock(level, { sort: "door", id: door.id }) && room(next.id), true);
    else select(room(next.id), true);
  }
}
