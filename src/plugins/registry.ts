import { isMainThread } from "node:worker_threads";
import type { Game, Maths } from "../core/game.js";
import { printable } from "../core/words.js";
import type { GameAddress } from "../engine/host.js";
import { stdio } from "../host/stdio.js";
import { assembleGame, gameNamesIn, type UserFile } from "./assemble.js";

/** The built-in games, then those of the loaded files. */
export async function gameNames(load: readonly string[]): Promise<string[]> {
  return gameNamesIn(await userFiles(load));
}

/** A game, with whatever the loaded files add to it. Each thread builds its own. */
export async function loadGame({ game, load, maths }: GameAddress): Promise<Game> {
  // The main thread has found whatever tabling would.
  return assembleGame(game, await userFiles(load, maths), warnOnce, isMainThread);
}

const warned = new Set<string>();

function warnOnce(warning: string): void {
  if (isMainThread && !warned.has(warning)) stdio.stderr.write(`Note: ${printable(warning)}\n`);
  warned.add(warning);
}

const loaded = new Map<string, UserFile[]>();

async function userFiles(load: readonly string[], maths: Maths = "portable"): Promise<UserFile[]> {
  const key = JSON.stringify([load, maths]);
  const files = loaded.get(key) ?? (await freshUserFiles(load, maths));
  loaded.set(key, files);
  return files;
}

/** Runs the files again on this thread, with new variables in them and in all that they import. It compiles them once. */
export async function freshUserFiles(load: readonly string[], maths: Maths = "portable"): Promise<UserFile[]> {
  if (load.length === 0) return [];
  const { runUserFiles } = await import("./user-module.js");
  return runUserFiles([...new Set(load)], maths);
}
