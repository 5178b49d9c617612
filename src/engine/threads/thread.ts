import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { type Endpoint, expose, type Remote, wrap } from "comlink";
import { messageOf } from "../../core/errors.js";
import { threadEntry } from "./entry.js";

/** A thread exited, or crashed, before it answered. */
export class ThreadLost extends Error {}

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

/** Makes an object of this worker callable from the thread that started it. */
export function serve(service: object): void {
  if (parentPort === null) throw new Error("Only a worker thread can serve.");
  expose(service, endpointOf(parentPort));
}

/** A worker thread reached through comlink. Unlike comlink's own, its calls always settle. */
export class Thread<Service> {
  /** Resolves when the thread has stopped for good, and writes no more. */
  readonly exited: Promise<void>;
  private readonly worker: Worker;
  private readonly remote: Remote<Service>;
  private readonly pending = new Set<(error: Error) => void>();
  private answered = 0;
  private loss: Error | undefined;

  /** `entry` names a file of workers/. */
  constructor(entry: string) {
    const { filename, workerData } = threadEntry(entry);
    this.worker = new Worker(filename, { workerData, execArgv: [] });
    this.remote = wrap<Service>(endpointOf(this.worker));
    let crash: unknown;
    this.worker.on("error", (error) => {
      crash = error;
    });
    this.exited = new Promise((resolve) => {
      this.worker.once("exit", (status) => {
        this.loss ??= new ThreadLost(crash === undefined ? `it exited with status ${status}` : messageOf(crash));
        for (const reject of this.pending) reject(this.loss);
        this.pending.clear();
        resolve();
      });
    });
  }

  /** For a watchdog: undefined while no call waits, and otherwise a number that changes with each answer. */
  get waiting(): number | undefined {
    return this.pending.size > 0 ? this.answered : undefined;
  }

  call<Result>(invoke: (remote: Remote<Service>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.loss !== undefined) {
        void this.exited.then(() => reject(this.loss));
        return;
      }
      this.pending.add(reject);
      const settled = (): void => {
        this.pending.delete(reject);
        this.answered++;
      };
      invoke(this.remote).finally(settled).then(resolve, reject);
    });
  }

  /** Stops the thread, even one that spins. Calls that wait fail with `reason`, or else as if it had died. */
  stop(reason?: Error): Promise<void> {
    this.loss ??= reason;
    void this.worker.terminate();
    return this.exited;
  }
}
