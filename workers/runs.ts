// A thread of a stress test's pool: it plays whole runs, a batch at a time.
import { parentPort, workerData } from "node:worker_threads";
import { buffersIn, type Task } from "../src/tools/stress/pool/task.js";
import { StressThread } from "../src/tools/stress/pool/thread.js";

const thread = new StressThread(workerData);
parentPort?.postMessage(thread.heartbeat);

/** Null is no task, but word that no more will come. */
export default async function answer(task: Task | null): Promise<unknown> {
  if (task === null) return thread.drop();
  const result = await thread.answer(task);
  const buffers = "error" in result ? [] : buffersIn(result);
  if (buffers.length === 0) return result;
  const piscina = await import("piscina");
  return piscina.move({ [piscina.transferableSymbol]: buffers, [piscina.valueSymbol]: result });
}
