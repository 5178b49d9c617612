import { type Remote, wrap } from "comlink";
import type { Thread, Threads } from "../host.js";
import {
  blame,
  DEFAULT_PATIENCE_MS,
  HEARTBEAT_SETTING_UP,
  type Job,
  newHeartbeat,
  watchHeartbeat,
} from "./heartbeat.js";
import { watchForHang } from "./watchdog.js";

/** The message that asks a thread to end itself. */
export const PLEASE_EXIT = "warren.exit";
/** How long it has to do so. */
const EXIT_PATIENCE_MS = 500;

/** A supervised thread, reached through comlink. Its calls always settle: one that hangs or dies is stopped and named. */
export class Worker<Service> {
  readonly heartbeat: Int32Array = newHeartbeat();
  /** Why the thread ended, if it did so by itself. */
  death: string | undefined;
  hasExited = false;
  private readonly thread: Thread;
  private readonly remote: Remote<Service>;
  private readonly pending = new Set<() => void>();
  private stopReason: Error | undefined;
  private job!: Job;
  private patienceMs = DEFAULT_PATIENCE_MS;

  /** The thread starts at once, so that it can load while its job is being prepared. */
  constructor(threads: Threads, entry: string) {
    this.heartbeat[HEARTBEAT_SETTING_UP] = 1;
    this.thread = threads.spawn(entry, this.heartbeat);
    this.remote = wrap<Service>(this.thread.endpoint);
    void this.thread.exited.then((cause) => {
      this.hasExited = true;
      if (this.stopReason === undefined) this.death = cause;
      for (const fail of this.pending) fail();
    });
  }

  /** Says what the calls that follow are about, and how long a behaviour may take over one decision. */
  assign(job: Job, patienceMs: number = DEFAULT_PATIENCE_MS): this {
    this.job = job;
    this.patienceMs = patienceMs;
    return this;
  }

  call<Result>(invoke: (remote: Remote<Service>) => Promise<Result>): Promise<Result> {
    const hung = (cause: string): void => void this.kill(this.blame("hung", cause));
    const stopWatching = watchHeartbeat(() => this.heartbeat, this.patienceMs, hung);
    let fail: () => void;
    return new Promise<Result>((resolve, reject) => {
      fail = () => reject(this.stopReason ?? this.blame("ended its thread", this.death as string));
      this.pending.add(fail);
      if (this.hasExited) fail();
      else invoke(this.remote).then(resolve, reject);
    }).finally(() => {
      this.pending.delete(fail);
      stopWatching();
    });
  }

  blame(what: string, cause: string): Error {
    return blame(this.heartbeat, this.job, what, cause);
  }

  /**
   * Has the thread end itself, which it never does in the middle of loading a module. One that is too busy to hear is
   * killed. Resolves once it writes no more. Calls that wait fail with `reason`.
   */
  async stop(reason: Error = new Error("The thread was stopped.")): Promise<void> {
    this.stopReason ??= reason;
    this.thread.endpoint.postMessage(PLEASE_EXIT);
    const stopWatching = watchForHang(
      () => (this.heartbeat[HEARTBEAT_SETTING_UP] === 1 ? undefined : PLEASE_EXIT),
      EXIT_PATIENCE_MS,
      () => this.thread.terminate(),
    );
    await this.thread.exited;
    stopWatching();
  }

  /** Ends the thread wherever it is. That is for one that has hung, and for an injected fault. */
  async kill(reason: Error = new Error("The thread was killed.")): Promise<void> {
    this.stopReason ??= reason;
    this.thread.terminate();
    await this.thread.exited;
  }
}
