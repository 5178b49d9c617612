import { existsSync, statSync } from "node:fs";
import { parse } from "node:path";
import { getHeapStatistics } from "node:v8";
import { InputError, LineError } from "../core/errors.js";
import type { Path } from "../core/format.js";
import type { Game, Scenario } from "../core/game.js";
import { unknownName } from "../core/words.js";
import { BUILT_IN_GAMES, TEXT_FORMAT_GAME } from "../games/index.js";
import { gameNames, loadGame } from "../plugins/registry.js";
import { builtInScenarios, parsedAhead } from "./built-in.js";
import { draftOf, type Games, textDraft } from "./compile.js";
import { dataReader } from "./data-files.js";
import {
  MAX_BYTES,
  type ParsedDocument,
  parseDocument,
  type Syntax,
  syntaxByEnding,
  syntaxByLine,
  TELLING_LINE,
  tooLarge,
} from "./document.js";
import { LineSource, OVERLONG } from "./line-source.js";
import { type Draft, refusal, resolveDraft } from "./resolve.js";
import { notUtf8 } from "./text.js";

export { SCENARIO_VERSION } from "./compile.js";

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

/** The built-in games, with all that the files given to `--load` add. */
export async function gamesWith(load: readonly string[]): Promise<Games> {
  return { names: await gameNames(load), load: (game) => loadGame({ game, load }) };
}

/**
 * Reads a built-in scenario, a file, or "-" for standard input. `load` are the absolute paths given to `--load`.
 * `onNote` gets remarks on how its data files were understood.
 */
export async function readSource(
  argument: string,
  load: readonly string[] = [],
  keepCommands = false,
  onNote?: (remark: string) => void,
): Promise<Source> {
  const builtIn = builtInScenarios().get(argument);
  if (argument !== "-" && builtIn === undefined && !existsSync(argument))
    return bareGame(argument, load, dataReader(undefined, onNote));
  const lines = LineSource.of(builtIn ?? argument);
  const name = argument === "-" ? TEXT_FORMAT_GAME : parse(argument).name;
  let commands: LineSource | undefined;
  try {
    const syntax = syntaxByEnding(lines.name) ?? syntaxByLine(await lines.peek(TELLING_LINE, MAX_BYTES.YAML));
    if (syntax !== "text") {
      const { value, lineOf } = await readDocument(lines, syntax);
      const placeOf = async (path: Path): Promise<string> => `${lines.name}, line ${await lineOf(path)}`;
      const readData = dataReader(argument === "-" ? undefined : (builtIn ?? argument), onNote);
      const { draft, faults } = await draftOf(value, name, await gamesWith(load), builtIn !== undefined);
      if (draft === undefined) throw await refusal(faults, placeOf);
      return sourceOf({ ...draft, placeOf, readData }, syntax);
    }
    const game = await loadGame({ game: TEXT_FORMAT_GAME, load });
    const { parsed, notes } = await readText(game, lines);
    commands = keepCommands ? lines : undefined;
    return {
      ...sourceOf({ ...textDraft(game, name, parsed), placeOf: async () => lines.name }, syntax),
      notes,
      commands,
    };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    if (/\.[cm]?[jt]s$/.test(argument))
      throw new InputError(`${argument} is code, not a scenario. Give it to --load, and name a scenario or your game.`);
    throw new InputError(`${lines.name}, line ${Math.max(1, error.line)}: ${error.message}`);
  } finally {
    if (commands === undefined) lines.close();
  }
}

function sourceOf(draft: Draft, syntax: Source["syntax"]): Source {
  return { game: draft.game, syntax, notes: [], resolve: (sets = [], swept = []) => resolveDraft(draft, sets, swept) };
}

/** The name of a user's own game stands for that game with nothing but its defaults. */
async function bareGame(name: string, load: readonly string[], readData: Draft["readData"]): Promise<Source> {
  const own = (await gameNames(load)).filter((game) => !Object.hasOwn(BUILT_IN_GAMES, game));
  if (!own.includes(name)) {
    if (/[./\\]/.test(name)) throw new InputError(`Cannot read ${name}: there is no such file.`);
    throw new InputError(unknownName("scenario or file", name, [...builtInScenarios().keys(), ...own]));
  }
  const game = await loadGame({ game: name, load });
  const body = { kind: "document", document: {}, trusted: false } as const;
  return sourceOf({ game, name, description: game.summary, options: {}, body, readData }, "YAML");
}

async function readDocument(source: LineSource, syntax: Syntax): Promise<ParsedDocument> {
  // Text is at most twice as large in UTF-16.
  if (!source.isStandardInput && statSync(source.name).size > 2 * MAX_BYTES[syntax] + 2)
    throw tooLarge(source.name, syntax);
  const lines: string[] = [];
  for (let room = MAX_BYTES[syntax]; ; ) {
    const line = source.buffered() ?? (await source.next(room));
    if (line === undefined) break;
    room -= line === OVERLONG ? Number.POSITIVE_INFINITY : Buffer.byteLength(line) + 1;
    if (line === OVERLONG || room < -1) throw tooLarge(source.name, syntax);
    lines.push(line);
  }
  const text = lines.join("\n");
  const value = syntax === "YAML" ? parsedAhead(text) : undefined;
  if (value !== undefined) return { value, lineOf: async (path) => (await parseDocument(text, syntax)).lineOf(path) };
  const document = await parseDocument(text, syntax, freeHeap());
  // A comment is no part of the value, so a letter that is lost there does no harm.
  const garbled = source.isGarbled(text) ? pathTo((part) => source.isGarbled(part), document.value) : undefined;
  if (garbled === undefined) return document;
  const start = await document.lineOf(garbled);
  const line = lines.findIndex((words, at) => at + 1 >= start && source.isGarbled(words)) + 1;
  throw new InputError(notUtf8(source.name, line || start));
}

/** The path of the first field's name or text that is `wanted`. An alias can make a value hold itself. */
function pathTo(wanted: (text: string) => boolean, value: unknown, seen = new Set<object>()): Path | undefined {
  if (typeof value === "string") return wanted(value) ? [] : undefined;
  if (typeof value !== "object" || value === null || seen.has(value)) return undefined;
  seen.add(value);
  for (const [key, part] of Object.entries(value)) {
    const rest = wanted(key) ? [] : pathTo(wanted, part, seen);
    if (rest !== undefined) return [Array.isArray(value) ? Number(key) : key, ...rest];
  }
  return undefined;
}

/** V8's own limit also counts the young generation, which keeps nothing for long and can be most of a small heap. */
function freeHeap(): number {
  const { heap_size_limit: limit, used_heap_size: used } = getHeapStatistics();
  const flags = `${process.env.NODE_OPTIONS} ${process.execArgv.join(" ")}`;
  const megabytes = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  return (Number(megabytes) * 2 ** 20 || 0.8 * limit) - used;
}

async function readText(game: Game, lines: LineSource): Promise<{ parsed: unknown; notes: readonly string[] }> {
  const reader = game.format.text?.reader();
  if (reader === undefined) throw new Error(`${game.name} has no text format.`);
  for (;;) {
    const line = lines.buffered() ?? (await lines.nextPiece());
    if (line === undefined || reader.feed(line, lines.lineNumber, lines.continues)) break;
  }
  const { parsed, notes, rest } = reader.end();
  lines.unread(rest);
  return { parsed, notes };
}
