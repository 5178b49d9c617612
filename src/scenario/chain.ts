// Scenarios that lead to one another by `next`.
import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import { nearest, quote } from "../core/words.js";
import { builtInScenarios } from "./built-in.js";
import { readSource } from "./source.js";

/** A scenario in a chain. */
export interface Stage {
  /** What a command would be given for it: a built-in name, or a path. */
  readonly argument: string;
  readonly game: Game;
  readonly scenario: Scenario;
}

/** The stages that follow the first, in order. It throws if one is missing or faulty, or if they never end. */
export async function stagesAfter(first: Stage, load: readonly string[]): Promise<Stage[]> {
  const stages = [first];
  const identities = [identityOf(first.argument)];
  for (let last = first; last.scenario.next !== undefined; stages.push(last)) {
    const argument = locate(last.argument, last.scenario.next);
    const earlier = identities.indexOf(identityOf(argument));
    if (earlier >= 0) {
      const loop = [...stages.slice(earlier), stages[earlier]].map((stage) => stage.argument).join(" → ");
      throw new InputError(`${last.argument}: next leads round in a loop: ${loop}. Leave it out of the last level.`);
    }
    identities.push(identityOf(argument));
    last = await readStage(argument, load, last.argument);
  }
  return stages.slice(1);
}

/** What `stagesAfter` would throw, for a designer whose later levels may not be written yet. */
export async function faultsOfChain(first: Stage, load: readonly string[]): Promise<string[]> {
  try {
    await stagesAfter(first, load);
    return [];
  } catch (error) {
    if (error instanceof InputError) return [error.message];
    throw error;
  }
}

/** As on the command line, a built-in name goes before a file's. */
function locate(from: string, next: string): string {
  const builtIn = builtInScenarios();
  if (builtIn.has(next)) return next;
  const path = isAbsolute(next) ? next : join(dirname(from), next);
  if (isFile(path)) return path === "-" || builtIn.has(path) ? `.${sep}${path}` : path;
  const meant = [".yaml", ".yml", ".json"]
    .map((ending) => next + ending)
    .find((name) => isFile(join(dirname(from), name)));
  const guess = meant ?? nearest(next, [...builtIn.keys()]);
  const advice =
    guess === undefined ? "Mend it, or leave it out with --set next=none." : `Did you mean ${quote(guess)}?`;
  throw new InputError(
    `${from}: next is ${quote(next)}, but that is not built in, and there is no file ${path}. ${advice}`,
  );
}

async function readStage(argument: string, load: readonly string[], from: string): Promise<Stage> {
  try {
    const { game, resolve } = await readSource(argument, load);
    const scenario = await resolve();
    if (game.cast(scenario.setup).player === undefined) throw new InputError("It has no player.");
    return { argument, game, scenario };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${from}: next is ${argument}, which cannot be played.\n${error.message}`);
  }
}

/** The same for one file under any name. The first stage may be a pipe, or a file that is not saved yet. */
function identityOf(argument: string): string {
  const path = builtInScenarios().get(argument) ?? argument;
  return isFile(path) ? realpathSync(path) : path;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
