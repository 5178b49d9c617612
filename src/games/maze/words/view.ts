import type { Json } from "../../../core/telling.js";
import type { MazeEvent } from "../rules/events.js";
import { doorsOf } from "../rules/floor-plan.js";
import { BEGAN_IN, CAME_TO } from "../rules/knowledge.js";
import { CARRIED, type Position } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { farSide, KINDS, NONE, OUTSIDE, type Setup, type Sort } from "../setup.js";
import { ownName } from "./names.js";

function orNull(id: number): number | null {
  return id < 0 ? null : id;
}

/** Everyone in a creature's room but itself. */
export function othersWith({ room }: Position, creature: number): number[] {
  const others: number[] = [];
  for (let other = 0; other < room.length; other++) {
    if (room[other] === room[creature] && other !== creature) others.push(other);
  }
  return others;
}

/** A creature's room as it sees it. The player's comes from what it has been told, and from nothing else. */
export function view({ setup, plan, now, told }: World, creature: number): Json {
  const isPlayer = creature === setup.player;
  const position = isPlayer ? told.seen : now;
  const room = position.room[creature];
  const thing = (sort: Sort, id: number): { id: number; name?: string } => {
    const name = ownName(setup, sort, id);
    return name === "" ? { id } : { id, name };
  };
  const keysAt = (place: number): Json =>
    position.keysAt(place).map((key) => ({ ...thing("key", key), opens: setup.keyDoor[key] }));
  const guarding = (id: number): number | null => orNull(setup.creatureTarget[id]);
  const own = isPlayer
    ? {
        carrying: keysAt(CARRIED),
        capacity: setup.capacity,
        leadership: setup.leadership,
        caught: position.caught,
        lives: setup.lives,
      }
    : { following: orNull(position.leader[creature]), guarding: guarding(creature) };
  if (room === OUTSIDE) return { id: creature, room: null, doors: [], keys: [], creatures: [], ...own };
  return {
    id: creature,
    room,
    ...(ownName(setup, "room", room) !== "" && { roomName: ownName(setup, "room", room) }),
    doors: doorsOf(plan, room).map((door) => {
      const far = farSide(setup, door, room);
      const locked = !position.isUnlocked(door);
      const footsteps = isPlayer ? told.hears(door, room, far) : !locked && now.guardsIn[far] > 0;
      return { ...thing("door", door), to: orNull(far), locked, exit: door === setup.exit, footsteps };
    }),
    keys: keysAt(room),
    creatures: othersWith(position, creature).map((other) => ({
      ...thing("creature", other),
      kind: KINDS[setup.creatureKind[other]],
      following: orNull(position.leader[other]),
      guarding: guarding(other),
    })),
    ...own,
  };
}

export function state({ setup, now }: World): Json {
  return {
    caught: now.caught,
    rooms: Array.from(now.room, orNull),
    following: Array.from(now.leader, orNull),
    unlocked: Array.from(setup.doorFrom, (_, door) => now.isUnlocked(door)),
    keys: Array.from(now.keyPlace, orNull),
  };
}

/** The player learns of what it does and what happens in its own room. A field that it cannot know is -1. */
export function witness({ setup, told }: World, event: MazeEvent): MazeEvent | undefined {
  const steps = { began: told.lately[BEGAN_IN], cameTo: told.lately[CAME_TO], here: told.seen.room[setup.player] };
  return witnessFrom(setup, told.seen, steps, event);
}

/** For one who began the tick in a room, came to another by its own step, and stands `here` after any capture. */
export function witnessFrom(
  setup: Setup,
  seen: Position,
  { began, cameTo, here }: Readonly<Record<"began" | "cameTo" | "here", number>>,
  event: MazeEvent,
): MazeEvent | undefined {
  const leftUnderItsEyes = (from: number): boolean => from === began && began === cameTo;
  const seenIf = (isSeen: boolean): MazeEvent | undefined => (isSeen ? event : undefined);
  switch (event.type) {
    case "moved":
      return seenIf(event.to === cameTo || leftUnderItsEyes(farSide(setup, event.door, event.to)));
    case "escaped":
      return seenIf(event.from === began && (cameTo === began || cameTo === OUTSIDE));
    case "captured":
      return seenIf(event.room === cameTo);
    case "sentHome": {
      const [sawItGo, sawItCome] = [event.from === cameTo, event.to === here];
      if (!sawItGo && !sawItCome) return undefined;
      return { ...event, from: sawItGo ? event.from : NONE, to: sawItCome ? event.to : NONE };
    }
    case "caught":
      return event.room === cameTo ? event : { ...event, guard: NONE, room: NONE };
    case "lost":
      return event.room === cameTo ? event : { ...event, room: NONE };
    case "shadowed":
      return seenIf(seen.room[event.guard] === here);
    case "shouted":
      return seenIf(event.room === began);
    default:
      return event;
  }
}
