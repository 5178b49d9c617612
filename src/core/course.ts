import type { Dialect } from "./authoring.js";
import type { Options } from "./options.js";

/** How a case ends. "playing": the game is still undecided when the input quits. */
export type Ending = "won" | "lost" | "playing";

/** One test of a student's program. */
export interface Case {
  /** Unique within its rule. */
  readonly name: string;
  /** What this case shows of the rule, in a sentence. */
  readonly point: string;
  /** The game's part of a scenario file. */
  readonly document: Record<string, unknown>;
  /** As they are typed, but for the last `quit`. */
  readonly commands: readonly string[];
  /** What its author meant. The engine plays it, and must agree. */
  readonly ends: Ending;
  /** The options that it is written for, besides the course's. It is left out where other options change its story. */
  readonly options?: Options;
  /** Nothing happens in it, so whatever a program prints here is no ending. */
  readonly isBaseline?: boolean;
}

/** A rule of the game, and the cases that test it. A table of marks has a column for each. */
export interface Rule<Item = Case> {
  readonly name: string;
  readonly text: string;
  readonly cases: readonly Item[];
}

export function rule<Item>(name: string, text: string, ...cases: Item[]): Rule<Item> {
  return { name, text, cases };
}

/** A game as a programming assignment, for `cases` and `grade`. */
export interface Course<World> {
  /** The rules that courses play by, where they are not the game's defaults. */
  readonly options: Options;
  /** The first word of each command. */
  readonly verbs: readonly string[];
  readonly quit: string;
  /** Regular expressions for this game's own ways to say that it has ended, besides "you win" and "you lose". */
  readonly endings: { readonly won: string; readonly lost: string };
  /** The first cases should be the plainest. `options` are those in force, and the seed varies the numbers. */
  rules(options: Options, seed: number, dialect: Dialect): Rule[];
  /** The world at the start, in plain words. */
  describe?(world: World): string[];
  /** Where things stand between commands, in plain words. */
  position(world: World): string;
  /** For a game whose prompts have fixed words. A program's must say the same, from its second prompt on. */
  readonly prompts?: {
    /** What the coming prompt says: "room 5, move 2". */
    due(world: World, ticksSpent: number): string;
    /** The same for each prompt in a program's output. */
    read(output: string): string[];
  };
}
