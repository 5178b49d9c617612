// Rules may work for long within one tick. Dice and grids count what is done with them here, in words that a thread's
// supervisor can read, so that it can tell slow code from code that has hung.

/** Counts up about once in a thousand draws. */
export const DRAWS = 0;
/** Counts looks at a neighbourhood, arrivals and departures. */
export const VISITS = 1;
/** The squares of the largest grid that has been opened. */
export const SQUARES = 2;
export const ACTIVITY_WORDS = 3;

/** A thread that is supervised puts shared words in place of these. */
export const activity: { words: Int32Array } = { words: new Int32Array(ACTIVITY_WORDS) };
