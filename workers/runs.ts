// A thread of a stress test's pool: it plays whole runs, a batch at a time.
import { parentPort, workerData } from "node:worker_threads";
import type { Task } from "../src/tools/stress/pool/task.js";
import { StressThread } from "../src/tools/stress/pool/thread.js";

const thread = new StressThread(workerData);
parentPort?.postMessage(thread.heartbeat);

/** Null is no task, but word that no more will come. */
export default function answer(task: Task | null): Promise<unknown> {
  return task === null ? thread.drop() : thread.answer(task);
}
