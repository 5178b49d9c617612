import { setTimeout as delay } from "node:timers/promises";
import { Piscina } from "piscina";
import { HEARTBEAT_SETTING_UP, HEARTBEAT_THREAD, HEARTBEAT_TICKET } from "../../../engine/threads/heartbeat.js";
import { threadEntry } from "../../../host/threads.js";
import type { Task, TaskResult, ThreadSettings } from "./task.js";

const POLL_MS = 5;
/** A thread that is still setting up after this long is ended anyway. */
const LONGEST_SETTING_UP_MS = 10_000;

const kept = new Map<string, Crew>();

/** A pool's threads, and their heartbeats. While they are idle, they do not keep the process alive. */
export class Crew {
  readonly piscina: Piscina<Task | null, TaskResult>;
  /** What stops each task in hand, and ends its thread. */
  readonly tasks: Set<AbortController> = new Set();
  /** By the id of a thread. */
  private readonly heartbeats = new Map<number, Int32Array>();

  /** The same one for every call with the same arguments. It lasts as long as the process. */
  static kept(threads: number, settings: ThreadSettings): Crew {
    const key = JSON.stringify([threads, settings]);
    const crew = kept.get(key) ?? new Crew(threads, settings);
    kept.set(key, crew);
    return crew;
  }

  constructor(threads: number, settings: ThreadSettings) {
    const { filename, workerData } = threadEntry("runs");
    this.piscina = new Piscina({
      filename,
      workerData: { ...workerData, ...settings },
      minThreads: threads,
      maxThreads: threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      stricterFIFO: true,
      recordTiming: false,
      // Left alone, V8 goes on doubling this space through a long test.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    this.piscina.on("message", (message) => {
      if (message instanceof Int32Array) this.heartbeats.set(message[HEARTBEAT_THREAD], message);
    });
    // A thread failed with no task of its own, so it could not start. Those that wait for it count that as a death.
    this.piscina.on("error", (error) => {
      for (const task of this.tasks) task.abort(error);
    });
  }

  /** The heartbeat of the thread that has this task in hand, or died with it. */
  heartbeatOf(ticket: number): Int32Array | undefined {
    for (const heartbeat of this.heartbeats.values())
      if (Atomics.load(heartbeat, HEARTBEAT_TICKET) === ticket) return heartbeat;
    return undefined;
  }

  /** For a thread that has ended. */
  forget(heartbeat: Int32Array): void {
    this.heartbeats.delete(heartbeat[HEARTBEAT_THREAD]);
  }

  /** Ends the threads, once none is loading a module. Their tasks must have been cancelled, so that none starts to. */
  async close(): Promise<void> {
    const isSettingUp = ({ threadId }: { threadId: number }): boolean => {
      const heartbeat = this.heartbeats.get(threadId);
      return heartbeat === undefined || Atomics.load(heartbeat, HEARTBEAT_SETTING_UP) === 1;
    };
    for (let waitedMs = 0; waitedMs < LONGEST_SETTING_UP_MS; waitedMs += POLL_MS) {
      if (!this.piscina.threads.some(isSettingUp)) break;
      await delay(POLL_MS);
    }
    await this.piscina.destroy();
  }
}
