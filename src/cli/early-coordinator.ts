import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";
import type { MatchService } from "../match/transport.js";

let started: Worker<MatchService> | undefined;

/** Starting the coordinator's thread is most of the wait for a first prompt, so it begins before the flags are read. */
export function startCoordinatorFor(command: string | undefined): void {
  if (command === "play" || command === "watch" || command === "replay") started = takeCoordinator();
}

/** The thread that was started early, or else a new one. */
export function takeCoordinator(): Worker<MatchService> {
  const coordinator = started ?? new Worker<MatchService>(threads, "coordinator");
  started = undefined;
  return coordinator;
}
