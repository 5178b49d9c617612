import type { Analysis } from "../../../core/analysis.js";
import { listed } from "../../../core/words.js";
import { ALL_ROOMS, AROUND, aroundAny, has, isRoom, only, type RoomSet, roomsIn } from "../rules/cave.js";
import { placedRooms } from "../rules/placing.js";
import {
  ARROW,
  BATS1,
  BATS2,
  ferocity,
  HAZARDS,
  PIECES,
  PIT1,
  PIT2,
  PLAYER,
  type Setup,
  type World,
  WUMPUS,
} from "../rules/world.js";
import { withSurroundings } from "../words/narration.js";
import { advice } from "./advice.js";
import { solve } from "./hunt.js";

export const analysis: Analysis<Setup, World> = {
  warnings: (setup) => [...sharedRooms(setup), ...walls(setup)],
  legalIsPartial: true,
  solve,
  hint: ({ world }) => withSurroundings(world.notes, advice(world)),
};

function sharedRooms({ start }: Setup): string[] {
  const together = (one: number, other: number): boolean => isRoom(start[one]) && start[one] === start[other];
  const inPit = (piece: number): boolean => together(piece, PIT1) || together(piece, PIT2);
  const warnings = [...HAZARDS, ARROW]
    .filter((piece) => together(PLAYER, piece))
    .map((piece) => `The player starts with ${PIECES[piece]} in room ${start[piece]}, but meets it only on returning.`);
  if (together(PIT1, PIT2)) warnings.push(`Both pits are in room ${start[PIT1]}, so they act as one.`);
  if (inPit(ARROW)) warnings.push(`The arrow lies in the pit in room ${start[ARROW]}, and can never be picked up.`);
  return warnings;
}

/** Only placed hazards count, since the others differ from seed to seed. */
function walls({ start, habits }: Setup): string[] {
  const placed = (...pieces: number[]): RoomSet => placedRooms(start, pieces);
  const fatal = placed(PIT1, PIT2) | (ferocity(habits, start[WUMPUS]) === 1 ? placed(WUMPUS) : 0);
  const hazards = placed(WUMPUS, PIT1, PIT2) | (habits.snatch > 0 ? placed(BATS1, BATS2) : 0);
  const home = start[PLAYER];
  if (isRoom(home) && (AROUND[home] & ~fatal) === 0) {
    return [`Every tunnel from room ${home} leads to certain death: the start is lost but for a lucky shot or guess.`];
  }
  if (isRoom(home) && (AROUND[home] & ~hazards) === 0) {
    return [`Every tunnel from the player's room, ${home}, leads to a hazard.`];
  }
  const open = ALL_ROOMS & ~hazards;
  const regions = (isRoom(home) ? [home] : roomsIn(open)).map((room) => reachable(room, open));
  const largest = regions.reduce((best, region) => (roomsIn(region).length > roomsIn(best).length ? region : best));
  const cutOff = open & ~largest;
  if (cutOff === 0) return [];
  const rooms = roomsIn(cutOff).map(String);
  const arrow = has(cutOff, start[ARROW]) ? ", and with that the arrow" : "";
  return [`Hazards wall off ${rooms.length === 1 ? "room" : "rooms"} ${listed(rooms)}${arrow}.`];
}

function reachable(from: number, open: RoomSet): RoomSet {
  let reached = only(from);
  for (let fresh = reached; fresh !== 0; reached |= fresh) fresh = aroundAny(fresh) & open & ~reached;
  return reached;
}
