import { BEACON_WORDS } from "../../engine/minds/minds.js";

// A stress thread's beacon has the words of any other, and then these.

/** The ticket of the task in hand, or 0 while the thread is idle or setting up. */
export const BEACON_TICKET: number = BEACON_WORDS;
/** The run being played, counted from the task's first. */
export const BEACON_RUN: number = BEACON_WORDS + 1;
/** Counts up while the thread waits for others. Whoever waits bounds that wait, and can name its cause. */
export const BEACON_PULSE: number = BEACON_WORDS + 2;
export const STRESS_BEACON_WORDS: number = BEACON_WORDS + 3;
