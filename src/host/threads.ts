import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  getEnvironmentData,
  type MessagePort,
  parentPort,
  setEnvironmentData,
  Worker,
  workerData,
} from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { activity } from "../core/activity.js";
import { messageOf } from "../core/errors.js";
import type { Thread, Threads } from "../engine/host.js";
import { sharedWords } from "../engine/state/column-store.js";
import { HEARTBEAT_ACTIVITY, HEARTBEAT_SETTING_UP, newHeartbeat } from "../engine/threads/heartbeat.js";
import { PLEASE_EXIT } from "../engine/threads/worker.js";
import { entryFile, FROM_SOURCE, PACKAGE_ROOT } from "./package-files.js";

/** Where this thread shows its progress to whoever supervises it. */
export const ownHeartbeat: Int32Array = workerData?.warrenHeartbeat ?? newHeartbeat();
activity.words = ownHeartbeat.subarray(HEARTBEAT_ACTIVITY);

/** One shared word, which is 1 once the main thread takes what workers print. A thread may have started before that. */
export const relayFlag: Int32Array = (getEnvironmentData("warren.relay") as Int32Array | undefined) ?? sharedWords(1);
setEnvironmentData("warren.relay", relayFlag);

export const threads: Threads = {
  cores: availableParallelism(),
  spawn: (entry, heartbeat) => threadOf(startWorker(entry, heartbeat)),
};

/** Threads that are kept between jobs. The process does not wait for them. */
export const backgroundThreads: Threads = {
  ...threads,
  spawn(entry, heartbeat) {
    const worker = startWorker(entry, heartbeat);
    // A worker's first listener would undo `unref`, so it gets one beforehand.
    worker.on("message", () => {}).unref();
    return threadOf(worker);
  },
};

function startWorker(entry: string, heartbeat: Int32Array): Worker {
  const { filename, workerData } = threadEntry(entry);
  return new Worker(filename, { workerData: { ...workerData, warrenHeartbeat: heartbeat }, execArgv: [] });
}

function threadOf(worker: Worker): Thread {
  let crash: string | undefined;
  worker.on("error", (error) => {
    crash = messageOf(error);
  });
  return {
    endpoint: endpointOf(worker),
    exited: new Promise((end) => worker.once("exit", (status) => end(crash ?? `it exited with status ${status}`))),
    terminate: () => void worker.terminate(),
  };
}

/** Makes an object of this worker callable from the thread that started it. */
export function serve(service: object): void {
  expose(service, endpointOf(parentPort as MessagePort));
  parentPort?.on("message", (message) => message === PLEASE_EXIT && process.exit());
  ownHeartbeat[HEARTBEAT_SETTING_UP] = 0;
}

/** How to start a file of workers/: as a `Worker` or a piscina pool, with `workerData` spread into your own. */
export function threadEntry(name: string): { readonly filename: string; readonly workerData: object } {
  const filename = entryFile(`workers/${name}`);
  if (!FROM_SOURCE) return { filename, workerData: {} };
  return {
    filename: join(PACKAGE_ROOT, "workers/from-source.mjs"),
    workerData: { entry: pathToFileURL(filename).href },
  };
}

/** comlink speaks the DOM's `addEventListener`. Its own adapter for Node has no types. */
function endpointOf(port: Worker | MessagePort): Endpoint {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer as never),
    addEventListener: (_: string, listener: unknown) => {
      port.on("message", (data) => (listener as (event: { data: unknown }) => void)({ data }));
    },
    removeEventListener: () => {},
  };
}
