import { NEXT_TICK, type Tick } from "../../../core/game.js";
import { farSide, GUARD, NONE, OUTSIDE } from "../setup.js";
import { carriedKeyFor, objection, objectionToPassing } from "./allowed.js";
import { judgeCaptures } from "./captures.js";
import { EVENT } from "./events.js";
import { ABANDON, DROP, LEAD, LOCK, PASS, PICKUP, thingOf, UNLOCK, verbOf } from "./intents.js";
import { BEGAN_IN, CAME_TO } from "./knowledge.js";
import { observe } from "./observation.js";
import { CARRIED, UNKNOWN } from "./position.js";
import type { World } from "./world.js";

export const OUTCOMES: readonly string[] = ["won", "lost"];
const [WON, LOST] = [0, 1];

export function start(world: World, tick: Tick): void {
  const { setup, now, told } = world;
  now.room.fill(OUTSIDE);
  now.leader.fill(NONE);
  for (let creature = 0; creature < now.room.length; creature++) now.place(creature, setup.creatureHome[creature]);
  for (let key = setup.keyRoom.length - 1; key >= 0; key--) now.addKey(key, setup.keyRoom[key]);
  for (let door = 0; door < setup.doorUnlocked.length; door++) now.setUnlocked(door, setup.doorUnlocked[door] === 1);
  told.seen.room.fill(UNKNOWN);
  told.seen.leader.fill(NONE);
  told.seen.keyPlace.fill(UNKNOWN);
  told.metIn.fill(UNKNOWN);
  told.lately[BEGAN_IN] = UNKNOWN;
  told.lately[CAME_TO] = now.room[setup.player];
  tick.emit(EVENT.visited, now.room[setup.player]);
  startShadowing(world, tick);
  observe(world, tick, false);
}

export function resolve(world: World, tick: Tick): number {
  const { setup, now, told } = world;
  const { player } = setup;
  const party = now.led;
  told.lately[BEGAN_IN] = now.room[player];
  const keysMoved = obeyPlayer(world, tick);
  const anyoneMoves = chooseDoors(world, tick.intents);
  if (anyoneMoves) moveEveryone(world, tick);
  told.lately[CAME_TO] = now.room[player];
  if (now.room[player] === OUTSIDE) {
    tick.emit(EVENT.won, party);
    observe(world, tick, false);
    return WON;
  }
  // Being caught may carry the player off before it has looked at the keys again.
  if (keysMoved) told.seen.copyKeys(now, now.room[player]);
  const caughtIn = anyoneMoves ? judgeCaptures(world, tick) : NONE;
  if (anyoneMoves) startShadowing(world, tick);
  observe(world, tick, keysMoved);
  if (now.caught < setup.lives) return NEXT_TICK;
  tick.emit(EVENT.lost, caughtIn);
  return LOST;
}

/** Carries out the player's command, unless it is `pass` or is not allowed. True if it moved a key. */
function obeyPlayer({ setup, now, told }: World, tick: Tick): boolean {
  const { player } = setup;
  const intent = tick.intents[player];
  const verb = verbOf(intent);
  const thing = thingOf(intent);
  if (verb === PASS || objection(setup, now, player, intent) !== undefined) return false;
  switch (verb) {
    case PICKUP:
    case DROP:
      now.moveKey(thing, verb === PICKUP ? CARRIED : now.room[player]);
      tick.emit(verb === PICKUP ? EVENT.pickedUp : EVENT.dropped, thing);
      return true;
    case UNLOCK:
    case LOCK:
      now.setUnlocked(thing, verb === UNLOCK);
      told.seen.setUnlocked(thing, verb === UNLOCK);
      tick.emit(verb === UNLOCK ? EVENT.unlocked : EVENT.locked, carriedKeyFor(setup, now, thing), thing);
      break;
    case LEAD:
    case ABANDON:
      now.follow(thing, verb === LEAD ? player : NONE);
      tick.emit(verb === LEAD ? EVENT.led : EVENT.abandoned, thing);
      break;
  }
  return false;
}

/** Fills `scratch.door` for those who follow nobody, and marks the doors that escapees cross. True if any chose one. */
function chooseDoors({ setup, now, scratch }: World, intents: Int32Array): boolean {
  const { room, leader } = now;
  let any = false;
  for (let creature = 0; creature < room.length; creature++) {
    const intent = intents[creature];
    scratch.door[creature] = NONE;
    if (verbOf(intent) !== PASS || leader[creature] !== NONE || room[creature] === OUTSIDE) continue;
    const door = thingOf(intent);
    if (objectionToPassing(setup, now, creature, door) !== undefined) continue;
    scratch.door[creature] = door;
    any = true;
    if (setup.creatureKind[creature] !== GUARD) scratch.crossing[door] |= sideBit(setup.doorFrom[door], room[creature]);
  }
  return any;
}

/** Both ends of a door into its own room are the same side, so nobody can come from the other. */
function sideBit(doorFrom: number, room: number): number {
  return doorFrom === room ? 1 : 2;
}

function moveEveryone({ setup, now, scratch }: World, tick: Tick): void {
  const { room, leader } = now;
  const { creatureKind, doorFrom, exit } = setup;
  for (let creature = 0; creature < room.length; creature++) {
    const ahead = leader[creature];
    const door = scratch.door[creature];
    if (ahead !== NONE) scratch.door[creature] = scratch.door[leader[ahead] === NONE ? ahead : leader[ahead]];
    else if (door !== NONE && creatureKind[creature] === GUARD) {
      if ((scratch.crossing[door] & ~sideBit(doorFrom[door], room[creature])) !== 0) scratch.door[creature] = NONE;
    }
  }
  for (let creature = 0; creature < room.length; creature++) {
    const door = scratch.door[creature];
    if (door === NONE) continue;
    const from = room[creature];
    scratch.crossing[door] = 0;
    scratch.from[creature] = from;
    if (door !== exit) {
      const to = farSide(setup, door, from);
      now.place(creature, to);
      tick.emit(EVENT.moved, creature, door, to);
      if (creature === setup.player) tick.emit(EVENT.visited, to);
      continue;
    }
    now.follow(creature, NONE);
    if (creatureKind[creature] === GUARD) scratch.door[creature] = NONE;
    else {
      now.place(creature, OUTSIDE);
      tick.emit(EVENT.escaped, creature, door, from);
    }
  }
}

function startShadowing({ setup: { creatureTarget }, now }: World, tick: Tick): void {
  const { room, leader, escapeesIn, guardsIn } = now;
  for (let guard = 0; guard < room.length; guard++) {
    const target = creatureTarget[guard];
    if (target === NONE || leader[guard] !== NONE) continue;
    const here = room[guard];
    if (escapeesIn[here] <= guardsIn[here] || room[target] !== here) continue;
    now.follow(guard, target);
    tick.emit(EVENT.shadowed, guard, target);
  }
}
