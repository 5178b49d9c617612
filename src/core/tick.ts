import type { Dice } from "./dice.js";

/** What the rules are given while they hold the write lock. */
export interface Tick {
  /** The tick being played, from 1. It is 0 in `start`. */
  readonly number: number;
  /** From 0. A human's command is an intent of round 0 only. */
  readonly round: number;
  /** By creature. */
  readonly intents: Int32Array;
  /** With `byArrival`: all creatures, in the order in which their threads answered, a human first. */
  readonly arrival: Int32Array;
  readonly dice: Dice;
  emit(code: number, first?: number, second?: number, third?: number): void;
}
