// How a course's commands differ from those that the cases are written in.
import type { Course } from "../../core/course.js";
import { InputError } from "../../core/errors.js";
import { listed, quote, unknownName } from "../../core/words.js";
import { spelling } from "../../scenario/options.js";

export interface Fitting {
  /** What the course's placing command takes, in order. */
  readonly pieces: readonly string[];
  has(command: string): boolean;
  /** A command as the course types it. */
  typed(command: string): string;
}

export function fittingOf(course: Course<unknown>, wordLists: readonly string[], reset?: string): Fitting {
  const { verbs, quit, placing } = course;
  const words = courseWords(verbs, wordLists);
  for (const verb of [quit, placing?.verb]) {
    if (verb !== undefined && words.get(verb) === "")
      throw new InputError(`--words: Every case has ${verb}, so it needs a word.`);
  }
  const pieces = coursePieces(placing, reset);
  return {
    pieces,
    has: (command) => words.get(command.split(" ")[0]) !== "",
    typed(command) {
      const [verb, ...rest] = command.split(" ");
      const numbers = verb === placing?.verb ? pieces.map((piece) => rest[placing.pieces.indexOf(piece)]) : rest;
      return [words.get(verb) ?? verb, ...numbers].join(" ");
    },
  };
}

function coursePieces(placing: Course<unknown>["placing"], reset?: string): readonly string[] {
  if (reset === undefined) return placing?.pieces ?? [];
  if (placing === undefined) throw new InputError("--reset: This game has no command that places the pieces.");
  const pieces = (reset.match(/[^\s,]+/g) ?? []).map((typed) => {
    const piece = spelling(typed, placing.pieces);
    if (piece === undefined) throw new InputError(`--reset: ${unknownName("piece", typed, placing.pieces)}`);
    return piece;
  });
  const twice = pieces.find((piece, i) => pieces.indexOf(piece) < i);
  if (twice !== undefined) throw new InputError(`--reset: ${twice} is named twice.`);
  const missing = placing.required.filter((piece) => !pieces.includes(piece));
  if (missing.length > 0) throw new InputError(`--reset: Every case places ${listed(missing)}, which the list lacks.`);
  return pieces;
}

function courseWords(verbs: readonly string[], lists: readonly string[]): Map<string, string> {
  const words = new Map(verbs.map((verb) => [verb, verb]));
  for (const pair of lists.flatMap((list) => list.split(",")).filter((text) => text.trim() !== "")) {
    const [typed, word, extra] = pair.split("=").map((part) => part.trim());
    if (word === undefined || extra !== undefined || /\p{Cc}/u.test(word))
      throw new InputError(`--words: Expected a command and its word, as in ${verbs[0]}=go, but found ${quote(pair)}.`);
    const verb = spelling(typed, verbs);
    if (verb === undefined) throw new InputError(`--words: ${unknownName("command", typed, verbs)}`);
    words.set(verb, word);
  }
  for (const [verb, word] of words) {
    const [twin] = [...words].find(([other, its]) => other !== verb && word !== "" && its === word) ?? [];
    if (twin !== undefined) throw new InputError(`--words: ${quote(word)} would mean both ${verb} and ${twin}.`);
  }
  return words;
}
