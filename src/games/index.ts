import type { Game } from "../core/game.js";

/** The built-in games. Each is loaded only when it is played. */
export const BUILT_IN_GAMES: Readonly<Record<string, () => Promise<{ readonly game: Game }>>> = {
  maze: () => import("./maze/game.js"),
  wumpus: () => import("./wumpus/game.js"),
  race: () => import("./race/game.js"),
};

/** The game whose own text format a file is in, when it is not YAML or JSON. */
export const TEXT_FORMAT_GAME = "maze";
