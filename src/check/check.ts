import type { Game } from "../core/game.js";
import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";
import type { Findings } from "./examine.js";
import type { CheckPlan, CheckService } from "./service.js";

/** Examines a scenario on a thread of its own. A behaviour or a rule that hangs is stopped, and named. */
export function checkOnThread(game: Game, plan: CheckPlan, patienceMs?: number): Promise<Findings> {
  const worker = new Worker<CheckService>(threads, "check").assign({ ...plan, game }, patienceMs);
  return worker.call((service) => service.check(plan)).finally(() => worker.stop());
}
