import { InputError, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { quote, unknownName } from "../core/words.js";
import type { GameAddress } from "../engine/host.js";
import { BUILT_IN_GAMES } from "../games/index.js";
import type { Extension } from "./extensions.js";

type Loaded = Extension & { readonly file: string };

const GAME_PARTS = ["options", "format", "events", "roles", "invariants", "commands", "telling"] as const;
const GAME_FUNCTIONS = ["cast", "open", "start", "isAsked", "resolve"] as const;

/** The built-in games, then those of the loaded files. */
export async function gameNames(load: readonly string[]): Promise<string[]> {
  return namesWith(await extensionsOf(load));
}

/** A game, with whatever the loaded files add to it. Each thread builds its own. */
export async function loadGame({ game: name, load }: GameAddress): Promise<Game> {
  const extensions = await extensionsOf(load);
  const own = extensions.find(({ warren, definition }) => warren === "game" && definition.name === name);
  if (own === undefined && !Object.hasOwn(BUILT_IN_GAMES, name)) {
    throw new InputError(`${unknownName("game", name, namesWith(extensions))} If it is your own, add --load FILE.`);
  }
  let game = own?.warren === "game" ? own.definition : (await BUILT_IN_GAMES[name]()).game;
  for (const extension of extensions) {
    if (extension.warren === "discipline") {
      game = { ...game, disciplines: [...(game.disciplines ?? []), extension.definition] };
      continue;
    }
    if (extension.warren === "game" || extension.definition.game !== name) continue;
    const { withBehaviour, withInvariant } = await import("./extend.js");
    try {
      if (extension.warren === "behaviour") game = withBehaviour(game, extension.definition);
      else game = withInvariant(game, extension.definition);
    } catch (error) {
      throw new InputError(`${extension.file}: ${messageOf(error)}`);
    }
  }
  return game;
}

function namesWith(extensions: readonly Loaded[]): string[] {
  const own = extensions.filter(({ warren }) => warren === "game").map(({ definition }) => definition.name);
  return [...Object.keys(BUILT_IN_GAMES), ...own];
}

async function extensionsOf(load: readonly string[]): Promise<Loaded[]> {
  if (load.length === 0) return [];
  const { importExtensions } = await import("./user-module.js");
  const extensions: Loaded[] = [];
  for (const file of new Set(load))
    extensions.push(...(await importExtensions(file)).map((found) => ({ ...found, file })));
  for (const extension of extensions) {
    const fault = faultIn(extension, namesWith(extensions));
    if (fault !== undefined) throw new InputError(`${extension.file}: ${fault}`);
  }
  return extensions;
}

/** A user's file is not type-checked, so what its types promise is checked here. */
function faultIn({ warren, definition }: Extension, games: readonly string[]): string | undefined {
  if (typeof definition?.name !== "string" || definition.name === "") return `Each ${warren} needs a \`name\`.`;
  const subject = `The ${warren} ${quote(definition.name)}`;
  if (warren === "game") {
    if (games.indexOf(definition.name) !== games.lastIndexOf(definition.name)) return `${subject} exists already.`;
    const missing =
      GAME_PARTS.find((part) => typeof definition[part] !== "object") ??
      GAME_FUNCTIONS.find((part) => typeof definition[part] !== "function");
    return missing === undefined ? undefined : `${subject} needs \`${missing}\`.`;
  }
  if (warren === "discipline")
    return typeof definition.steps === "function" ? undefined : `${subject} needs a \`steps\` function.`;
  if (warren === "invariant" && typeof definition.check !== "function") return `${subject} needs a \`check\` function.`;
  if (warren === "behaviour" && typeof definition.role !== "string") return `${subject} needs a \`role\`.`;
  if (games.includes(definition.game)) return undefined;
  return `${subject} needs a \`game\`. ${unknownName("game", String(definition.game), games)}`;
}
