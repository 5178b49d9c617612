import type { Tick } from "../../../core/game.js";
import { countOf, farSide, GUARD, NONE, OUTSIDE, type Setup } from "../setup.js";
import { objectionToPassing } from "./allowed.js";
import { EVENT } from "./events.js";
import { PASS, thingOf, verbOf } from "./intents.js";
import type { Position } from "./position.js";

/** Step 2 of a tick, and what it did. */
export interface Movement {
  /** Moves everyone at once, and returns how many moved. */
  moveEveryone(tick: Tick): number;
  /** Those who moved, and beside them the rooms that they left. */
  readonly movers: Int32Array;
  readonly leftRooms: Int32Array;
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
  /** By creature, for movers only: its way, which is twice its door plus the side that it comes from, and where to. */
  const wayOf = new Int32Array(room.length);
  const roomAhead = new Int32Array(room.length);
  /** A bit for each way that an escapee takes. All zero between ticks. */
  const crossing = new Int32Array(Math.ceil(countOf(setup, "door") / 16));

  /** Those who want to pass, or who follow someone. */
  const listCandidates = (chosen: Int32Array): number => {
    let count = 0;
    for (let creature = 0; creature < leader.length; creature++) {
      movers[count] = creature;
      count += +(verbOf(chosen[creature]) === PASS) | +(leader[creature] !== NONE);
    }
    return count;
  };

  /** Checks the doors of those who follow nobody, and marks the ways that escapees take. */
  const chooseWays = (chosen: Int32Array, candidates: number): void => {
    for (let i = 0; i < candidates; i++) {
      const creature = movers[i];
      const door = thingOf(chosen[creature]);
      const from = room[creature];
      if (
        leader[creature] !== NONE ||
        from === OUTSIDE ||
        objectionToPassing(setup, now, creature, door) !== undefined
      ) {
        wayOf[creature] = NONE;
        continue;
      }
      // Both ends of a door into its own room are the same side, so nobody can come from the other.
      const way = (door << 1) | +(doorFrom[door] !== from);
      wayOf[creature] = way;
      roomAhead[creature] = farSide(setup, door, from);
      crossing[way >> 5] |= +(creatureKind[creature] !== GUARD) << way;
    }
  };

  /** Gives followers their leaders' ways, holds back guards who meet an escapee, and keeps only those who do move. */
  const settleWays = (chosen: Int32Array, candidates: number): number => {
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
  };

  const walk = (tick: Tick, count: number): void => {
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
      roomAhead[creature] = creatureKind[creature] === GUARD ? from : OUTSIDE;
      if (roomAhead[creature] === OUTSIDE) tick.emit(EVENT.escaped, creature, door, from);
    }
  };

  /** A loop of its own, short enough for its waits for memory to overlap. */
  const arrive = (count: number): void => {
    for (let i = 0; i < count; i++) now.place(movers[i], roomAhead[movers[i]]);
  };

  const moveEveryone = (tick: Tick): number => {
    const candidates = listCandidates(tick.intents);
    chooseWays(tick.intents, candidates);
    const count = settleWays(tick.intents, candidates);
    walk(tick, count);
    arrive(count);
    return count;
  };

  return { moveEveryone, movers, leftRooms };
}
