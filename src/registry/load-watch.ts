import { Worker } from "node:worker_threads";
import { BEACON_CREATURE, BEACON_PULSE, LOADING } from "../engine/threads/beacon.js";

/**
 * Only another thread can stop code that spins. This one counts polls in which the beacon stood still at `LOADING`, so a
 * suspended process is no hang. Then it has the inspector end whatever the main thread is running, and says so.
 */
const WATCHER = `
  const { parentPort, workerData: { beacon, polls } } = require("node:worker_threads");
  let [last, still] = [0, 0];
  const timer = setInterval(() => {
    still = beacon[${BEACON_CREATURE}] === ${LOADING} && beacon[${BEACON_PULSE}] === last ? still + 1 : 0;
    last = beacon[${BEACON_PULSE}];
    if (still < polls) return;
    still = -Infinity;
    parentPort.postMessage("hung");
    // A thread that only waits takes the message, and ends this one. One that spins does not.
    setTimeout(() => {
      if (beacon[${BEACON_CREATURE}] !== ${LOADING}) return;
      const session = new (require("node:inspector").Session)();
      session.connectToMainThread();
      session.post("Runtime.terminateExecution", () => session.disconnect());
    }, 200);
  }, 100);`;
const INTERRUPTED = 130;

/** Loads a user's code on the main thread, which no other supervises. It fails if that hangs, or ends the process. */
export async function loadWatched<Result>(
  load: () => Promise<Result>,
  beacon: Int32Array,
  patienceMs: number,
): Promise<Result> {
  const workerData = { beacon, polls: Math.ceil(patienceMs / 100) };
  const watcher = new Worker(WATCHER, { eval: true, workerData, execArgv: [] });
  const { exit } = process;
  try {
    return await new Promise((resolve, reject) => {
      watcher.once("message", () => reject(new Error(`it hung: it gave no answer for ${patienceMs / 1000} s.`)));
      process.exit = (status) => {
        process.exit = exit;
        if (status === INTERRUPTED) exit(status);
        throw new Error("it called process.exit.");
      };
      // In a turn of its own, so that ending it takes nothing else with it.
      setImmediate(() => load().then(resolve, reject));
    });
  } finally {
    process.exit = exit;
    void watcher.terminate();
  }
}
