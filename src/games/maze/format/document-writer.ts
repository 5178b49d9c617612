import { GUARD, KINDS, type Layout, OUTSIDE, routeOf, type Sort } from "../setup.js";
import { ownName } from "../words/names.js";
import { folded, type MazeDocument } from "./document.js";

/** A layout as a document, with its names wherever it has them. `ownBehaviour` is as for `setupOf`. */
export function documentOf(layout: Layout, ownBehaviour?: (creature: number) => string | undefined): MazeDocument {
  const { names, roomAt, roomDescriptions, doorTo, creatureKind } = layout;
  const named = (sort: Sort, id: number): { name?: string } =>
    ownName(layout, sort, id) === "" ? {} : { name: ownName(layout, sort, id) };
  const refer = (sort: Sort, id: number): string | number => ownName(layout, sort, id) || id;
  const outside = names?.room?.some((name) => folded(name) === "outside") ? OUTSIDE : "outside";
  return {
    capacity: layout.capacity,
    leadership: layout.leadership,
    exit: refer("door", layout.exit),
    ...(layout.ending && { ending: layout.ending }),
    rooms:
      (names?.room ?? roomAt ?? roomDescriptions)?.map((_, room) => ({
        ...named("room", room),
        ...(roomAt?.[room] && { at: roomAt[room] }),
        ...(roomDescriptions?.[room] && { description: roomDescriptions[room] }),
      })) ?? layout.rooms,
    doors: Array.from(layout.doorFrom, (from, door) => ({
      ...named("door", door),
      from: refer("room", from),
      to: doorTo[door] === OUTSIDE ? outside : refer("room", doorTo[door]),
      ...(layout.doorUnlocked[door] === 0 && { locked: true }),
    })),
    keys: Array.from(layout.keyRoom, (room, key) => ({
      ...named("key", key),
      room: refer("room", room),
      opens: refer("door", layout.keyDoor[key]),
    })),
    creatures: Array.from(layout.creatureHome, (room, id) => ({
      ...named("creature", id),
      kind: KINDS[creatureKind[id]],
      room: refer("room", room),
      ...(creatureKind[id] === GUARD && { target: refer("creature", layout.creatureTarget[id]) }),
      ...(routeOf(layout, id).length > 0 && { route: routeOf(layout, id).map((stop) => refer("room", stop)) }),
      ...(ownBehaviour?.(id) !== undefined && { behaviour: ownBehaviour(id) }),
    })),
  };
}
