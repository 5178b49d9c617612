import type { Tick } from "../../../core/game.js";
import { farSide, GUARD, NONE, OUTSIDE } from "../setup.js";
import { objectionToPassing } from "./allowed.js";
import { EVENT } from "./events.js";
import { PASS, thingOf, verbOf } from "./intents.js";
import type { World } from "./world.js";

// These loops are most of a large world's tick. Who moves is a matter of chance, so the lists are built by arithmetic
// where a branch would often be mispredicted.

/** Moves everyone at once. Returns how many moved: they are the first of `scratch.movers`. */
export function moveEveryone(world: World, tick: Tick): number {
  const candidates = listCandidates(world, tick.intents);
  if (candidates === 0) return 0;
  chooseWays(world, tick.intents, candidates);
  const count = settleWays(world, tick.intents, candidates);
  walk(world, tick, count);
  return count;
}

/** Those who want to pass, or who follow someone. */
function listCandidates({ now: { leader }, scratch: { movers } }: World, chosen: Int32Array): number {
  let count = 0;
  for (let creature = 0; creature < leader.length; creature++) {
    movers[count] = creature;
    count += +(verbOf(chosen[creature]) === PASS) | +(leader[creature] !== NONE);
  }
  return count;
}

/** Checks the doors of those who follow nobody, and marks the ways that escapees take. */
function chooseWays({ setup, now, scratch }: World, chosen: Int32Array, candidates: number): void {
  const { room, leader } = now;
  const { movers, wayOf, roomAhead, crossing } = scratch;
  const { creatureKind, doorFrom } = setup;
  for (let i = 0; i < candidates; i++) {
    const creature = movers[i];
    const door = thingOf(chosen[creature]);
    const from = room[creature];
    if (leader[creature] !== NONE || from === OUTSIDE || objectionToPassing(setup, now, creature, door) !== undefined) {
      wayOf[creature] = NONE;
      continue;
    }
    // Both ends of a door into its own room are the same side, so nobody can come from the other.
    const way = (door << 1) | +(doorFrom[door] !== from);
    wayOf[creature] = way;
    roomAhead[creature] = farSide(setup, door, from);
    crossing[way >> 5] |= +(creatureKind[creature] !== GUARD) << way;
  }
}

/** Gives followers their leaders' ways, holds back guards who meet an escapee, and keeps only those who do move. */
function settleWays({ setup: { creatureKind }, now: { leader }, scratch }: World, chosen: Int32Array, candidates: number): number {
  const { movers, wayOf, roomAhead, crossing } = scratch;
  let count = 0;
  for (let i = 0; i < candidates; i++) {
    const creature = movers[i];
    const ahead = leader[creature];
    const way = wayOf[creature];
    movers[count] = creature;
    if (way !== NONE) count += 1 - ((crossing[way >> 5] >> (way ^ 1)) & +(creatureKind[creature] === GUARD));
    else if (ahead !== NONE) {
      const first = leader[ahead] === NONE ? ahead : leader[ahead];
      if (verbOf(chosen[first]) !== PASS || wayOf[first] === NONE) continue;
      wayOf[creature] = wayOf[first];
      roomAhead[creature] = roomAhead[first];
      count++;
    }
  }
  return count;
}

function walk({ setup, now, scratch }: World, tick: Tick, count: number): void {
  const { movers, wayOf, roomAhead, crossing, leftRooms } = scratch;
  const { exit, player } = setup;
  const { room } = now;
  for (let i = 0; i < count; i++) {
    const creature = movers[i];
    const door = wayOf[creature] >> 1;
    const from = room[creature];
    crossing[door >> 4] = 0;
    leftRooms[i] = from;
    if (door !== exit) {
      const to = roomAhead[creature];
      tick.emit(EVENT.moved, creature, door, to);
      if (creature === player) tick.emit(EVENT.visited, to);
      continue;
    }
    // A guard gets here only behind its target. It stays, in a room that its target has left.
    now.follow(creature, NONE);
    roomAhead[creature] = setup.creatureKind[creature] === GUARD ? from : OUTSIDE;
    if (roomAhead[creature] === OUTSIDE) tick.emit(EVENT.escaped, creature, door, from);
  }
  now.placeAll(movers, count, roomAhead);
}
