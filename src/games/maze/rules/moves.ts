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
  chooseDoors(world, tick.intents, candidates);
  const count = settleDoors(world, tick.intents, candidates);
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

/** Checks the doors of those who follow nobody, and marks the ones that escapees cross. */
function chooseDoors({ setup, now, scratch }: World, chosen: Int32Array, candidates: number): void {
  const { room, leader } = now;
  const { movers, doorOf, crossing } = scratch;
  const { creatureKind, doorFrom } = setup;
  for (let i = 0; i < candidates; i++) {
    const creature = movers[i];
    const door = thingOf(chosen[creature]);
    doorOf[creature] = NONE;
    if (leader[creature] !== NONE || room[creature] === OUTSIDE) continue;
    if (objectionToPassing(setup, now, creature, door) !== undefined) continue;
    doorOf[creature] = door;
    crossing[door] |= sideBit(doorFrom[door], room[creature]) * +(creatureKind[creature] !== GUARD);
  }
}

/** Both ends of a door into its own room are the same side, so nobody can come from the other. */
function sideBit(doorFrom: number, room: number): number {
  return 1 + +(doorFrom !== room);
}

/** Gives followers their leaders' doors, holds back guards who meet an escapee, and keeps only those who do move. */
function settleDoors({ setup, now, scratch }: World, chosen: Int32Array, candidates: number): number {
  const { room, leader } = now;
  const { movers, doorOf, crossing } = scratch;
  const { creatureKind, doorFrom } = setup;
  let count = 0;
  for (let i = 0; i < candidates; i++) {
    const creature = movers[i];
    const ahead = leader[creature];
    let door = doorOf[creature];
    if (ahead !== NONE) {
      const first = leader[ahead] === NONE ? ahead : leader[ahead];
      door = verbOf(chosen[first]) === PASS ? doorOf[first] : NONE;
      doorOf[creature] = door;
    } else if (door !== NONE) {
      const oncoming = crossing[door] & ~sideBit(doorFrom[door], room[creature]);
      if (oncoming !== 0 && creatureKind[creature] === GUARD) continue;
    }
    movers[count] = creature;
    count += +(door !== NONE);
  }
  return count;
}

function walk({ setup, now, scratch }: World, tick: Tick, count: number): void {
  const { movers, doorOf, crossing, leftRooms } = scratch;
  const { exit, player } = setup;
  const { room } = now;
  for (let i = 0; i < count; i++) {
    const creature = movers[i];
    const door = doorOf[creature];
    const from = room[creature];
    crossing[door] = 0;
    leftRooms[i] = from;
    if (door !== exit) {
      const to = farSide(setup, door, from);
      now.place(creature, to);
      tick.emit(EVENT.moved, creature, door, to);
      if (creature === player) tick.emit(EVENT.visited, to);
      continue;
    }
    // A guard gets here only behind its target. It stays, in a room that its target has left.
    now.follow(creature, NONE);
    if (setup.creatureKind[creature] === GUARD) continue;
    now.place(creature, OUTSIDE);
    tick.emit(EVENT.escaped, creature, door, from);
  }
}
