import { ALL_ROOMS, AROUND, aroundAny, only, type RoomSet } from "./cave.js";

/**
 * What the player has been told, as a careful player would write it down. Only what the player witnesses is passed to
 * the functions here, so whatever is made from a notebook alone can give no secret away.
 */
export type Notebook = Int32Array;

export const ROOM = 0;
/** 1 while the player holds the arrow. */
export const ARMED = 1;
/** Where the arrow was last seen to fall, or 0. */
export const ARROW_FELL = 2;
/** 1 when the pieces were placed by hand, and so may share rooms. */
export const ARRANGED = 3;
/** 1 once the Wumpus has moved. */
export const STIRRED = 4;
/** 1 once the game is won or lost. */
export const OVER = 5;
/** 1 when the last word on bats differed from the one before it in this room: all that an idle player can learn. */
export const NEWS = 6;
/** How many times the player has been warned of bats. */
export const BAT_WARNINGS = 7;
// The other words are sets of rooms.
export const VISITED = 8;
/** Where each warning was met at the last visit. Stenches are rubbed out when the Wumpus moves. */
export const STENCHES = 9;
export const DRAFTS = 10;
export const RUSTLES = 11;
/** Where the Wumpus can be. */
export const LAIRS = 12;
/** Where no pit can be. */
export const PITLESS = 13;
/** Where no bat seemed to be at the last news. Bats move unheard, so this is no proof. */
export const BATLESS = 14;
export const NOTEBOOK_WORDS = 15;

/** In the order in which they are told. */
const WARNINGS = ["stench", "draft", "bats"] as const;
export type Warning = (typeof WARNINGS)[number];

const WORD_OF: Readonly<Record<Warning, number>> = { stench: STENCHES, draft: DRAFTS, bats: RUSTLES };

export function warned(notes: Notebook, warning: Warning, room: number = notes[ROOM]): boolean {
  return (notes[WORD_OF[warning]] & only(room)) !== 0;
}

export function warningsIn(notes: Notebook, room: number = notes[ROOM]): Warning[] {
  return WARNINGS.filter((warning) => warned(notes, warning, room));
}

export function noteStart(notes: Notebook, room: number, armed: boolean, arranged: boolean): void {
  notes.fill(0);
  notes[ARMED] = Number(armed);
  notes[ARRANGED] = Number(arranged);
  notes[LAIRS] = ALL_ROOMS;
  noteEntry(notes, room);
  if (!arranged) noteSurvival(notes);
}

export function noteEntry(notes: Notebook, room: number): void {
  notes[ROOM] = room;
  notes[VISITED] |= only(room);
}

/** The player has arrived, and neither the Wumpus nor a pit is here. */
export function noteSurvival(notes: Notebook): void {
  noteNoWumpus(notes, notes[ROOM]);
  notes[PITLESS] |= only(notes[ROOM]);
}

export function noteNoWumpus(notes: Notebook, room: number): void {
  notes[LAIRS] &= ~only(room);
}

/** The Wumpus has left one of these rooms through a tunnel. */
export function noteWumpusLeft(notes: Notebook, rooms: RoomSet): void {
  notes[LAIRS] = aroundAny(rooms);
  notes[STENCHES] = 0;
  notes[STIRRED] = 1;
}

/** The bat that struck may now be anywhere. */
export function noteSnatch(notes: Notebook): void {
  notes[RUSTLES] &= ~AROUND[notes[ROOM]];
  notes[BATLESS] = only(notes[ROOM]);
}

export function noteWarnings(notes: Notebook, stench: boolean, draft: boolean, bats: boolean): void {
  const here = only(notes[ROOM]);
  const around = AROUND[notes[ROOM]];
  if (stench) notes[STENCHES] |= here;
  notes[LAIRS] &= stench ? around : ~around;
  if (draft) notes[DRAFTS] |= here;
  else notes[PITLESS] |= around;
  notes[NEWS] = Number(bats !== ((notes[RUSTLES] & here) !== 0));
  notes[BATLESS] |= here;
  if (bats) {
    notes[RUSTLES] |= here;
    notes[BAT_WARNINGS]++;
    // A bat has come to one of three rooms that all seemed free.
    if ((around & ~notes[BATLESS]) === 0) notes[BATLESS] &= ~around;
  } else {
    notes[RUSTLES] &= ~here;
    notes[BATLESS] |= around;
  }
}
