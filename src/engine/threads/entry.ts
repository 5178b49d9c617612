import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Game } from "../../core/game.js";
import { entryFile, FROM_SOURCE, PACKAGE_ROOT } from "../package-files.js";

/** What a thread needs to build its own registry and find its game. Threads receive only data. */
export interface GameAddress {
  readonly game: string;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
}

export type GameLoader = (address: GameAddress) => Promise<Game>;

/** How to start a file of workers/: as a `Worker` or a piscina pool, with `workerData` spread into your own. */
export function threadEntry(name: string): { readonly filename: string; readonly workerData: object } {
  const filename = entryFile(`workers/${name}`);
  if (!FROM_SOURCE) return { filename, workerData: {} };
  return {
    filename: join(PACKAGE_ROOT, "workers/from-source.mjs"),
    workerData: { entry: pathToFileURL(filename).href },
  };
}
