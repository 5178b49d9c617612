import { InputError } from "../../core/errors.js";
import type { RunPlan } from "../../engine/session/plan.js";
import { takeCoordinator } from "../early-coordinator.js";
import { locking } from "../flags.js";
import type { LiveFlags } from "../live-flags.js";

type Mode = RunPlan["mode"];

/** `warren play`, `watch` and `replay`. */
export async function live(mode: Mode, argument: string | undefined, flags: LiveFlags): Promise<void> {
  if (locking(flags) !== undefined && (flags.record ?? flags.resume) !== undefined) {
    throw new InputError(
      "Timing decides a run with --no-lock or --locking, so it cannot be recorded or resumed. `warren explore --record` saves a schedule that fails.",
    );
  }
  if (flags.port !== undefined && !flags.web) throw new InputError("--port goes with --web.");
  const coordinator = takeCoordinator();
  try {
    const { runLive } = await import("./live-run.js");
    await runLive(coordinator, mode, argument, { ...flags, set: flags.set ?? [] });
  } finally {
    await coordinator.stop();
  }
}
