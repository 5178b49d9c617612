import type { Game, Scenario } from "../core/game.js";
import { LockingSource } from "./disciplines/locking-source.js";
import { Run } from "./run.js";
import { shareScenario } from "./state/scenario-data.js";
import { Coordinator } from "./threads/coordinator.js";
import type { WorkerGroup } from "./threads/worker-group.js";

/** A run in shared memory. The calling thread is its coordinator, and the group's workers decide. */
export function threadedRun(game: Game, scenario: Scenario, group: WorkerGroup): Run<unknown, Coordinator> {
  const { locking } = group.options;
  const sourceFor = (run: Run): Coordinator =>
    locking === undefined ? new Coordinator(run, group) : new LockingSource(run, group, locking);
  return new Run(game, shareScenario(scenario), sourceFor, "shared");
}
