import { fingerprint } from "../engine/state/scenario-data.js";
import { nodeHost } from "../host/node.js";
import type { Naming } from "./summary/legend.js";
import type { Trial } from "./trial.js";

/** What must be equal for runs to belong to one test. Neither the threads nor the engine are part of it. */
export interface Identity {
  readonly seed: number;
  readonly runs: number;
  /** A hash of every scenario, with its options. */
  readonly scenarios: string;
  readonly invariants: string;
  readonly way: string;
  /** A hash of the files given to `--load`, or "" for none. */
  readonly code: string;
}

export function hashOf(value: unknown): string {
  return nodeHost.sha256(JSON.stringify(value)).slice(0, 32);
}

export function identityOf(parts: readonly { trial: Trial; naming: Naming }[], runs: number, code: string): Identity {
  const { seed, invariants, mode } = parts[0].trial;
  const scenarios = hashOf(parts.map(({ trial, naming }) => [fingerprint(nodeHost, trial.scenario), naming.options]));
  return { seed, runs, scenarios, invariants, way: Object.values(mode).join(" "), code };
}

/** How one test differs from another, in words that follow "it was made with". Undefined when they are the same. */
export function difference(one: Identity, other: Identity): string | undefined {
  if (one.scenarios !== other.scenarios) return "another scenario, or other --set or --sweep options";
  for (const flag of ["seed", "runs", "invariants"] as const) {
    if (one[flag] !== other[flag]) return `--${flag} ${one[flag]}, not ${other[flag]}`;
  }
  if (one.way !== other.way) return `another way of playing (${one.way}, not ${other.way})`;
  return one.code === other.code ? undefined : "other code given to --load";
}
