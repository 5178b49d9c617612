import type { Tick } from "../../../core/game.js";
import { countOf, farSide, GUARD, NONE, OUTSIDE, type Setup } from "../setup.js";
import { objectionToPassing } from "./allowed.js";
import { EVENT } from "./events.js";
import { PASS, thingOf, verbOf } from "./intents.js";
import type { Position } from "./position.js";

/** Step 2 of a tick, and what it did. */
export interface Movement {
  /**
   * For some creatures: the way that each wants to take and may, or `NONE`. A way is twice its door, plus the side that
   * the creature comes from.
   */
  chooseWays(intents: Int32Array, ways: Int32Array, first: number, end: number): void;
  /** Moves everyone at once, and returns how many moved. `vetted` is everyone's way, if those are known already. */
  moveEveryone(tick: Tick, vetted: Int32Array | undefined): number;
  /** Those who moved, and beside them the rooms that they left and came to. */
  readonly movers: Int32Array;
  readonly leftRooms: Int32Array;
  readonly newRooms: Int32Array;
}

/**
 * These loops are most of a large world's tick. They are closures, so that V8 compiles the columns into them as
 * constants. Who moves is a matter of chance, so lists are built by arithmetic where a branch would be a coin toss.
 */
export function openMovement(setup: Setup, now: Position): Movement {
  const { creatureKind, doorFrom, exit, player } = setup;
  const { room, leader } = now;
  const movers = new Int32Array(room.length);
  const leftRooms = new Int32Array(room.length);
  const newRooms = new Int32Array(room.length);
  /** Beside `movers`: the door that each takes. */
  const doors = new Int32Array(room.length);
  const ownWays = new Int32Array(room.length);
  /** A bit for each way that an escapee takes. All zero between ticks. */
  const crossing = new Int32Array(Math.ceil(countOf(setup, "door") / 16));

  const chooseWays = (intents: Int32Array, ways: Int32Array, first: number, end: number): void => {
    let passing = 0;
    for (let creature = first; creature < end; creature++) {
      ways[creature] = NONE;
      movers[passing] = creature;
      passing += +(verbOf(intents[creature]) === PASS);
    }
    for (let i = 0; i < passing; i++) {
      const creature = movers[i];
      const door = thingOf(intents[creature]);
      const from = room[creature];
      if (from === OUTSIDE || objectionToPassing(setup, now, creature, door) !== undefined) continue;
      // Both ends of a door into its own room are the same side, so nobody can come from the other.
      ways[creature] = (door << 1) | +(doorFrom[door] !== from);
    }
  };

  /** Those who have a way, or who follow someone. */
  const listCandidates = (ways: Int32Array): number => {
    let count = 0;
    for (let creature = 0; creature < leader.length; creature++) {
      movers[count] = creature;
      count += +(ways[creature] !== NONE) | +(leader[creature] !== NONE);
    }
    return count;
  };

  /** Marks the ways of the escapees who follow nobody. */
  const markWays = (ways: Int32Array, candidates: number): void => {
    for (let i = 0; i < candidates; i++) {
      const creature = movers[i];
      const way = ways[creature];
      if (leader[creature] === NONE) crossing[way >> 5] |= +(creatureKind[creature] !== GUARD) << way;
    }
  };

  /** Gives followers their leaders' ways, holds back guards who meet an escapee, and keeps only those who do move. */
  const settleWays = (ways: Int32Array, candidates: number): number => {
    let count = 0;
    for (let i = 0; i < candidates; i++) {
      const creature = movers[i];
      const followed = leader[creature];
      movers[count] = creature;
      if (followed === NONE) {
        const way = ways[creature];
        doors[count] = way >> 1;
        count += 1 - ((crossing[way >> 5] >> (way ^ 1)) & +(creatureKind[creature] === GUARD));
      } else {
        const way = ways[leader[followed] === NONE ? followed : leader[followed]];
        doors[count] = way >> 1;
        count += +(way !== NONE);
      }
    }
    return count;
  };

  /** A loop of its own, short enough for its waits for memory to overlap. */
  const walk = (count: number): void => {
    for (let i = 0; i < count; i++) {
      const creature = movers[i];
      const door = doors[i];
      const from = room[creature];
      const to = door === exit ? passExit(creature) : farSide(setup, door, from);
      crossing[door >> 4] = 0;
      leftRooms[i] = from;
      newRooms[i] = to;
      now.place(creature, to);
    }
  };

  /** A guard gets here only behind its target. It stays, in a room that its target has left. */
  const passExit = (creature: number): number => {
    now.follow(creature, NONE);
    return creatureKind[creature] === GUARD ? room[creature] : OUTSIDE;
  };

  const announce = (tick: Tick, count: number): void => {
    for (let i = 0; i < count; i++) {
      const creature = movers[i];
      if (doors[i] !== exit) {
        tick.emit(EVENT.moved, creature, doors[i], newRooms[i]);
        if (creature === player) tick.emit(EVENT.visited, newRooms[i]);
      } else if (newRooms[i] === OUTSIDE) tick.emit(EVENT.escaped, creature, exit, leftRooms[i]);
    }
  };

  const moveEveryone = (tick: Tick, vetted: Int32Array | undefined): number => {
    if (vetted === undefined) chooseWays(tick.intents, ownWays, 0, room.length);
    const ways = vetted ?? ownWays;
    const candidates = listCandidates(ways);
    markWays(ways, candidates);
    const count = settleWays(ways, candidates);
    walk(count);
    announce(tick, count);
    return count;
  };

  return { chooseWays, moveEveryone, movers, leftRooms, newRooms };
}
