import type { Game, Scenario } from "../../core/game.js";
import type { OpenFile } from "../host.js";
import { MAX_DEFAULT_ACTORS, type ThreadOptions } from "../threads/worker-group.js";
import type { SessionOptions } from "./session.js";

/** All that a coordinator is told. The scenario is the seed's own, if it varies by seed. */
export interface RunPlan extends Omit<SessionOptions, "record">, Omit<ThreadOptions, "disturb"> {
  readonly scenario: Scenario;
  /** The scenario before a seed made it its own, from which a new game is dealt. */
  readonly template?: Scenario;
  /** Reports are only going to be printed as JSON, so they may be `PackedReport`s. */
  readonly packsReports?: boolean;
  readonly recordTo?: OpenFile;
  /** The file of `--series`. */
  readonly seriesTo?: OpenFile;
}

/** The plan with the defaults that suit its size: a big world gets tables, and only its end is checked. */
export function withDefaults(game: Game, plan: Omit<RunPlan, "engine"> & Partial<Pick<RunPlan, "engine">>): RunPlan {
  const small = game.cast(plan.scenario.setup).size <= MAX_DEFAULT_ACTORS;
  return {
    ...plan,
    engine: plan.engine ?? (small ? "actors" : "tables"),
    checksEveryTick: plan.checksEveryTick ?? small,
  };
}
