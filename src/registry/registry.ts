import { isMainThread } from "node:worker_threads";
import type { Game } from "../core/game.js";
import { printable } from "../core/words.js";
import type { GameAddress } from "../engine/host.js";
import { stdio } from "../host/stdio.js";
import { assembleGame, gameNamesIn, type UserFile } from "./assemble.js";

/** The built-in games, then those of the loaded files. */
export async function gameNames(load: readonly string[]): Promise<string[]> {
  return gameNamesIn(await userFiles(load));
}

/** A game, with whatever the loaded files add to it. Each thread builds its own. */
export async function loadGame({ game, load }: GameAddress): Promise<Game> {
  // The main thread has found whatever tabling would.
  return assembleGame(game, await userFiles(load), warnOnce, isMainThread);
}

const warned = new Set<string>();

function warnOnce(warning: string): void {
  if (isMainThread && !warned.has(warning)) stdio.stderr.write(`Note: ${printable(warning)}\n`);
  warned.add(warning);
}

async function userFiles(load: readonly string[]): Promise<UserFile[]> {
  const files: UserFile[] = [];
  for (const file of new Set(load)) files.push(await (await import("./user-module.js")).importUserFile(file));
  return files;
}
