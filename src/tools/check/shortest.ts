import type { Game, Scenario } from "../../core/game.js";
import { startBudget } from "../../engine/threads/budget.js";
import { examine } from "./examine.js";

/** Less than `check` has by default, since a phone may be asked. */
const BYTES = 128 * 1024 * 1024;

/** One seed of a scenario, and how long its shortest win may be looked for. */
export interface ShortestPlan {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly load: readonly string[];
  readonly timeMs: number;
}

/** The length of the walkthrough that `check` proves shortest, if it proves one. It searches on the calling thread. */
export async function shortestWin(game: Game, plan: ShortestPlan, heartbeat: Int32Array): Promise<number | undefined> {
  const budget = startBudget({ ...plan, bytes: BYTES }, heartbeat);
  const { shortest, walkthrough } = await examine(game, plan.scenario, plan.seed, budget, heartbeat);
  return shortest ? walkthrough?.length : undefined;
}
