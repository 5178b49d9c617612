import type { Dialect } from "./authoring.js";
import type { Options } from "./options.js";

/** How a case ends. "playing": the game is still undecided when the input quits. */
export type Ending = "won" | "lost" | "playing";

/** What a prompt tells, by name: `{ room: "5", move: "2" }`. */
export type Prompt = Readonly<Record<string, string>>;

/** A prompt in a program's output. */
export interface PrintedPrompt {
  readonly prompt: Prompt;
  /** What was printed between the last prompt and this one. */
  readonly before: string;
}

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
  /** The assignment leaves its point open, so it comes only with `--strict`. */
  readonly isStrict?: boolean;
  /** Which side of its rule it shows, where the ending does not tell: "present" or "absent". */
  readonly side?: string;
  /** The parts of each prompt that are compared, so that a slip in another part costs only under its own rule. */
  readonly heeds?: readonly string[];
  /** The warning that must be present or absent after each move. */
  readonly warning?: string;
  /** The pieces that the course's placing command must take for it to apply. */
  readonly pieces?: readonly string[];
  /** For a case that a program's own dice decide. It may end in any way. */
  readonly chance?: {
    /** What must be seen to happen, in a few words. */
    readonly expected: string;
    /** The prompts of a program in which it never happens. Any other prompt shows that it did. */
    readonly without: readonly Prompt[];
  };
}

/** A rule of the game, and the cases that test it. A table of marks has a column for each. */
export interface Rule<Item = Case> {
  readonly name: string;
  readonly text: string;
  readonly cases: readonly Item[];
  /** The rules through which alone this one can be seen. If one of them earns nothing, so does this. */
  readonly restsOn?: readonly string[];
}

export function rule<Item>(name: string, text: string, ...cases: Item[]): Rule<Item> {
  return { name, text, cases };
}

/** Marks a case whose point the assignment leaves open. */
export function strict<Item>(one: Item): Item & { readonly isStrict: true } {
  return { ...one, isStrict: true };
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
    /** How a program must word one. */
    readonly sample: string;
    /** What the coming prompt says. */
    due(world: World, ticksSpent: number): Prompt;
    read(output: string): PrintedPrompt[];
  };
  /** What a program must say before a prompt, in words of its own. */
  readonly warnings?: {
    /** For each by name, the regular expression that finds it unless `--warning` gives another. */
    readonly patterns: Readonly<Record<string, string>>;
    due(world: World): string[];
  };
  /** For a game whose cases begin with a command that takes a number for each piece. `--reset` fits it to a course. */
  readonly placing?: {
    readonly verb: string;
    readonly pieces: readonly string[];
    /** Those that every case needs. */
    readonly required: readonly string[];
    /** Advice, if what a program printed for this command alone shows that it takes other pieces than these. */
    misfit(
      pieces: readonly string[],
      numbers: readonly string[],
      printed: readonly PrintedPrompt[],
    ): string | undefined;
  };
}
