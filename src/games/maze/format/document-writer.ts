import { behaviourOf, impliedBehaviour, OUTSIDE, type Setup, type Sort } from "../setup.js";
import { ownName } from "../words/names.js";
import { documentOf, folded, type MazeDocument } from "./document.js";

/** A creature's behaviour, if it is not the one that the options and the routes give it. */
export function ownBehaviour(setup: Setup, id: number): string | undefined {
  const name = behaviourOf(setup, id);
  const option = setup.behaviours[setup.creatureKind[id]];
  return name === (impliedBehaviour(setup, id, option) ?? option) ? undefined : name;
}

/** A setup as a document, with its names wherever it has them. */
export function namedDocument(setup: Setup): MazeDocument {
  const { doors, keys = [], creatures } = documentOf(setup);
  const named = (sort: Sort, id: number): { name?: string } =>
    ownName(setup, sort, id) === "" ? {} : { name: ownName(setup, sort, id) };
  const refer = (sort: Sort, id: string | number): string | number => ownName(setup, sort, Number(id)) || id;
  const outside = setup.names?.room?.some((name) => folded(name) === "outside") ? OUTSIDE : "outside";
  const { names, roomAt, roomDescriptions } = setup;
  return {
    capacity: setup.capacity,
    leadership: setup.leadership,
    exit: refer("door", setup.exit),
    ...(setup.ending && { ending: setup.ending }),
    rooms:
      (names?.room ?? roomAt ?? roomDescriptions)?.map((_, room) => ({
        ...named("room", room),
        ...(roomAt?.[room] && { at: roomAt[room] }),
        ...(roomDescriptions?.[room] && { description: roomDescriptions[room] }),
      })) ?? setup.rooms,
    doors: doors.map((door, id) => ({
      ...named("door", id),
      ...door,
      from: refer("room", door.from),
      to: setup.doorTo[id] === OUTSIDE ? outside : refer("room", door.to),
    })),
    keys: keys.map(({ room, opens }, id) => ({
      ...named("key", id),
      room: refer("room", room),
      opens: refer("door", opens),
    })),
    creatures: creatures.map(({ kind, room, target, route }, id) => ({
      ...named("creature", id),
      kind,
      room: refer("room", room),
      ...(target !== undefined && { target: refer("creature", target) }),
      ...(route !== undefined && { route: route.map((stop) => refer("room", stop)) }),
      ...(ownBehaviour(setup, id) !== undefined && { behaviour: ownBehaviour(setup, id) }),
    })),
  };
}
