import type { GameEvent } from "./events.js";

/** A run that steps the real rules on the calling thread, for code that searches. */
export interface Stepper<World> {
  readonly world: World;
  readonly tick: number;
  readonly outcome: string | null;
  /** Plays one tick. With no intent, the player's own behaviour decides. */
  step(intent?: number): void;
  /** The events of the last tick. */
  events(): GameEvent[];
  save(): Int32Array;
  restore(saved: Int32Array): void;
  /** Equal for two states exactly when their rule columns are. */
  key(): string;
}

/** What a game can work out about its own scenarios. */
export interface Analysis<Setup, World> {
  /** Things that are allowed, but that a designer is unlikely to have meant. */
  warnings(setup: Setup): string[];
  /** The outcome in which the player has won. The default is "won". */
  winningOutcome?(setup: Setup): string;
  /** Advice for the player. `copy` stands where the game stands, and may be stepped at will. */
  hint?(copy: Stepper<World>): string;
}
