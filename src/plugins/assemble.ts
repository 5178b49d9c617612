// Makes a game from what users' files export. It reads no file, so a browser can use it too.
import { InputError } from "../core/errors.js";
import type { Game, Maths } from "../core/game.js";
import type { FileOption, Option } from "../core/options.js";
import { listed, quote, unknownName } from "../core/words.js";
import { type Extension, isExtension } from "../define/extensions.js";
import { BUILT_IN_GAMES, MODELS } from "../games/index.js";
import type { Loaded } from "./extend.js";

/** A file that was given to `--load`, and has been run. */
export interface UserFile {
  /** Its name, for messages. */
  readonly file: string;
  readonly exported: unknown;
  readonly maths?: Maths;
}

const BUILT_IN = { ...BUILT_IN_GAMES, ...MODELS };

const OPTION_PARTS: Readonly<Record<string, object>> = {
  integer: { min: "number", max: "number" },
  number: { min: "number", max: "number" },
  chance: {},
  boolean: { default: "boolean" },
  choice: { choices: "object" },
  behaviour: { role: "string" },
  file: {},
};
const NEEDED_FUNCTION: Readonly<Record<string, string>> = { invariant: "check", metric: "read", discipline: "steps" };

/** The built-in games, then those of the files. */
export function gameNamesIn(files: readonly UserFile[]): string[] {
  return namesWith(extensionsOf(files));
}

/**
 * A game, with whatever the files add to it. `warn` is told what in them may be a slip.
 * Without `compiles`, a machine is tabled only once a creature has it.
 */
export async function assembleGame(
  name: string,
  files: readonly UserFile[] = [],
  warn: (warning: string) => void = () => {},
  compiles = true,
): Promise<Game> {
  const loaded = extensionsOf(files);
  const names = namesWith(loaded);
  if (!names.includes(name)) {
    throw new InputError(`${unknownName("game", name, names)} If it is your own, add --load FILE.`);
  }
  const own = loaded.find(({ extension }) => extension.warren === "game" && extension.name === name);
  const additions = loaded.filter(({ extension }) => addsTo(name, extension));
  const game: Game = own?.extension.warren === "game" ? own.extension : (await BUILT_IN[name]()).game;
  const parts = own === undefined ? additions : [own, ...additions];
  // A game with nothing added starts without the code that checks machines.
  return parts.length === 0 ? game : (await import("./extend.js")).withExtensions(game, parts, warn, compiles);
}

function addsTo(game: string, extension: Extension): boolean {
  return extension.warren === "discipline" || (extension.warren !== "game" && extension.game === game);
}

function namesWith(loaded: readonly Loaded[]): string[] {
  const own = loaded.filter(({ extension }) => extension.warren === "game").map(({ extension }) => extension.name);
  // A copy of a model takes its place.
  return [...Object.keys(BUILT_IN_GAMES), ...Object.keys(MODELS).filter((name) => !own.includes(name)), ...own];
}

function extensionsOf(files: readonly UserFile[]): Loaded[] {
  const loaded = files.flatMap((file) => {
    const found = [...new Set(extensionsIn(file.exported, 0))];
    if (found.length > 0) return found.map((extension) => ({ ...file, extension }));
    throw new InputError(
      `${file.file} exports nothing made by defineBehaviour, defineGame or another define function.`,
    );
  });
  for (const { extension, file } of loaded) {
    const fault = faultIn(extension, namesWith(loaded));
    if (fault !== undefined) throw new InputError(`${file}: ${fault}`);
  }
  return loaded;
}

/** A file compiled to CommonJS has its default export at `default.default`, and that may be a list. */
function extensionsIn(value: unknown, depth: number): Extension[] {
  if (typeof value !== "object" || value === null || depth > 3) return [];
  if (isExtension(value)) return [value];
  return Object.values(value).flatMap((item) => extensionsIn(item, depth + 1));
}

/** A user's file is not type-checked, so what its types promise is checked here. */
function faultIn(definition: Extension, games: readonly string[]): string | undefined {
  const { warren } = definition;
  if (typeof definition.name !== "string" || definition.name === "") return `Each ${warren} needs a \`name\`.`;
  const subject = `The ${warren} ${quote(definition.name)}`;
  const messages: unknown = Reflect.get(definition, "messages") ?? [];
  if (!Array.isArray(messages) || messages.some((word) => typeof word !== "string"))
    return `${subject} needs its \`messages\` as a list of words.`;
  if (warren === "game") {
    const namesakes = games.filter((name) => name === definition.name).length;
    if (namesakes > 1) return `${subject} exists already.`;
    const missing = (["open", "resolve"] as const).find((part) => typeof definition[part] !== "function");
    if (missing !== undefined) return `${subject} needs a function \`${missing}\`.`;
    if (!Object.values(definition.events).every((kind) => Array.isArray(kind?.fields)))
      return `${subject} needs its \`events\` in the form { dug: { fields: ["square"] } }.`;
    const { invariants, hearing } = definition;
    if (hearing !== undefined && (typeof hearing.placeOf !== "function" || typeof hearing.hearers !== "function"))
      return `${subject} needs the functions \`placeOf\` and \`hearers\` in its \`hearing\`.`;
    if (!Array.isArray(invariants) || invariants.some((invariant) => typeof invariant?.check !== "function"))
      return `${subject} needs its \`invariants\` as a list, each with a \`name\` and a function \`check\`.`;
    if (Object.values(definition.values ?? {}).some((read) => typeof read !== "function"))
      return `${subject} needs its \`values\` in the form { energy: (world, id) => world.energy[id] }.`;
    for (const [name, option] of Object.entries(definition.options)) {
      const fault = optionFault(option);
      if (fault !== undefined) return `${subject} cannot have its option ${quote(name)}. ${fault}`;
    }
    return undefined;
  }
  const needed = NEEDED_FUNCTION[warren];
  if (needed !== undefined && typeof Reflect.get(definition, needed) !== "function")
    return `${subject} needs a \`${needed}\` function.`;
  if (warren === "behaviour" && typeof definition.role !== "string") return `${subject} needs a \`role\`.`;
  if (warren === "discipline" || games.includes(definition.game)) return undefined;
  return `${subject} needs a \`game\`. ${unknownName("game", String(definition.game), games)}`;
}

function optionFault(option: Option | undefined): string | undefined {
  const kind = String(option?.kind);
  if (!Object.hasOwn(OPTION_PARTS, kind)) return unknownName("kind of option", kind, Object.keys(OPTION_PARTS));
  if (option?.kind === "file") return fileOptionFault(option);
  const parts = Object.entries(OPTION_PARTS[kind]);
  const missing = parts.filter(([part, type]) => typeof Reflect.get(option as Option, part) !== type);
  return missing.length === 0 ? undefined : `It needs ${listed(missing.map(([part]) => `\`${part}\``))}.`;
}

function fileOptionFault({ rows = "links", default: given }: FileOption): string | undefined {
  if (given !== undefined) return "A file has no `default`. Name it in a scenario, or with --set.";
  const types = typeof rows === "object" ? Object.values(rows ?? {}) : [];
  if (rows === "links" || (types.length > 0 && types.every((type) => type === "text" || type === "number")))
    return undefined;
  return 'Its `rows` must be "links", or columns in the form { name: "text", age: "number" }.';
}
