import { STAY } from "../../../core/behaviour.js";
import { ESCAPEE, GUARD, isDoorOf, NONE, type Setup } from "../setup.js";
import type { FloorPlan } from "./floor-plan.js";
import { ABANDON, DROP, intentOf, LEAD, LOCK, PASS, PICKUP, thingOf, UNLOCK, verbOf, WAIT } from "./intents.js";
import { CARRIED, type Position } from "./position.js";

export type Objection =
  | "not-here"
  | "not-the-player"
  | "locked"
  | "unlocked"
  | "no-key"
  | "guards-stay-in"
  | "hands-full"
  | "carried"
  | "not-carried"
  | "not-an-escapee"
  | "led"
  | "not-led"
  | "party-full";

/** Why a creature that is still in the world may not have this intent, or undefined if it may. */
export function objection(setup: Setup, position: Position, creature: number, intent: number): Objection | undefined {
  const verb = verbOf(intent);
  const thing = thingOf(intent);
  const room = position.room[creature];
  if (verb === WAIT) return undefined;
  if (verb === PASS) return objectionToPassing(setup, position, creature, thing);
  if (creature !== setup.player) return "not-the-player";
  switch (verb) {
    case PICKUP:
      if (position.keyPlace[thing] !== room) return position.keyPlace[thing] === CARRIED ? "carried" : "not-here";
      return position.carried < setup.capacity ? undefined : "hands-full";
    case DROP:
      return position.keyPlace[thing] === CARRIED ? undefined : "not-carried";
    case LEAD:
      if (position.room[thing] !== room) return "not-here";
      if (setup.creatureKind[thing] !== ESCAPEE) return "not-an-escapee";
      if (position.leader[thing] !== NONE) return "led";
      return position.led < setup.leadership ? undefined : "party-full";
    case ABANDON:
      return setup.creatureKind[thing] === ESCAPEE && position.leader[thing] === creature ? undefined : "not-led";
    default:
      if (!isDoorOf(setup, thing, room)) return "not-here";
      if (position.isUnlocked(thing) === (verb === UNLOCK)) return verb === UNLOCK ? "unlocked" : "locked";
      return carriedKeyFor(setup, position, thing) === NONE ? "no-key" : undefined;
  }
}

/** On its own, so that it is small enough to be inlined in the loop over all creatures. */
export function objectionToPassing(
  setup: Setup,
  position: Position,
  creature: number,
  door: number,
): Objection | undefined {
  if (!isDoorOf(setup, door, position.room[creature])) return "not-here";
  if (!position.isUnlocked(door)) return "locked";
  return door === setup.exit && setup.creatureKind[creature] === GUARD ? "guards-stay-in" : undefined;
}

/** The lowest carried key that fits a door, or `NONE`. */
export function carriedKeyFor({ keyDoor }: Setup, position: Position, door: number): number {
  let key = position.firstKey(CARRIED);
  while (key !== NONE && keyDoor[key] !== door) key = position.nextKey(key);
  return key;
}

/** Writes the intents that a creature may have at the start of `list`, and returns how many there are. */
export function listAllowed(
  setup: Setup,
  plan: FloorPlan,
  position: Position,
  creature: number,
  list: number[],
): number {
  const room = position.room[creature];
  if (room < 0) return 0;
  let count = 0;
  list[count++] = STAY;
  const isPlayer = creature === setup.player;
  for (let i = plan.doorsStart[room]; i < plan.doorsStart[room + 1]; i++) {
    const door = plan.doors[i];
    if (objectionToPassing(setup, position, creature, door) === undefined) list[count++] = intentOf(PASS, door);
    if (!isPlayer || position.carried === 0) continue;
    const turn = intentOf(position.isUnlocked(door) ? LOCK : UNLOCK, door);
    if (objection(setup, position, creature, turn) === undefined) list[count++] = turn;
  }
  if (!isPlayer) return count;
  let allowed = count;
  for (let key = position.firstKey(room); key !== NONE; key = position.nextKey(key)) {
    list[count++] = intentOf(PICKUP, key);
  }
  for (let key = position.firstKey(CARRIED); key !== NONE; key = position.nextKey(key)) {
    list[count++] = intentOf(DROP, key);
  }
  for (let other = 0; position.escapeesIn[room] > 1 && other < position.room.length; other++) {
    if (position.room[other] === room)
      list[count++] = intentOf(position.leader[other] === NONE ? LEAD : ABANDON, other);
  }
  for (let i = allowed; i < count; i++) {
    if (objection(setup, position, creature, list[i]) === undefined) list[allowed++] = list[i];
  }
  return allowed;
}

/** The intents that a creature of any role may have now. */
export function legal(
  { setup, plan, now }: { setup: Setup; plan: FloorPlan; now: Position },
  creature: number,
): number[] {
  const list: number[] = [];
  const count = listAllowed(setup, plan, now, creature, list);
  if (count < list.length) list.length = count;
  return list;
}
