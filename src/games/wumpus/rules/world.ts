import type { Columns } from "../../../core/columns.js";
import { NOTEBOOK_WORDS, type Notebook } from "./notebook.js";

/** The seven pieces, in the order in which `R` asks for them and `C` shows them. */
export const PIECES = ["player", "wumpus", "pit1", "pit2", "bats1", "bats2", "arrow"] as const;
export const PLAYER = 0;
export const WUMPUS = 1;
export const PIT1 = 2;
export const PIT2 = 3;
export const BATS1 = 4;
export const BATS2 = 5;
export const ARROW = 6;

export const HAZARDS: readonly number[] = [WUMPUS, PIT1, PIT2, BATS1, BATS2];

/** The arrow's room while the player holds it. */
export const HELD = -1;
/** In `Setup.start`: the seed chooses the room. */
export const UNPLACED = 0;

/** By creature. The player and the Wumpus have the same number as creatures and as pieces. */
export const CREATURE_NAMES: readonly string[] = ["Player", "Wumpus", "Bat 1", "Bat 2"];
export const FIRST_BAT = 2;
export const SECOND_BAT = 3;

/** The options that creatures may know of. */
export interface Habits {
  readonly temper: "random" | "fixed";
  readonly snatch: number;
  readonly roam: number;
}

export interface Setup {
  readonly habits: Habits;
  /** By piece: a room, `UNPLACED` or, for the arrow, `HELD`. */
  readonly start: readonly number[];
  /** No hazard starts next to the player. Never false, since stored runs know their scenario by a hash of its setup. */
  readonly safeStart?: true;
  /** By creature. */
  readonly behaviours: readonly string[];
}

/** What the Wumpus and the bats may consult. */
export interface Den {
  readonly habits: Habits;
  /** By piece. */
  readonly rooms: Int32Array;
  readonly turn: Int32Array;
}

export interface World extends Den {
  readonly setup: Setup;
  readonly notes: Notebook;
}

export function open(setup: Setup, columns: Columns): World {
  return {
    setup,
    habits: setup.habits,
    rooms: columns.rules("rooms", PIECES.length),
    turn: columns.rules("turn", 3),
    notes: columns.told("notebook", NOTEBOOK_WORDS),
  };
}

export function pieceOfBat(bat: number): number {
  return bat === FIRST_BAT ? BATS1 : BATS2;
}

export function roomOfOtherBat(rooms: Int32Array, bat: number): number {
  return rooms[bat === FIRST_BAT ? BATS2 : BATS1];
}

/** The chance that a Wumpus of this temper kills a player whom it meets in a room. */
export function ferocity({ temper }: Habits, room: number): number {
  if (temper === "random") return 0.5;
  return room % 2 === 0 ? 1 : 0;
}
