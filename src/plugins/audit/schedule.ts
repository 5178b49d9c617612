// Which runs an audit plays. The thread that supervises it works out their seeds too, to name a run that hangs.
import { runSeed } from "../../core/dice.js";
import type { Manner } from "./sample.js";

/** Every audit begins with a short run in each of these manners. Then the long ones take turns, each to its end. */
export const SHORT_RUNS: readonly Manner[] = ["takes over", "commands", "moves"];
export const LONG_RUNS: readonly Manner[] = ["usual", "commands", "moves"];

/** The first short run and the first long one have the plan's own seed. */
export function sampleSeed(seed: number, index: number): number {
  return index === 0 || index === SHORT_RUNS.length ? seed : runSeed(seed, index);
}
