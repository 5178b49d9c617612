// A thread of a stress test's pool: it plays whole runs, a batch at a time.
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import type { Answer, Task } from "../src/stress/pool/task.js";
import { StressThread } from "../src/stress/pool/thread.js";

// V8's default budgets stop inlining halfway through a tick.
setFlagsFromString(
  "--max-inlined-bytecode-size=1000 --max-inlined-bytecode-size-cumulative=5000 --max-inlined-bytecode-size-absolute=10000",
);

const thread = new StressThread(workerData);
parentPort?.postMessage(thread.beacon);

export default function answer(task: Task): Promise<Answer> {
  return thread.answer(task);
}
