import type { ZodObject } from "zod";
import type { Options, Rows } from "./options.js";

/** Where something stands in a scenario document: `["creatures", 2, "room"]`. */
export type Path = readonly (string | number)[];

/** What a game is given to turn a document into its setup. */
export interface Compiling {
  readonly options: Options;
  /** The rows of each option of the kind "file" that was given. */
  readonly files: Readonly<Record<string, Rows>>;
  /** Whether `--set` gave this value, which then outranks the file. An option's path is `["options", name]`. */
  wasSet(path: Path): boolean;
  /** Whether the file or `--set` gave this option, rather than its default. */
  wasGiven(option: string): boolean;
  /** The positions of the items that `--set` takes out of one of the format's `removable` lists. */
  takenOut(list: string): number[];
  /**
   * Notes a fault, so that the game can go on to find the others. The scenario is refused, and whatever `compile`
   * returns is thrown away. The file and line, or the `--set`, are put before the message.
   */
  report(path: Path, message: string): void;
  /** Reports a fault after which nothing more can be checked, and ends the compiling. */
  fail(path: Path, message: string): never;
  /** The name as it is spelt, if a creature of that role can have that behaviour. Otherwise it reports `path`. */
  behaviour(role: string, name: string, path: Path): string;
}

/**
 * How a game's scenarios are read. `version`, `game`, `name`, `description` and `options` are common to all games,
 * and the document is the rest of the file.
 */
export interface Format<Setup, Document = unknown, Parsed = unknown> {
  /**
   * A strict object schema for the document; without one, a scenario has only options. It checks shapes and never
   * transforms or defaults, because built-in scenarios skip it to start sooner. `--set` follows it to reach one thing,
   * finding the items of a list by their `name` or their position.
   */
  schema?(): Promise<ZodObject>;
  compile(document: Document, context: Compiling): Setup;
  /**
   * The lists from which `--set LIST.NAME=none` takes an item out. The document stays whole, so that its numbers keep
   * their meaning, and `compile` asks for `takenOut`.
   */
  readonly removable?: readonly string[];
  /** A line-based format of the game's own. */
  readonly text?: TextFormat<Setup, Document, Parsed>;
}

interface TextFormat<Setup, Document, Parsed> {
  reader(): TextReader<Parsed>;
  compile(parsed: Parsed, context: Compiling): Setup;
  /** The same world as a document, for `--set` to reach into. */
  document(parsed: Parsed): Document;
}

/** Reads one world, a line at a time. It throws a `LineError` at the first fault. */
export interface TextReader<Parsed> {
  /**
   * True once the world is whole, so that nobody waits for a line that belongs to the game. A long line comes in
   * pieces, and each but the last `continues`.
   */
  feed(line: string, lineNumber: number, continues?: boolean): boolean;
  /** Called when `feed` has returned true, or the input has ended. */
  end(): {
    readonly parsed: Parsed;
    /** Remarks for the user on how the text was understood. */
    readonly notes: readonly string[];
    /** What was fed but lies after the world: the first commands. */
    readonly rest: readonly string[];
  };
}
