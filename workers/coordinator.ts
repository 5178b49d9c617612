// The coordinator's thread. It holds the true state of a match, and is the only thread that writes it.
//
// In each tick, the `Coordinator` releases the creature workers (creatures.ts, beside this file), which decide under the
// read lock. Then it takes the write lock, and the `Run` has the game's rules resolve the encounters.
import { LockingSource } from "../src/engine/locking/locking-source.js";
import { Run } from "../src/engine/run.js";
import { shareScenario } from "../src/engine/state/scenario-data.js";
import { BEACON_PULSE, BEACON_TICK, keepPulsing } from "../src/engine/threads/beacon.js";
import { Coordinator } from "../src/engine/threads/coordinator.js";
import { WorkerGroup } from "../src/engine/threads/worker-group.js";
import { nodeHost } from "../src/host/node.js";
import { ownBeacon, serve, threads } from "../src/host/threads.js";
import type { RunPlan } from "../src/match/plan.js";
import { matchService } from "../src/match/transport.js";
import { loadGame } from "../src/registry/registry.js";

/** The creature workers, and the lock that they share with this thread and the viewer. They serve game after game. */
let workers: WorkerGroup | undefined;

async function runFor(plan: RunPlan): Promise<Run> {
  const game = await loadGame(plan.address);
  if (workers === undefined) keepPulsing(ownBeacon);
  workers ??= new WorkerGroup(threads, game.cast(plan.scenario.setup), plan);
  const group = workers;
  const { locking } = plan;
  // Under `--locking`, a lesson, the workers apply their own moves instead.
  const coordinatorOf = (run: Run): Coordinator =>
    locking === undefined ? new Coordinator(run, group) : new LockingSource(run, group, locking);
  return new Run(game, shareScenario(plan.scenario), coordinatorOf, "shared");
}

/** Ticks that never wait never give the pulse's timer a turn. */
function showProgress(tick: number): void {
  ownBeacon[BEACON_PULSE]++;
  ownBeacon[BEACON_TICK] = tick;
}

serve(matchService({ ...nodeHost, showProgress }, runFor));
