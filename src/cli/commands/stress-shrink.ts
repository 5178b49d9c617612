import { runSeed } from "../../core/dice.js";
import { messageOf } from "../../core/errors.js";
import { DEFAULT_PATIENCE_MS } from "../../engine/threads/beacon.js";
import { commandLine } from "../../scenario/command-line.js";
import { shrinkAndSave } from "../../stress/faults/shrink.js";
import type { ShrunkRun } from "../../stress/summary/summary.js";
import type { Totals } from "../../stress/summary/totals.js";
import type { Trial } from "../../stress/trial.js";
import { patienceMs } from "../flags.js";
import { note } from "../output.js";
import type { StressFlags } from "../stress-flags.js";

/** Shrinks the first run that broke an invariant. If that fails it says why, and the finding stands without it. */
export async function shrinkFirst(
  { scenario, seed: testSeed }: Trial,
  { broken }: Totals,
  flags: StressFlags,
  signal: AbortSignal,
): Promise<ShrunkRun | undefined> {
  const [{ run, tick: ticks, moves }] = broken.toSorted((one, other) => one.run - other.run);
  const { load } = flags;
  const suspect = { address: { game: scenario.game, load }, scenario, seed: runSeed(testSeed, run), ticks, moves };
  try {
    const shrunk = await shrinkAndSave(suspect, { patienceMs: patienceMs(flags) ?? DEFAULT_PATIENCE_MS, signal });
    return { ...shrunk, command: commandLine(["replay", shrunk.file], { load }) };
  } catch (error) {
    note(`Note: Run ${run} could not be shrunk: ${messageOf(error).replace(/\.$/, "")}.`);
    return undefined;
  }
}
