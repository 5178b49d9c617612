import type { CoordinatorService } from "../engine/session/coordinator-service.js";
import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";

let started: Worker<CoordinatorService> | undefined;

/** Starting the coordinator's thread is most of the wait for a first prompt, so it begins before the flags are read. */
export function startCoordinatorFor(command: string | undefined): void {
  if (command === "play" || command === "watch" || command === "replay") started = takeCoordinator();
}

/** The thread that was started early, or else a new one. */
export function takeCoordinator(): Worker<CoordinatorService> {
  const coordinator = started ?? new Worker<CoordinatorService>(threads, "coordinator");
  started = undefined;
  return coordinator;
}
