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
import { messageOf } from "../core/errors.js";
import type { Threads } from "../engine/host.js";
import { sharedWords } from "../engine/state/column-store.js";
import { newBeacon } from "../engine/threads/beacon.js";
import { entryFile, FROM_SOURCE, PACKAGE_ROOT } from "./package-files.js";

/** Where this thread shows its progress to whoever supervises it. */
export const ownBeacon: Int32Array = workerData?.warrenBeacon ?? newBeacon();

/** One shared word, which is 1 once the main thread takes what workers print. A thread may have started before that. */
export const relayFlag: Int32Array = (getEnvironmentData("warren.relay") as Int32Array | undefined) ?? sharedWords(1);
setEnvironmentData("warren.relay", relayFlag);

export const threads: Threads = {
  cores: availableParallelism(),
  spawn(entry, beacon) {
    const { filename, workerData } = threadEntry(entry);
    const worker = new Worker(filename, { workerData: { ...workerData, warrenBeacon: beacon }, execArgv: [] });
    let crash: string | undefined;
    worker.on("error", (error) => {
      crash = messageOf(error);
    });
    return {
      endpoint: endpointOf(worker),
      exited: new Promise((end) => worker.once("exit", (status) => end(crash ?? `it exited with status ${status}`))),
      terminate: () => void worker.terminate(),
    };
  },
};

/** Makes an object of this worker callable from the thread that started it. */
export function serve(service: object): void {
  expose(service, endpointOf(parentPort as MessagePort));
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
    postMessage: (message) => port.postMessage(message),
    addEventListener: (_: string, listener: unknown) => {
      port.on("message", (data) => (listener as (event: { data: unknown }) => void)({ data }));
    },
    removeEventListener: () => {},
  };
}
