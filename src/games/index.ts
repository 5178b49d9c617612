import type { Game } from "../core/game.js";

/** Modules by name. Each exports what `defineGame` returns, and is loaded only when it is run. */
type GameModules = Readonly<Record<string, () => Promise<{ readonly game: Game }>>>;

export const BUILT_IN_GAMES: GameModules = {
  maze: () => import("./maze/game.js"),
  wumpus: () => import("./wumpus/game.js"),
  race: () => import("./race/game.js"),
};

/** A model is one file, which a user may copy and give to `--load` in its place. */
export const MODELS: GameModules = {
  schelling: () => import("./models/schelling.js"),
  "wolf-sheep": () => import("./models/wolf-sheep.js"),
  epidemic: () => import("./models/epidemic.js"),
};

/** The game whose own text format a file is in, when it is not YAML or JSON. */
export const TEXT_FORMAT_GAME = "maze";
