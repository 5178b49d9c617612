import { existsSync, statSync } from "node:fs";
import { extname, parse } from "node:path";
import { InputError, LineError, messageOf } from "../core/errors.js";
import type { Path } from "../core/format.js";
import type { Game, Scenario } from "../core/game.js";
import { unknownName } from "../core/words.js";
import { BUILT_IN_GAMES, TEXT_FORMAT_GAME } from "../games/index.js";
import { gameNames, loadGame } from "../registry/registry.js";
import { builtInScenarios } from "./built-in.js";
import { MAX_BYTES, type ParsedDocument, readDocument, type Syntax, tooLarge } from "./document.js";
import { found, isMapping } from "./fault.js";
import { LineSource, MAX_LINE_LENGTH, OVERLONG } from "./line-source.js";
import { type Draft, resolveDraft } from "./resolve.js";

export const SCENARIO_VERSION = 1;

/** A scenario that has been read, and can be resolved with any settings. */
export interface Source {
  readonly game: Game;
  /** How it was written. */
  readonly syntax: Syntax | "text";
  /** Remarks for the user on how the text was understood. */
  readonly notes: readonly string[];
  /** With `keepCommands`: what follows a world in a text format. Whoever takes it closes it. */
  readonly commands?: LineSource;
  /** Both lists hold `name=value`. An error blames `--set` for the first, and `--sweep` for the second. */
  resolve(sets?: readonly string[], swept?: readonly string[]): Promise<Scenario>;
}

/** Reads a built-in scenario, a file, or "-" for standard input. `load` are the absolute paths given to `--load`. */
export async function readSource(
  argument: string,
  load: readonly string[] = [],
  keepCommands = false,
): Promise<Source> {
  const builtIn = builtInScenarios().get(argument);
  if (argument !== "-" && builtIn === undefined && !existsSync(argument)) return bareGame(argument, load);
  const lines = LineSource.of(builtIn ?? argument);
  const name = argument === "-" ? TEXT_FORMAT_GAME : parse(argument).name;
  let commands: LineSource | undefined;
  try {
    const syntax = await syntaxOf(lines);
    if (syntax !== "text") {
      const document = await readDocument(lines, syntax);
      return sourceOf(
        await draftOf(document, { name, file: lines.name, load, trusted: builtIn !== undefined }),
        syntax,
      );
    }
    const game = await loadGame({ game: TEXT_FORMAT_GAME, load });
    const { parsed, notes } = await readText(game, lines);
    const placeOf = async (): Promise<string> => lines.name;
    commands = keepCommands ? lines : undefined;
    const draft = { game, name, description: "", options: {}, body: { kind: "text", parsed } as const, placeOf };
    return { ...sourceOf(draft, syntax), notes, commands };
  } finally {
    if (commands === undefined) lines.close();
  }
}

function sourceOf(draft: Draft, syntax: Source["syntax"]): Source {
  return { game: draft.game, syntax, notes: [], resolve: (sets = [], swept = []) => resolveDraft(draft, sets, swept) };
}

/** The name of a user's own game stands for that game with nothing but its defaults. */
async function bareGame(name: string, load: readonly string[]): Promise<Source> {
  const own = (await gameNames(load)).filter((game) => !Object.hasOwn(BUILT_IN_GAMES, game));
  if (!own.includes(name)) {
    if (/[./\\]/.test(name)) throw new InputError(`Cannot read ${name}: there is no such file.`);
    throw new InputError(unknownName("scenario or file", name, [...builtInScenarios().keys(), ...own]));
  }
  const game = await loadGame({ game: name, load });
  const body = { kind: "document", document: {}, trusted: false } as const;
  return sourceOf({ game, name, description: game.summary, options: {}, body, placeOf: async () => name }, "YAML");
}

/** By the file's ending, or else by its first line that is not blank or a comment. */
async function syntaxOf(lines: LineSource): Promise<Source["syntax"]> {
  const ending = extname(lines.name).toLowerCase();
  const byEnding = ending === ".json" ? "JSON" : ending === ".yaml" || ending === ".yml" ? "YAML" : undefined;
  if (byEnding !== undefined) {
    // Text is at most twice as large in UTF-16.
    if (statSync(lines.name).size > 2 * MAX_BYTES[byEnding] + 2) throw tooLarge(lines.name, byEnding);
    return byEnding;
  }
  const first = (await lines.peek(/^\s*(?!#|\/\/)\S/, MAX_BYTES.YAML)) ?? "";
  if (/^\s*\{/.test(first)) return "JSON";
  return /^(---|%YAML|\s*["']?[$a-z]+["']?\s*:)/.test(first) ? "YAML" : "text";
}

async function readText(game: Game, lines: LineSource): Promise<{ parsed: unknown; notes: readonly string[] }> {
  const reader = game.format.text?.reader();
  if (reader === undefined) throw new Error(`${game.name} has no text format.`);
  try {
    for (;;) {
      const line = lines.buffered() ?? (await lines.next(MAX_LINE_LENGTH));
      if (line === OVERLONG) throw new LineError(lines.lineNumber, "This line is too long to be part of a world.");
      if (line === undefined || reader.feed(line, lines.lineNumber)) break;
    }
    const { parsed, notes, rest } = reader.end();
    lines.unread(rest);
    return { parsed, notes };
  } catch (error) {
    if (error instanceof LineError)
      throw new InputError(`${lines.name}, line ${Math.max(1, error.line)}: ${error.message}`);
    throw error;
  }
}

async function draftOf(
  { value, lineOf }: ParsedDocument,
  origin: { name: string; file: string; load: readonly string[]; trusted: boolean },
): Promise<Draft> {
  const placeOf = async (path: Path): Promise<string> => `${origin.file}, line ${await lineOf(path)}`;
  const fault = async (field: string, message: string): Promise<InputError> =>
    new InputError(`${await placeOf([field])}: ${message}`);
  if (!isMapping(value)) {
    throw await fault("", `Expected a scenario that starts with "version: 1" and "game:", but found ${found(value)}.`);
  }
  const { $schema: _, version, game: gameName, name, description, options, ...document } = value;
  if (version !== SCENARIO_VERSION) {
    const newer = typeof version === "number" && version > SCENARIO_VERSION ? " It needs a newer Warren." : "";
    throw await fault("version", `version must be ${SCENARIO_VERSION}, but found ${found(version)}.${newer}`);
  }
  const games = await gameNames(origin.load);
  if (typeof gameName !== "string") {
    throw await fault("game", `game must be one of ${games.join(", ")}, but found ${found(gameName)}.`);
  }
  for (const [field, text] of Object.entries({ name, description })) {
    if (typeof text === "object" && text !== null)
      throw await fault(field, `${field} must be text, but found ${found(text)}.`);
  }
  if (!isMapping(options ?? {}))
    throw await fault("options", `options must be a mapping, but found ${found(options)}.`);
  const game = await loadGame({ game: gameName, load: origin.load }).catch(async (error: unknown) => {
    throw games.includes(gameName) ? error : await fault("game", messageOf(error));
  });
  return {
    game,
    name: String(name ?? origin.name).replace(/\s+/g, " "),
    description: String(description ?? "").trim(),
    options: { ...(options as object) },
    body: { kind: "document", document, trusted: origin.trusted },
    placeOf,
  };
}
