import type { Tick } from "../../../core/game.js";
import { GUARD, NONE, type Setup } from "../setup.js";
import { EVENT } from "./events.js";
import type { Movement } from "./moves.js";
import type { Position } from "./position.js";
import type { Routes } from "./routes.js";

/** The parts of steps 4 and 5 of a tick that concern every creature alike. */
export interface Encounters {
  /** Judges the rooms that were just entered or left. Returns the first with a capture, or `NONE`. */
  findCaptures(tick: Tick, moverCount: number): number;
  /** Between `findCaptures` and `sendHome`. */
  hasCapture(room: number): boolean;
  /** Those in the rooms with a capture, or else everyone. */
  sendHome(tick: Tick, everyone: boolean): void;
  startShadowing(tick: Tick): void;
}

/** Written as `openMovement` is, and for the same reasons. */
export function openEncounters(
  setup: Setup,
  now: Position,
  routes: Routes,
  { movers, leftRooms, newRooms }: Movement,
): Encounters {
  const { creatureKind, creatureHome, creatureTarget } = setup;
  const { room, leader, escapeesIn, guardsIn } = now;
  const guards = guardsAmong(creatureKind);
  /** By room: whether it has a capture. All zero between ticks. */
  const captured = new Uint8Array(setup.rooms);
  /** Those rooms. Before repeats are dropped, there may be two for each mover. */
  const capturedRooms = new Int32Array(2 * room.length);
  let captures = 0;

  const isCapture = (place: number): number => +(escapeesIn[place] > 0) & +(escapeesIn[place] <= guardsIn[place]);

  const listCaptures = (moverCount: number): number => {
    let found = 0;
    for (let i = 0; i < moverCount; i++) {
      const to = newRooms[i];
      capturedRooms[found] = leftRooms[i];
      found += isCapture(leftRooms[i]);
      capturedRooms[found] = to;
      if (to >= 0) found += isCapture(to);
    }
    return found;
  };

  const dropRepeats = (found: number): number => {
    let count = 0;
    for (let i = 0; i < found; i++) {
      const place = capturedRooms[i];
      capturedRooms[count] = place;
      count += 1 - captured[place];
      captured[place] = 1;
    }
    return count;
  };

  const findCaptures = (tick: Tick, moverCount: number): number => {
    captures = dropRepeats(listCaptures(moverCount));
    for (let i = 0; i < captures; i++) {
      const place = capturedRooms[i];
      tick.emit(EVENT.captured, place, guardsIn[place], escapeesIn[place]);
    }
    return captures === 0 ? NONE : capturedRooms[0];
  };

  /** The movers have been dealt with, so it uses their list. */
  const listGoingHome = (all: number): number => {
    let count = 0;
    for (let creature = 0; creature < room.length; creature++) {
      movers[count] = creature;
      if (room[creature] >= 0) count += captured[room[creature]] | all;
    }
    return count;
  };

  const sendHome = (tick: Tick, everyone: boolean): void => {
    for (let i = 0, count = listGoingHome(+everyone); i < count; i++) {
      const creature = movers[i];
      if (captured[room[creature]] === 1) tick.emit(EVENT.sentHome, creature, room[creature], creatureHome[creature]);
      if (leader[creature] !== NONE) now.follow(creature, NONE);
      now.place(creature, creatureHome[creature]);
      routes.begin(creature);
    }
    while (captures > 0) captured[capturedRooms[--captures]] = 0;
  };

  const startShadowing = (tick: Tick): void => {
    for (let i = 0; i < guards.length; i++) {
      const guard = guards[i];
      const target = creatureTarget[guard];
      const here = room[guard];
      if (room[target] !== here || leader[guard] >= 0 || escapeesIn[here] <= guardsIn[here]) continue;
      now.follow(guard, target);
      tick.emit(EVENT.shadowed, guard, target);
    }
  };

  return { findCaptures, hasCapture: (place) => captured[place] === 1, sendHome, startShadowing };
}

/** A loop, since a typed array's `filter` is slow enough to show in the time that a huge world takes to load. */
function guardsAmong(kinds: Int32Array): Int32Array {
  const guards = new Int32Array(kinds.length);
  let count = 0;
  for (let creature = 0; creature < kinds.length; creature++) if (kinds[creature] === GUARD) guards[count++] = creature;
  return guards.slice(0, count);
}
