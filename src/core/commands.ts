import type { Scene } from "./scene.js";
import type { Tick } from "./tick.js";

/** What the engine itself answers, in every game. */
export const COMMON_COMMANDS: readonly string[] = ["hint", "undo", "restart", "save"];

/** What a typed line turns out to be. Only a move spends a tick. */
export type Reply = Meaning & {
  /** The end of the line, when that is a further command. */
  readonly rest?: string;
};

type Meaning =
  | { readonly kind: "refusal"; readonly text: string }
  /** `pauses` stops a real-time clock while the player reads. `assists` marks the run as assisted. */
  | {
      readonly kind: "query";
      readonly text: string;
      readonly pauses?: boolean;
      readonly assists?: boolean;
      /** The engine adds the `COMMON_COMMANDS` that this seat can use, and then the `reminder`. */
      readonly isHelp?: boolean;
    }
  /** More is needed. The next line is joined to this one with a space, and the whole is interpreted again. */
  | { readonly kind: "question"; readonly prompt: string }
  /** Changes the world outside a tick, through `Commands.edit`, and marks the run as assisted. */
  | { readonly kind: "edit"; readonly values: readonly number[] }
  | { readonly kind: "move"; readonly intent: number }
  | { readonly kind: "quit" };

export function refuse(text: string): Reply {
  return { kind: "refusal", text };
}

/** How a game is typed. It never sees comments, or the `COMMON_COMMANDS`. */
export interface Commands<World> {
  /** Reads a line that is typed for the player. It is trimmed, in lower case and single-spaced. It changes nothing. */
  interpret(world: World, line: string): Reply;
  /** The intents that a creature of any role may have now. */
  legal(world: World, creature: number): number[];
  /** An intent as a command. For the player, `interpret` reads it back. */
  spell(world: World, creature: number, intent: number): string;
  /** A move of the player's as a person would type it, with the names that a map shows. The default is `spell`. */
  phrase?(world: World, intent: number): string;
  /** Applies an edit, and emits events that say what it did. */
  edit?(world: World, values: readonly number[], tick: Tick): void;
  /** What the player might type now, for completion. The default is the legal commands. */
  completions?(world: World): string[];
  /** The default is "> ". */
  prompt?(ticksSpent: number): string;
  /** What the player must be told before every prompt. The engine ends its own answers with it. */
  reminder?(world: World): string;
  /** An answer as a person at a terminal gets it, marked with what the scene shows. Without this, `map` draws the scene. */
  annotate?(answer: string, scene: Scene): string;
  /** The last words of every game, however it ends. */
  readonly farewell?: string;
}
