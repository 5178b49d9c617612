import { STAY } from "../../../core/behaviour.js";
import { ALL_ROOMS, AROUND, only, type RoomSet, roomsIn, TUNNELS } from "./cave.js";
import { ATTACK, CARRY, GO, GUESS, intentOf, roomsNamed, SHOOT, verbOf } from "./intents.js";
import { ROOM } from "./notebook.js";
import { ASKED, QUESTION, ROAM, SNATCH, WOKEN } from "./turn.js";
import { FIRST_BAT, PLAYER, pieceOfBat, roomOfOtherBat, type World, WUMPUS } from "./world.js";

/** Where a bat may drop the player. */
export function dropRooms(rooms: Int32Array): RoomSet {
  return ALL_ROOMS & ~only(rooms[PLAYER]);
}

/** Where a bat may settle once it has dropped the player in `drop`. */
export function settleRooms(rooms: Int32Array, bat: number, drop: number): RoomSet {
  return ALL_ROOMS & ~(only(drop) | only(rooms[pieceOfBat(bat)]) | only(roomOfOtherBat(rooms, bat)));
}

/** Where a roaming bat may go. Of three tunnels at most two are barred, so there is always one. */
export function flitRooms(rooms: Int32Array, bat: number): RoomSet {
  return AROUND[rooms[pieceOfBat(bat)]] & ~(only(rooms[PLAYER]) | only(roomOfOtherBat(rooms, bat)));
}

/** For the player these are the three walks: its thousands of shots and guesses are allowed, but not listed. */
export function legal({ rooms, turn, notes }: World, creature: number): number[] {
  if (creature === PLAYER) return [...TUNNELS[notes[ROOM]]];
  if (creature !== turn[ASKED]) return [STAY];
  switch (turn[QUESTION]) {
    case ROAM:
      return [STAY, ...roomsIn(flitRooms(rooms, creature))];
    case SNATCH:
      return [STAY, ...roomsIn(dropRooms(rooms)).flatMap((drop) => carries(rooms, creature, drop))];
    case WOKEN:
      return [...TUNNELS[rooms[WUMPUS]]];
    default:
      return [...TUNNELS[rooms[WUMPUS]], ATTACK];
  }
}

function carries(rooms: Int32Array, bat: number, drop: number): number[] {
  return roomsIn(settleRooms(rooms, bat, drop)).map((roost) => intentOf(CARRY, drop, roost));
}

/** It goes by the intent alone, so that an inspector can still spell one after its tick. */
export function spell(creature: number, intent: number): string {
  const verb = verbOf(intent);
  const named = roomsNamed(intent);
  if (creature === PLAYER) {
    if (verb === SHOOT) return named.length === 0 ? "s" : `s ${named.length} ${named.join(" ")}`;
    if (named.length === 1 && (verb === GO || verb === GUESS)) return `${verb === GO ? "m" : "g"} ${named[0]}`;
    return "wait";
  }
  const isBat = creature >= FIRST_BAT;
  if (verb === GO && named.length === 1) return `${isBat ? "flit" : "move"} ${named[0]}`;
  if (isBat) return verb === CARRY && named.length === 2 ? `drop ${named[0]} settle ${named[1]}` : "stay";
  return intent === ATTACK ? "kill" : "sleep";
}
