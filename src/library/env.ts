import { drawSeed } from "../engine/seeds.js";
import type { Env } from "../tools/env/environment.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
import { auditedContentsOf, type Scenario } from "./scenario.js";

export type { Env };

export interface EnvOptions {
  /** How many runs are stepped together. The default is 1. */
  readonly copies?: number;
  /** Copy `i` begins with `seed + i`. One is drawn when it is left out, and each step shows the seeds in use. */
  readonly seed?: number;
}

/** As `warren env`, on the calling thread. */
export async function env(scenario: Scenario, options: EnvOptions = {}): Promise<Env> {
  const { copies = 1, seed = drawSeed() } = options;
  warnOfSlips(options, ["copies", "seed"]);
  checkWhole("copies", copies, 1);
  checkWhole("seed", seed, 0);
  const { game, data, host } = await auditedContentsOf(scenario, seed);
  const { Environment } = await import("../tools/env/environment.js");
  return Environment.open(host, game, data, copies, seed);
}
