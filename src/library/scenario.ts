import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import type { Scenario as ScenarioData } from "../core/game.js";
import type { Options } from "../core/options.js";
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
  /** As `--load`: files with your own behaviours, invariants or games. Each thread imports them for itself. */
  readonly load?: readonly string[];
}

interface Contents extends Subject {
  readonly data: ScenarioData;
  readonly load: readonly string[];
}

/** Kept out of the object that users hold, so that its shape is no promise. */
const contents = new WeakMap<Scenario, Contents>();
const audits = new WeakMap<Scenario, Promise<void>>();

/** Reads a built-in scenario or a file. */
export async function loadScenario(nameOrFile: string, options: LoadOptions = {}): Promise<Scenario> {
  warnOfSlips(options, ["set", "load"]);
  const { readSource } = await import("../scenario/source.js");
  const load = [options.load ?? []].flat().map((path) => resolve(path));
  const source = await readSource(nameOrFile, load);
  const set = Object.entries(options.set ?? {}).map(([name, value]) => `${name}=${value}`);
  const data = await source.resolve(set);
  const scenario = { name: data.name, game: data.game, description: data.description, options: { ...data.options } };
  const withSwept: Subject["resolve"] = (swept) => (swept.length > 0 ? source.resolve(set, swept) : data);
  contents.set(scenario, {
    name: nameOrFile,
    title: data.name,
    game: source.game,
    set,
    resolve: withSwept,
    data,
    load,
  });
  return scenario;
}

/** The contents, once the user's code has passed the audit. One audit serves all the runs of a scenario. */
export async function auditedContentsOf(scenario: Scenario, seed: number): Promise<Contents> {
  const found = contentsOf(scenario);
  if (found.load.length === 0) return found;
  const { audit } = await import("../plugins/audit/auditor.js");
  if (!audits.has(scenario)) audits.set(scenario, audit(found.game, found.data, seed, found));
  await audits.get(scenario);
  return found;
}

export function contentsOf(scenario: Scenario): Contents {
  const found = contents.get(scenario);
  if (found === undefined) throw new InputError("Expected a scenario from `await loadScenario(...)`.");
  return found;
}
