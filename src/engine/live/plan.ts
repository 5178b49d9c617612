import type { Game } from "../../core/game.js";
import { MAX_DEFAULT_ACTORS } from "../threaded-run.js";
import type { RunPlan } from "./coordinator-service.js";

/** The plan with the defaults that suit its size: a big world gets tables, and only its end is checked. */
export function withDefaults(game: Game, plan: Omit<RunPlan, "engine"> & Partial<Pick<RunPlan, "engine">>): RunPlan {
  const small = game.cast(plan.scenario.setup).size <= MAX_DEFAULT_ACTORS;
  return {
    ...plan,
    engine: plan.engine ?? (small ? "actors" : "tables"),
    checksEveryTick: plan.checksEveryTick ?? small,
  };
}
