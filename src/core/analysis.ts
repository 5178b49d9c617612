import type { GameEvent } from "./events.js";
import type { Heard } from "./messages.js";
import type { States } from "./states.js";

/** A run that steps the real rules on the calling thread, for code that searches. */
export interface Stepper<World> {
  readonly world: World;
  readonly tick: number;
  readonly outcome: string | null;
  /** Plays one tick. With no intent, the player's own behaviour decides. */
  step(intent?: number): void;
  readonly states: States;
  /** The latest arrival of a word at a creature, which may be in the coming tick. */
  lastSentTo(creature: number, word: string): Heard | undefined;
  /** The events of the last tick. */
  events(): GameEvent[];
  save(): Int32Array;
  restore(saved: Int32Array): void;
  /** Equal for two states exactly when their rule columns are. */
  key(): string;
}

/** What a search may use. Games have no clock, so time is asked for as work is done. */
export interface Budget {
  /** For the positions that it keeps. */
  readonly bytes: number;
  /** False once time is up. `work` is about how many words were read or written since the last call. */
  allows(work: number): boolean;
}

/** What a search found. `reason` is in a designer's terms. */
export type Solution =
  | {
      readonly verdict: "winnable";
      /** The player's intents. */
      readonly moves: readonly number[];
      /** True only when it is proved. */
      readonly shortest: boolean;
      /** Why this win was chosen over shorter ones. `check` then gives it as it is, with this remark. */
      readonly explanation?: string;
    }
  /** `reachable` is by place of the scene: 0 where the player can never stand. */
  | { readonly verdict: "unwinnable"; readonly reason: string; readonly reachable?: Uint8Array }
  | { readonly verdict: "unknown" };

/** What a game can work out about its own scenarios. */
export interface Analysis<Setup, World> {
  /** Things that are allowed, but that a designer is unlikely to have meant. `start` is the world at tick 0. */
  warnings(setup: Setup, start: World): string[];
  /** The outcome in which the player has won. The default is "won". */
  winningOutcome?(setup: Setup): string;
  /** Whether the same commands have the same result with every seed. The default is false. */
  isCertain?(setup: Setup): boolean;
  /** The player has moves that `legal` does not list, so trying all that it does list proves nothing. */
  readonly legalIsPartial?: boolean;
  /**
   * A search that knows the game, from the start of `run`. Its "unwinnable" must hold for this world with every seed.
   * Without it, or after it, `check` has searches of its own.
   */
  solve?(run: Stepper<World>, budget: Budget): Solution;
  /** Advice for the player. `copy` stands where the game stands, and may be stepped at will. */
  hint?(copy: Stepper<World>): string;
}

/** The outcome in which the player has won. */
export function winningOutcome<Setup>(analysis: Analysis<Setup, unknown> | undefined, setup: Setup): string {
  return analysis?.winningOutcome?.(setup) ?? "won";
}
