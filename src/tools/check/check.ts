import type { Game } from "../../core/game.js";
import type { SearchPlan } from "../../engine/threads/budget.js";
import { HEARTBEAT_CANCELLED } from "../../engine/threads/heartbeat.js";
import { Worker } from "../../engine/threads/worker.js";
import { backgroundThreads, threads } from "../../host/threads.js";
import type { Findings } from "./examine.js";
import type { CheckService } from "./service.js";
import type { ShortestPlan } from "./shortest.js";

/** Threads that are idle, or will be once a cancelled search has wound up. Undefined is one that hung or died. */
const spares: Promise<Worker<CheckService> | undefined>[] = [];

/** Examines a scenario on a thread of its own. A behaviour or a rule that hangs is stopped, and named. */
export function checkOnThread(game: Game, plan: SearchPlan, patienceMs?: number): Promise<Findings> {
  const worker = new Worker<CheckService>(threads, "check").assign({ ...plan, game }, patienceMs);
  return worker.call((service) => service.check(plan)).finally(() => worker.stop());
}

/** The moves of a shortest win, if a thread proves one in time. A search that fails proves nothing, and is no error. */
export function shortestOnThread(game: Game, plan: ShortestPlan): Promise<number | undefined> {
  const worker = new Worker<CheckService>(threads, "check").assign({ ...plan, game });
  return worker
    .call((service) => service.shortest(plan))
    .catch(() => undefined)
    .finally(() => worker.stop());
}

/**
 * As `checkOnThread`, on a thread that is kept for the next call. Aborting the signal cancels the search, and rejects with the
 * signal's reason once it has wound up.
 */
export async function checkOnKeptThread(
  game: Game,
  plan: SearchPlan,
  patienceMs: number | undefined,
  signal: AbortSignal,
): Promise<Findings> {
  signal.throwIfAborted();
  let worker: Worker<CheckService> | undefined;
  const search = Promise.resolve(spares.pop()).then((spare) => {
    worker = spare;
    signal.throwIfAborted();
    worker ??= new Worker<CheckService>(backgroundThreads, "check");
    Atomics.store(worker.heartbeat, HEARTBEAT_CANCELLED, 0);
    return worker.assign({ ...plan, game }, patienceMs).call((service) => service.check(plan));
  });
  const ifAlive = (): Worker<CheckService> | undefined => (worker?.hasExited ? undefined : worker);
  const handOn = (): void => void spares.push(search.then(ifAlive, ifAlive));
  const cancel = (): void => {
    if (worker !== undefined) Atomics.store(worker.heartbeat, HEARTBEAT_CANCELLED, 1);
    handOn();
  };
  signal.addEventListener("abort", cancel);
  return search.finally(() => {
    signal.removeEventListener("abort", cancel);
    signal.throwIfAborted();
    handOn();
  });
}
