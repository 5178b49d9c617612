import type { Game } from "../core/game.js";
import type { SearchPlan } from "../engine/threads/budget.js";
import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";
import type { Findings } from "./examine.js";
import type { CheckService } from "./service.js";

/**
 * Examines a scenario on a thread of its own. A behaviour or a rule that hangs is stopped, and named. Aborting the
 * signal stops the search, and rejects with the signal's reason.
 */
export function checkOnThread(
  game: Game,
  plan: SearchPlan,
  patienceMs?: number,
  signal?: AbortSignal,
): Promise<Findings> {
  if (signal?.aborted) return Promise.reject(signal.reason);
  const worker = new Worker<CheckService>(threads, "check").assign({ ...plan, game }, patienceMs);
  const stop = (): Promise<void> => {
    signal?.removeEventListener("abort", stop);
    return worker.stop(signal?.reason);
  };
  signal?.addEventListener("abort", stop);
  return worker.call((service) => service.check(plan)).finally(stop);
}
