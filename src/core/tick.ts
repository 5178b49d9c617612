import type { Dice } from "./dice.js";

/** What the rules are given while they hold the write lock. */
export interface Tick {
  /** The tick being played, from 1. It is 0 in `start`. */
  readonly number: number;
  /** From 0. A human's command is an intent of round 0 only. */
  readonly round: number;
  /** By creature. */
  readonly intents: Int32Array;
  /** By creature: what the game's `vet` made of its intent before this round. Undefined where no workers decide. */
  readonly vetted: Int32Array | undefined;
  /** Those of the intents that came from seats, and not from behaviours. */
  readonly commands: readonly (readonly [creature: number, intent: number, byBot: boolean])[];
  /** With `byArrival`: all creatures, in the order in which their threads answered, a human first. */
  readonly arrival: Int32Array;
  readonly dice: Dice;
  emit(code: number, first?: number, second?: number, third?: number): void;
  /** Sends a message to everyone, or else to one creature. With a `sender`, it is for those who can hear that one now. */
  send(word: string, to?: number, sender?: number): void;
  /** No message is on its way. */
  readonly isQuiet: boolean;
}
