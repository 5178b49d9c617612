// What a page needs to compile a scenario again with other options.
import type { Path } from "../core/format.js";
import type { Scenario } from "../core/game.js";
import type { Options } from "../core/options.js";
import type { DataFile } from "./file-options.js";

/** The part of a draft that is plain data. */
export interface Recipe {
  readonly options: Readonly<Record<string, unknown>>;
  readonly body:
    | { readonly kind: "text"; readonly parsed: unknown }
    /** A trusted one is built in, and the tests hold it against its schema. */
    | { readonly kind: "document"; readonly document: Record<string, unknown>; readonly trusted: boolean };
  /** By option: files that have been read already. */
  readonly files?: Readonly<Record<string, DataFile>>;
  /** The parts that earlier settings have changed, and those of them that they took out. */
  readonly settled?: { readonly paths: readonly Path[]; readonly removals: readonly Path[] };
}

/** A scenario as it was written, and its recipe: checked, with its `--set` flags applied and its files read. */
export interface Origin {
  readonly scenario: Scenario;
  readonly recipe: Recipe;
}

/** Options' values by name, as `--set` would be given them. */
export type Settings = Readonly<Record<string, string>>;

/** By a scenario's options, which stay the same object when it is given another name or a seed's own world. */
const origins = new WeakMap<Options, Origin>();

export function keepOrigin({ options }: Scenario, origin: Origin): void {
  origins.set(options, origin);
}

/** A scenario that came out of a recording has none. */
export function originOf({ options }: Scenario): Origin | undefined {
  return origins.get(options);
}

/** The options in which a scenario differs from another, which by default is the one that it was made from. */
export function settingsOf(scenario: Scenario, from: Scenario = originOf(scenario)?.scenario ?? scenario): Settings {
  const changed = Object.entries(scenario.options).filter(([name, value]) => value !== from.options[name]);
  return Object.fromEntries(changed.map(([name, value]) => [name, String(value)]));
}

/** What a list of scenarios says of one. The lab format has no place for a description. */
export function captionOf(scenario: Scenario): string {
  return originOf(scenario)?.recipe.body.kind === "text" ? "A world in lab format." : scenario.description;
}
