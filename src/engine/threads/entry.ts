import { fileURLToPath } from "node:url";
import type { Game } from "../../core/game.js";

/** What a thread needs to build its own registry and find its game. Threads receive only data. */
export interface GameAddress {
  readonly game: string;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
}

export type GameLoader = (address: GameAddress) => Promise<Game>;

/** How to start a file of workers/: as a `Worker` or a piscina pool, with `workerData` spread into your own. */
export function threadEntry(name: string): { readonly filename: string; readonly workerData: object } {
  const inWorkers = (file: string): URL => new URL(`../../../workers/${file}`, import.meta.url);
  if (!import.meta.url.endsWith(".ts")) return { filename: fileURLToPath(inWorkers(`${name}.js`)), workerData: {} };
  return { filename: fileURLToPath(inWorkers("from-source.mjs")), workerData: { entry: inWorkers(`${name}.ts`).href } };
}
