import type { Tick } from "../../../core/game.js";
import { ALL_ROOMS, AROUND, aroundAny, isRoom, only, type RoomSet, randomRoom, setOf } from "./cave.js";
import { EVENT } from "./events.js";
import { noteStart, noteWarnings } from "./notebook.js";
import {
  ARROW,
  BATS1,
  BATS2,
  HAZARDS,
  HELD,
  PIECES,
  PIT1,
  PIT2,
  PLAYER,
  type Setup,
  UNPLACED,
  type World,
  WUMPUS,
} from "./world.js";

/** Puts each piece where the scenario says, and each of the others in a random room of its own. */
export function start(world: World, tick: Tick): void {
  const { rooms, setup } = world;
  let free = ALL_ROOMS;
  let placed = 0;
  for (const room of setup.start) {
    if (!isRoom(room)) continue;
    free &= ~only(room);
    placed++;
  }
  for (let piece = 0; piece < PIECES.length; piece++) {
    rooms[piece] = setup.start[piece];
    if (rooms[piece] !== UNPLACED) continue;
    let open = free;
    if (setup.safeStart && piece !== ARROW) open &= piece === PLAYER ? safeRooms(setup.start) : ~AROUND[rooms[PLAYER]];
    rooms[piece] = randomRoom(open, tick.dice);
    free &= ~only(rooms[piece]);
  }
  beginNotes(world, placed > 1);
  tick.emit(EVENT.started, rooms[PLAYER]);
}

/** The rooms in which a scenario places these pieces. */
export function placedRooms(start: Setup["start"], pieces: readonly number[]): RoomSet {
  return setOf(pieces.map((piece) => start[piece]).filter(isRoom));
}

/** The rooms that are next to no hazard that a scenario places. */
export function safeRooms(start: Setup["start"]): RoomSet {
  return ALL_ROOMS & ~aroundAny(placedRooms(start, HAZARDS));
}

/** The `R` command. The notebook starts afresh, as if someone else had placed the pieces. */
export function rearrange(world: World, rooms: readonly number[], tick: Tick): void {
  if (rooms.length !== PIECES.length || !rooms.every((room, piece) => canStand(piece, room))) return;
  world.rooms.set(rooms);
  beginNotes(world, true);
  tick.emit(EVENT.placed);
}

export function canStand(piece: number, room: number): boolean {
  return isRoom(room) || (piece === ARROW && room === HELD);
}

/** Tells the player what is one tunnel away. */
export function warn({ rooms, notes }: World): void {
  const around = AROUND[rooms[PLAYER]];
  noteWarnings(
    notes,
    (around & only(rooms[WUMPUS])) !== 0,
    (around & (only(rooms[PIT1]) | only(rooms[PIT2]))) !== 0,
    (around & (only(rooms[BATS1]) | only(rooms[BATS2]))) !== 0,
  );
}

function beginNotes(world: World, arranged: boolean): void {
  noteStart(world.notes, world.rooms[PLAYER], world.rooms[ARROW] === HELD, arranged);
  warn(world);
}
