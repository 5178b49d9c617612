import type { Maths, Scenario } from "../../core/game.js";
import { fingerprint } from "../../engine/state/scenario-data.js";
import { importedBy } from "../../host/imports.js";
import { nodeHost } from "../../host/node.js";

/** What must be equal for runs to belong to one test. Neither the threads nor the engine are part of it. */
export interface Identity {
  readonly seed: number;
  readonly runs: number;
  /** A hash of every scenario, with its options. */
  readonly scenarios: string;
  /** The hash that an earlier Warren gave to scenarios with the very same runs, if it differs. */
  readonly formerScenarios?: string;
  readonly invariants: string;
  readonly way: string;
  /** A hash of the files given to `--load`, or "" for none. */
  readonly code: string;
  /** A hash of what those files import. Absent if they import nothing, and in what Warren 0.1 stored. */
  readonly imports?: string;
  /** How those files compute. Absent if there are none, and in what Warren 0.2 stored, where it is "native". */
  readonly maths?: Maths;
}

export function hashOf(value: unknown): string {
  return nodeHost.sha256(JSON.stringify(value)).slice(0, 32);
}

/** What `Identity.scenarios` hashes for one combination. Stored checkpoints depend on this very shape. */
export function partIdentity(scenario: Scenario, swept: readonly string[]): unknown {
  const pairs = swept.map((text) => text.split(/=(.*)/s));
  const typed = pairs.map(([name, value]) => [name, /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value]);
  return [fingerprint(nodeHost, scenario), typed.length > 0 ? Object.fromEntries(typed) : undefined];
}

/** Equal wherever the same code is loaded, whatever its paths. */
export async function codeIdentity(load: readonly string[]): Promise<Pick<Identity, "code" | "imports">> {
  if (load.length === 0) return { code: "" };
  const { loadedCodeHash } = await import("../../plugins/user-module.js");
  const imported = load.flatMap(importedBy).map((file) => loadedCodeHash([file]));
  return { code: loadedCodeHash(load), ...(imported.length > 0 && { imports: hashOf(imported) }) };
}

export function hasSameScenarios(one: Identity, other: Identity): boolean {
  return [one.scenarios, one.formerScenarios].includes(other.scenarios) || one.scenarios === other.formerScenarios;
}

/** The maths of a test that loads code. One that goes on from a checkpoint keeps what it began with. */
export function mathsOf({ code }: Identity, saved: Identity | undefined): Maths | undefined {
  if (code === "") return undefined;
  return saved === undefined ? "portable" : (saved.maths ?? "native");
}

/** How one test differs from another, in words that follow "it was made with". Undefined when they are the same. */
export function identityMismatch(one: Identity, other: Identity): string | undefined {
  if (!hasSameScenarios(one, other)) return "another scenario, or other --set, --sweep or --ablate options";
  for (const flag of ["seed", "runs", "invariants"] as const) {
    if (one[flag] !== other[flag]) return `--${flag} ${one[flag]}, not ${other[flag]}`;
  }
  if (one.way !== other.way) return `another way of playing (${one.way}, not ${other.way})`;
  if (one.code !== other.code) return "other code given to --load";
  const differs = one.imports && other.imports && one.imports !== other.imports;
  return differs ? "other code in a file that --load imports" : undefined;
}
