// The coordinator's thread. It holds the true state of a match, and is the only thread that writes it.
//
// In each tick, the `Coordinator` releases the creature workers (creatures.ts, beside this file), which decide under the
// read lock. Then it takes the write lock, and the `Run` has the game's rules resolve the encounters.
import { LockingSource } from "../src/engine/disciplines/locking-source.js";
import { Run } from "../src/engine/run.js";
import { shareScenario } from "../src/engine/state/scenario-data.js";
import { Coordinator } from "../src/engine/threads/coordinator.js";
import { HEARTBEAT_PULSE, HEARTBEAT_TICK, keepPulsing } from "../src/engine/threads/heartbeat.js";
import { WorkerGroup } from "../src/engine/threads/worker-group.js";
import { TEXT_FORMAT_GAME } from "../src/games/index.js";
import { nodeHost } from "../src/host/node.js";
import { ownHeartbeat, serve, threads } from "../src/host/threads.js";
import type { RunPlan } from "../src/match/plan.js";
import { matchService } from "../src/match/transport.js";
import { loadGame } from "../src/plugins/registry.js";

/** The creature workers, and the lock that they share with this thread and the viewer. They serve game after game. */
let workers: WorkerGroup | undefined;

async function runFor(plan: RunPlan): Promise<Run> {
  const game = await loadGame(plan.address);
  if (workers === undefined) keepPulsing(ownHeartbeat);
  // A group starts no thread until it is used.
  const fresh = new WorkerGroup(threads, game.cast(plan.scenario.setup), plan);
  const group = workers?.isLike(fresh) ? workers : fresh;
  if (group !== workers) await workers?.close();
  workers = group;
  const { locking } = plan;
  // Under `--locking`, a lesson, the workers apply their own moves instead.
  const coordinatorOf = (run: Run): Coordinator =>
    locking === undefined ? new Coordinator(run, group) : new LockingSource(run, group, locking);
  return new Run(game, shareScenario(plan.scenario), coordinatorOf, "shared");
}

/** Ticks that never wait never give the pulse's timer a turn. */
function showProgress(tick: number): void {
  ownHeartbeat[HEARTBEAT_PULSE]++;
  ownHeartbeat[HEARTBEAT_TICK] = tick;
}

serve(matchService({ ...nodeHost, showProgress }, runFor));
// The thread would stand idle while the scenario is read, so it loads the game that most scenarios are of.
void loadGame({ game: TEXT_FORMAT_GAME, load: [] });
