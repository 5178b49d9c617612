// What a loaded scenario is, under Node and in a browser.
import { InputError } from "../core/errors.js";
import type { Game, Scenario as ScenarioData } from "../core/game.js";
import type { Options } from "../core/options.js";
import type { Host } from "../engine/host.js";
import type { Subject } from "../tools/stress/options.js";
import { warnOfSlips } from "./arguments.js";

/** A checked scenario, from `loadScenario`. */
export interface Scenario {
  readonly name: string;
  readonly game: string;
  readonly description: string;
  /** With the defaults filled in. */
  readonly options: Options;
}

export interface LoadOptions {
  /** As `--set`: `{ guards: "hunter", "creatures.warden.room": "yard" }`. */
  readonly set?: Readonly<Record<string, string | number | boolean>>;
  /**
   * As `--load`: your own behaviours, invariants or games. Under Node these are paths, since each thread imports the
   * files for itself. In a browser they are what the `define` functions return, or modules that export that.
   */
  readonly load?: readonly (string | object)[];
}

export interface Contents extends Subject {
  readonly data: ScenarioData;
  readonly host: Host;
  /** The paths of the user's files. */
  readonly load: readonly string[];
  audit?(game: Game, data: ScenarioData, seed: number, contents: Contents): Promise<void>;
}

/** Kept out of the object that users hold, so that its shape is no promise. */
const contents = new WeakMap<Scenario, Contents>();
const audits = new WeakMap<Scenario, Promise<void> | undefined>();

/** The options as the command would have them. */
export function readOptions(options: LoadOptions): { set: string[]; load: (string | object)[] } {
  warnOfSlips(options, ["set", "load"]);
  const set = Object.entries(options.set ?? {}).map(([name, value]) => `${name}=${value}`);
  return { set, load: [options.load ?? []].flat() };
}

/** A name has one line. Anything else is the scenario itself, as text or as an object. */
export function isName(given: string | object): given is string {
  return typeof given === "string" && !/\n|^\s*\{/.test(given);
}

export function scenarioWith(found: Contents): Scenario {
  const { name, game, description, options } = found.data;
  const scenario = { name, game, description, options: { ...options } };
  contents.set(scenario, found);
  return scenario;
}

/** The contents, once the user's code has passed the audit. One audit serves all the runs of a scenario. */
export async function auditedContentsOf(scenario: Scenario, seed: number): Promise<Contents> {
  const found = contentsOf(scenario);
  if (!audits.has(scenario)) audits.set(scenario, found.audit?.(found.game, found.data, seed, found));
  await audits.get(scenario);
  return found;
}

export function contentsOf(scenario: Scenario): Contents {
  const found = contents.get(scenario);
  if (found === undefined) throw new InputError("Expected a scenario from `await loadScenario(...)`.");
  return found;
}
