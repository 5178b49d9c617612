import { isRoom } from "./cave.js";

// An intent holds up to three rooms of five bits each, and above them a verb. So a bare room's number means "go there",
// for the player, the Wumpus and a bat alike.
const ROOM_BITS = 5;
const VERB_SHIFT = 15;

export const MAX_FLIGHT = 3;

export const GO = 0;
export const SHOOT = 1;
export const GUESS = 2;
export const CARRY = 3;
const KILL = 4;

/** The Wumpus kills the player. */
export const ATTACK: number = intentOf(KILL);

/** A shot names the rooms of the flight; a bat's `CARRY` names where it drops the player, then where it settles. */
export function intentOf(verb: number, first = 0, second = 0, third = 0): number {
  return (verb << VERB_SHIFT) | first | (second << ROOM_BITS) | (third << (2 * ROOM_BITS));
}

export function verbOf(intent: number): number {
  return intent >> VERB_SHIFT;
}

export function roomOf(intent: number, position: number): number {
  return (intent >> (position * ROOM_BITS)) & (2 ** ROOM_BITS - 1);
}

/** How many rooms an intent names, or -1 if it holds anything but a list of rooms. */
export function roomCount(intent: number): number {
  let count = 0;
  while (count < MAX_FLIGHT && isRoom(roomOf(intent, count))) count++;
  return (intent & (2 ** VERB_SHIFT - 1)) >> (count * ROOM_BITS) === 0 ? count : -1;
}

export function roomsNamed(intent: number): number[] {
  return Array.from({ length: Math.max(0, roomCount(intent)) }, (_, position) => roomOf(intent, position));
}
