import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { serialize } from "node:v8";
import { MessageChannel } from "node:worker_threads";
import { runSeed } from "../../../core/dice.js";
import { messageOf, RunFailure } from "../../../core/errors.js";
import { sharedWords } from "../../../engine/state/column-store.js";
import {
  blame,
  DEFAULT_PATIENCE_MS,
  HEARTBEAT_RUN,
  HEARTBEAT_SETTING_UP,
  watchHeartbeat,
} from "../../../engine/threads/heartbeat.js";
import { watchForHang } from "../../../engine/threads/watchdog.js";
import { loadGame } from "../../../plugins/registry.js";
import type { Batch, BatchSource, Range, Trial } from "../trial.js";
import { Crew } from "./crew.js";
import { buffersIn, errorFrom, type TaskResult, type ThreadSettings } from "./task.js";

/** Long enough that handing a batch over costs little, and short enough that Ctrl-C loses little. */
const BATCH_MS = 60;
/** With rows, this bounds the memory that a batch takes. */
const MAX_RUNS_WITH_ROWS = 2048;
const MAX_RUNS = 65_536;
/** Batches are handed on in order, so this is how far a quick thread can get ahead of a slow one. */
const BATCHES_PER_THREAD = 4;
/** With a long series, fewer batches wait, so as to stay within this. */
const MAX_WAITING_BYTES = 16 * 1024 * 1024;
/** Runs whose series are this large go one to a batch, since a series of several takes six times the memory. */
const LONG_SERIES_BYTES = 1024 * 1024;
const MAX_DEATHS = 3;
const LONGEST_FAREWELL_MS = 10_000;
/** A run cannot be left halfway. If a cancelled one goes on for this long, its thread is replaced. */
const LONGEST_CANCELLED_MS = 2000;

/** Numbers trials and tasks. Pools may share their threads, so they share this too. */
let lastId = 0;

export interface PoolOptions extends Partial<ThreadSettings> {
  readonly workers?: number;
  /** Leaves the threads for the next pool with the same options. It is for a process that runs test after test. */
  readonly keepsThreads?: boolean;
}

/** What the pool keeps of a trial. */
interface SharedTrial {
  readonly trial: Trial;
  readonly id: number;
  readonly bytes: Uint8Array;
  /** How many runs take about `BATCH_MS`, as far as is known. It never changes a result. */
  batchRuns: number;
  /** The most memory that the series of a batch has taken. Undefined until one has been played. */
  batchBytes?: number;
}

/** This machine's stress threads. A batch whose thread dies is played again, and one that hangs is named. */
export class Pool implements BatchSource {
  private readonly crew: Crew;
  /** For each `play` that is under way: the word that cancels its tasks. */
  private readonly plays = new Set<Int32Array>();
  private readonly threads: number;
  private readonly settings: ThreadSettings;
  private readonly keepsThreads: boolean;
  private latest: SharedTrial | undefined;

  /** `most` bounds the number of threads. */
  constructor(options: PoolOptions, most: number = Infinity) {
    const { workers = availableParallelism(), load = [], patienceMs = DEFAULT_PATIENCE_MS, tunesV8 } = options;
    this.threads = Math.max(1, Math.min(workers, most));
    this.settings = { load, patienceMs, tunesV8 };
    this.keepsThreads = options.keepsThreads ?? false;
    this.crew = this.keepsThreads ? Crew.kept(this.threads, this.settings) : new Crew(this.threads, this.settings);
  }

  async *play(trial: Trial, { from, to }: Range, signal: AbortSignal): AsyncIterable<Batch> {
    const shared = this.share(trial);
    const cancelled = sharedWords(1);
    this.plays.add(cancelled);
    // It settles the wait for one batch. A `Promise.race` with one lasting promise would keep every batch in memory.
    let giveUp = (): void => {};
    const cancel = (): void => {
      Atomics.store(cancelled, 0, 1);
      giveUp();
    };
    signal.addEventListener("abort", cancel);
    const pending: Promise<Batch | Error>[] = [];
    try {
      for (let next = from; !signal.aborted && (next < to || pending.length > 0); ) {
        while (next < to && pending.length < this.mostPending(shared)) {
          // Batches shrink towards the end, so that the threads finish together.
          const end = next + Math.min(shared.batchRuns, Math.ceil((to - next) / (2 * this.threads)));
          pending.push(this.playBatch(shared, { from: next, to: end }, cancelled).catch((error: Error) => error));
          next = end;
        }
        const batch = await new Promise<Batch | Error | undefined>((resolve) => {
          giveUp = () => resolve(undefined);
          pending.shift()?.then(resolve);
        });
        if (batch instanceof Error) throw batch;
        if (batch === undefined) continue;
        yield batch;
        await free(buffersIn(batch));
      }
    } finally {
      this.plays.delete(cancelled);
      signal.removeEventListener("abort", cancel);
      cancel();
    }
  }

  /** Ends the threads, unless they are kept. After a test that has `ended`, bots may first finish what they are doing. */
  async close(ended = false): Promise<void> {
    for (const cancelled of this.plays) Atomics.store(cancelled, 0, 1);
    if (this.keepsThreads) return;
    if (ended && this.latest?.trial.mode.kind === "bot") {
      // All the threads are idle, so each takes one of these.
      const farewell = (): Promise<unknown> =>
        this.crew.piscina.run(null, { signal: AbortSignal.timeout(LONGEST_FAREWELL_MS) });
      await Promise.allSettled(Array.from({ length: this.threads }, farewell));
    }
    await this.crew.close();
  }

  private mostPending({ batchBytes = MAX_WAITING_BYTES }: SharedTrial): number {
    const fitting = Math.floor(MAX_WAITING_BYTES / batchBytes);
    return Math.max(this.threads, Math.min(fitting, this.threads * BATCHES_PER_THREAD));
  }

  /** V8 is in no hurry to free shared memory, so a sweep's trials take turns in one buffer. */
  private share(trial: Trial): SharedTrial {
    if (this.latest?.trial === trial) return this.latest;
    const serialised = serialize(trial);
    const spare = this.plays.size === 0 && this.crew.tasks.size === 0 ? this.latest?.bytes.buffer : undefined;
    const fits = spare !== undefined && spare.byteLength >= serialised.length;
    const buffer = fits ? spare : new SharedArrayBuffer(Math.ceil(1.25 * serialised.length));
    const bytes = new Uint8Array(buffer, 0, serialised.length);
    bytes.set(serialised);
    this.latest = { trial, id: ++lastId, bytes, batchRuns: 1 };
    return this.latest;
  }

  private async playBatch(shared: SharedTrial, range: Range, cancelled: Int32Array): Promise<Batch> {
    const answer = await this.ask(shared, range, cancelled);
    if ("error" in answer) throw errorFrom(answer.error);
    const bytes = buffersIn(answer).reduce((sum, { byteLength }) => sum + byteLength, 0);
    shared.batchBytes = Math.max(shared.batchBytes ?? 0, bytes);
    const runs = range.to - range.from;
    const most = Math.min(shared.batchRuns * 2, shared.trial.rows ? MAX_RUNS_WITH_ROWS : MAX_RUNS);
    shared.batchRuns =
      bytes > runs * LONG_SERIES_BYTES ? 1 : Math.min(most, Math.ceil((runs * BATCH_MS) / answer.playedMs));
    return answer;
  }

  private async ask({ trial, id, bytes }: SharedTrial, range: Range, cancelled: Int32Array): Promise<TaskResult> {
    for (let deaths = 1; ; deaths++) {
      const ticket = ++lastId;
      const task = new AbortController();
      let hang: string | undefined;
      const stopWatching = watchHeartbeat(
        () => this.crew.heartbeatOf(ticket),
        this.settings.patienceMs,
        (cause) => {
          hang = cause;
          task.abort();
        },
      );
      const isPlayedInVain = (): boolean =>
        cancelled[0] === 1 && this.crew.heartbeatOf(ticket)?.[HEARTBEAT_SETTING_UP] === 0;
      const stopTiming = watchForHang(
        () => (isPlayedInVain() ? "cancelled" : undefined),
        LONGEST_CANCELLED_MS,
        () => task.abort(),
      );
      this.crew.tasks.add(task);
      try {
        return await this.crew.piscina.run(
          { ...range, ticket, trialId: id, trial: bytes, cancelled },
          { signal: task.signal },
        );
      } catch (error) {
        const heartbeat = this.crew.heartbeatOf(ticket);
        if (heartbeat !== undefined) this.crew.forget(heartbeat);
        if (cancelled[0] === 1) throw error;
        if (hang) throw await this.blame(trial, range, heartbeat, "hung", hang);
        const cause = messageOf(task.signal.reason ?? error);
        if (deaths >= MAX_DEATHS) throw await this.blame(trial, range, heartbeat, "kept ending its thread", cause);
      } finally {
        stopWatching();
        stopTiming();
        this.crew.tasks.delete(task);
      }
    }
  }

  private async blame(
    trial: Trial,
    { from }: Range,
    heartbeat: Int32Array | undefined,
    what: string,
    cause: string,
  ): Promise<Error> {
    if (heartbeat === undefined) return new RunFailure(`A thread could not be set up: ${cause}`);
    const seed = runSeed(trial.seed, from + heartbeat[HEARTBEAT_RUN]);
    const game = await loadGame({ game: trial.scenario.game, load: this.settings.load });
    return blame(heartbeat, { game, scenario: trial.scenario, seed }, what, cause);
  }
}

/** V8 would let several batches' series pile up before it collected them. What is sent to a closed port is freed at once. */
async function free(buffers: ArrayBuffer[]): Promise<void> {
  if (buffers.length === 0) return;
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, buffers);
  // Such batches can come as fast as they are added up. Without a pause, no timer or signal would get its turn.
  await nextTurn();
}
