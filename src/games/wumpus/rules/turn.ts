// A tick is a series of questions, each put to one creature in a round of its own.

/** The words of `World.turn`: what is being decided, by which creature, and how often bats have struck in this tick. */
export const QUESTION = 0;
export const ASKED = 1;
export const SNATCHES = 2;

/** The questions. Between ticks it is always `MOVE`. */
export const MOVE = 0;
/** The player has come upon the Wumpus. */
export const INTRUDED = 1;
/** The arrow has missed. */
export const WOKEN = 2;
/** The woken Wumpus has come upon the player. */
export const BLUNDERED = 3;
export const SNATCH = 4;
export const ROAM = 5;
