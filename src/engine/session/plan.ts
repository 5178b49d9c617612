import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { behavioursIn, compileBehaviour } from "../behaviours/compile.js";
import { requirePlayer } from "../failures.js";
import type { OpenFile } from "../host.js";
import { scenarioForSeed } from "../seeds.js";
import { MAX_DEFAULT_ACTORS, type ThreadOptions } from "../threads/worker-group.js";
import type { SessionOptions } from "./session.js";
import type { Deal } from "./stage.js";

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

/** The plan of a further game, which neither reads nor writes the first one's files. */
export function dealt(game: Game, plan: RunPlan, { seed, mode, realtime }: Deal): RunPlan {
  const scenario = scenarioForSeed(game, plan.template ?? plan.scenario, seed);
  return { ...plan, seed, mode, realtime, scenario, recording: undefined, recordTo: undefined, seriesTo: undefined };
}

/** A replay needs no behaviours, but playing does. This refuses, and harms nothing, if one is not loaded. */
export function requireLive(game: Game, plan: RunPlan, mode: Deal["mode"]): void {
  const cast = game.cast(plan.scenario.setup);
  if (mode === "play") requirePlayer({ game, cast });
  if (mode === "play" && plan.locking) throw new InputError("A run without the lock cannot be taken over.");
  for (const name of behavioursIn(cast)) compileBehaviour(game, name);
}
