import type { Dice } from "../../../core/dice.js";

export const ROOM_COUNT = 20;

/** By room, from 1: the three adjacent rooms, lowest first. */
// biome-ignore format: five rooms a line
export const TUNNELS: readonly (readonly number[])[] = [
  [],
  [2, 5, 8], [1, 3, 10], [2, 4, 12], [3, 5, 14], [1, 4, 6],
  [5, 7, 15], [6, 8, 17], [1, 7, 9], [8, 10, 18], [2, 9, 11],
  [10, 12, 19], [3, 11, 13], [12, 14, 20], [4, 13, 15], [6, 14, 16],
  [15, 17, 20], [7, 16, 18], [9, 17, 19], [11, 18, 20], [13, 16, 19],
];

/** A set of rooms as one word, in which bit n stands for room n. It fits a column, and bots reason with it quickly. */
export type RoomSet = number;

export const ALL_ROOMS: RoomSet = 2 ** (ROOM_COUNT + 1) - 2;

/** By room: the adjacent rooms. */
export const AROUND: Int32Array = Int32Array.from(TUNNELS, (rooms) => setOf(rooms));

export function isRoom(room: number): boolean {
  return room >= 1 && room <= ROOM_COUNT;
}

export function only(room: number): RoomSet {
  return 1 << room;
}

export function setOf(rooms: readonly number[]): RoomSet {
  return rooms.reduce((set, room) => set | only(room), 0);
}

/** Any integer may be asked about. */
export function has(set: RoomSet, room: number): boolean {
  return isRoom(room) && (set & only(room)) !== 0;
}

export function lowest(set: RoomSet): number {
  return 31 - Math.clz32(set & -set);
}

export function withoutLowest(set: RoomSet): RoomSet {
  return set & (set - 1);
}

export function sizeOf(set: RoomSet): number {
  const pairs = set - ((set >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function roomsIn(set: RoomSet): number[] {
  const rooms: number[] = [];
  for (let rest = set; rest !== 0; rest = withoutLowest(rest)) rooms.push(lowest(rest));
  return rooms;
}

/** The rooms that are one tunnel from some room of the set. */
export function aroundAny(set: RoomSet): RoomSet {
  let around = 0;
  for (let rest = set; rest !== 0; rest = withoutLowest(rest)) around |= AROUND[lowest(rest)];
  return around;
}

/** One room of a set that is not empty. */
export function randomRoom(set: RoomSet, dice: Dice): number {
  let rest = set;
  for (let skip = dice.below(sizeOf(set)); skip > 0; skip--) rest = withoutLowest(rest);
  return lowest(rest);
}
