import type { Game, Scenario } from "../core/game.js";
import type { EngineName } from "./behaviours/compile.js";
import { BehaviourRunner } from "./behaviours/runner.js";
import { Run } from "./run.js";

/** A run whose behaviours decide on the calling thread. It takes no lock, and `step` never waits. */
export type LocalRun<World = unknown> = Run<World, BehaviourRunner>;

export function localRun<World>(
  game: Game,
  scenario: Scenario,
  engine: EngineName = "tables",
  heartbeat?: Int32Array,
): LocalRun<World> {
  return new Run(game, scenario, (run) => new BehaviourRunner(run, engine, heartbeat));
}

/** A local run at its start that keeps each tick's events. */
export function startedRun<World>(game: Game, scenario: Scenario, seed: number, engine?: EngineName): LocalRun<World> {
  const run = localRun<World>(game, scenario, engine);
  run.log.keeping = true;
  run.start(seed);
  return run;
}
