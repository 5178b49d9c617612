// A text or a document in; a scenario or its faults out. Nothing here reads a file, so a browser can run it.
import { LineError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { unknownName } from "../core/words.js";
import { BUILT_IN_GAMES, TEXT_FORMAT_GAME } from "../games/index.js";
import { parseDocument, syntaxByEnding, syntaxOf } from "./document.js";
import { type Fault, found, isMapping } from "./fault.js";
import { spelling } from "./options.js";
import { type Compiled, compileDraft, type Draft } from "./resolve.js";

export const SCENARIO_VERSION = 1;

/** The games that a scenario may name. */
export interface Games {
  readonly names: readonly string[];
  load(name: string): Promise<Game>;
}

interface CompileOptions {
  /** The file's name. Its ending decides a text's syntax, and the rest names a scenario that has no `name`. */
  readonly file?: string;
  /** `name=value`, as for `--set`. */
  readonly sets?: readonly string[];
  /** The built-in games, if left out. */
  readonly games?: Games;
  readonly readData?: Draft["readData"];
}

const BUILT_IN: Games = {
  names: Object.keys(BUILT_IN_GAMES),
  load: async (name) => (await BUILT_IN_GAMES[name]()).game,
};

/** Compiles YAML, JSON or a world in lab format. A fault that the text is to blame for has its line. */
export async function compileText(text: string, options: CompileOptions = {}): Promise<Compiled> {
  const { file = "", games = BUILT_IN } = options;
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const syntax = syntaxByEnding(file) ?? syntaxOf(plain);
  try {
    if (syntax === "text") {
      const game = await games.load(TEXT_FORMAT_GAME);
      const reader = game.format.text?.reader();
      plain.split("\n").some((line, at) => reader?.feed(line, at + 1));
      return await compileDraft(textDraft(game, nameOf(file), reader?.end().parsed), options.sets);
    }
    const { value, lineOf } = await parseDocument(plain, syntax);
    const compiled = await compileDocument(value, options);
    const placed = compiled.faults.map(async (fault) =>
      fault.setting ? fault : { ...fault, line: await lineOf(fault.path) },
    );
    return { ...compiled, faults: await Promise.all(placed) };
  } catch (error) {
    if (error instanceof LineError) return { faults: [{ path: [], message: error.message, line: error.line }] };
    throw error;
  }
}

/** Compiles the value of a YAML or JSON scenario, which is left as it was. */
export async function compileDocument(value: unknown, options: CompileOptions = {}): Promise<Compiled> {
  const { draft, faults } = await draftOf(value, nameOf(options.file ?? ""), options.games ?? BUILT_IN);
  return draft === undefined ? { faults } : compileDraft({ ...draft, readData: options.readData }, options.sets);
}

function nameOf(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(/(?<=.)\.[^.]*$/, "") || "scenario";
}

export function textDraft(game: Game, name: string, parsed: unknown): Draft {
  return { game, name, description: "", options: {}, body: { kind: "text", parsed } };
}

/** Reads the fields that all games share. There is no draft when the version or the game is not known. */
export async function draftOf(
  value: unknown,
  defaultName: string,
  games: Games,
  trusted = false,
): Promise<{ readonly draft?: Draft; readonly faults: readonly Fault[] }> {
  if (!isMapping(value)) {
    const message = `Expected a scenario that starts with "version: 1" and "game:", but found ${found(value)}.`;
    return { faults: [{ path: [], message }] };
  }
  const faults: Fault[] = [];
  const report = (field: string, message: string): unknown => faults.push({ path: [field], message });
  const { $schema: _, version, game: gameName, name, description, options, next, ...fields } = value;
  if (!["string", "number"].includes(typeof version) || Number(version) !== SCENARIO_VERSION) {
    const newer = typeof version !== "object" && Number(version) > SCENARIO_VERSION ? " It needs a newer Warren." : "";
    report("version", `version must be ${SCENARIO_VERSION}, but found ${found(version)}.${newer}`);
  }
  const game = typeof gameName === "string" ? spelling(gameName.trim(), games.names) : undefined;
  if (typeof gameName !== "string") {
    report("game", `game must be one of ${games.names.join(", ")}, but found ${found(gameName)}.`);
  } else if (game === undefined) {
    report("game", `${unknownName("game", gameName, games.names)} If it is your own, add --load FILE.`);
  }
  if (game === undefined || faults.length > 0) return { faults };
  const loaded = await games.load(game);
  // A user's game may have a field of that name.
  const isOwnField = next !== undefined && !trusted && "next" in ((await loaded.format.schema?.())?.shape ?? {});
  const document = isOwnField ? { ...fields, next } : fields;
  for (const [field, text] of Object.entries({ name, description, next: isOwnField ? undefined : next })) {
    if (typeof text === "object" && text !== null) report(field, `${field} must be text, but found ${found(text)}.`);
  }
  if (!isMapping(options ?? {})) report("options", `options must be a mapping, but found ${found(options)}.`);
  const textOf = (field: unknown, otherwise: string): string =>
    String(typeof field === "object" ? otherwise : (field ?? otherwise));
  const draft: Draft = {
    game: loaded,
    name: textOf(name, defaultName).replace(/\s+/g, " "),
    description: textOf(description, "").trim(),
    next: isOwnField ? undefined : textOf(next, "").trim(),
    options: isMapping(options) ? options : {},
    body: { kind: "document", document, trusted },
    faults,
  };
  return { draft, faults };
}
