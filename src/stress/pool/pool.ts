import { availableParallelism } from "node:os";
import { serialize } from "node:v8";
import { Piscina } from "piscina";
import { runSeed } from "../../core/dice.js";
import { messageOf, RunFailure } from "../../core/errors.js";
import { BEACON_RUN, BEACON_TICKET, blame, DEFAULT_PATIENCE_MS, watchBeacon } from "../../engine/threads/beacon.js";
import { threadEntry } from "../../host/threads.js";
import { loadGame } from "../../registry/registry.js";
import type { Batch, BatchSource, Range, Trial } from "../trial.js";
import { errorFrom, type Task, type TaskResult, type ThreadSettings } from "./task.js";

/** Long enough that handing a batch over costs little, and short enough that Ctrl-C loses little. */
const BATCH_MS = 60;
/** With rows, this bounds the memory that a batch takes. */
const MAX_RUNS_WITH_ROWS = 2048;
const MAX_RUNS = 65_536;
/** Batches are handed on in order, so this is how far a quick thread can get ahead of a slow one. */
const BATCHES_PER_THREAD = 4;
const MAX_DEATHS = 3;
const LONGEST_FAREWELL_MS = 10_000;

/** What the pool keeps of a trial. */
interface SharedTrial {
  readonly trial: Trial;
  readonly id: number;
  readonly bytes: Uint8Array;
  /** How many runs take about `BATCH_MS`, as far as is known. It never changes a result. */
  batchRuns: number;
}

/** This machine's stress threads. A batch whose thread dies is played again, and one that hangs is named. */
export class Pool implements BatchSource {
  private readonly piscina: Piscina<Task | null, TaskResult>;
  private readonly beacons = new Set<Int32Array>();
  /** The tasks in hand: what stops each, and the `play` that it belongs to. */
  private readonly tasks = new Map<AbortController, AbortSignal>();
  private readonly threads: number;
  private readonly settings: ThreadSettings;
  private latest: SharedTrial | undefined;
  private playing = 0;
  private lastId = 0;

  /** `most` bounds the number of threads. */
  constructor(options: Partial<ThreadSettings> & { readonly workers?: number }, most: number = Infinity) {
    const { workers = availableParallelism(), load = [], patienceMs = DEFAULT_PATIENCE_MS, tunesV8 } = options;
    const threads = Math.max(1, Math.min(workers, most));
    this.threads = threads;
    this.settings = { load, patienceMs, tunesV8 };
    const { filename, workerData } = threadEntry("runs");
    this.piscina = new Piscina({
      filename,
      workerData: { ...workerData, ...this.settings },
      minThreads: threads,
      maxThreads: threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      stricterFIFO: true,
      recordTiming: false,
      // Left alone, V8 goes on doubling this space through a long test.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    this.piscina.on("message", (message) => {
      if (message instanceof Int32Array) this.beacons.add(message);
    });
    // A thread failed with no task of its own, so it could not start. Those that wait for it count that as a death.
    this.piscina.on("error", (error) => {
      for (const task of this.tasks.keys()) task.abort(error);
    });
  }

  async *play(trial: Trial, { from, to }: Range, signal: AbortSignal): AsyncIterable<Batch> {
    const shared = this.share(trial);
    this.playing++;
    const over = new AbortController();
    const stop = (): void => {
      over.abort();
      for (const [task, owner] of this.tasks) if (owner === over.signal) task.abort();
    };
    signal.addEventListener("abort", stop);
    const pending: Promise<Batch | Error>[] = [];
    try {
      for (let next = from; !signal.aborted && (next < to || pending.length > 0); ) {
        while (next < to && pending.length < this.threads * BATCHES_PER_THREAD) {
          // Batches shrink towards the end, so that the threads finish together.
          const end = next + Math.min(shared.batchRuns, Math.ceil((to - next) / (2 * this.threads)));
          pending.push(this.playBatch(shared, { from: next, to: end }, over.signal).catch((error: Error) => error));
          next = end;
        }
        const batch = await (pending.shift() as Promise<Batch | Error>);
        if (!(batch instanceof Error)) yield batch;
        else if (!signal.aborted) throw batch;
      }
    } finally {
      this.playing--;
      signal.removeEventListener("abort", stop);
      stop();
    }
  }

  /** Resolves once every thread has ended. After a test that has `ended`, bots may first finish what they are doing. */
  async close(ended = false): Promise<void> {
    if (ended && this.latest?.trial.mode.kind === "bot") {
      // All the threads are idle, so each takes one of these.
      const farewell = (): Promise<unknown> =>
        this.piscina.run(null, { signal: AbortSignal.timeout(LONGEST_FAREWELL_MS) });
      await Promise.allSettled(Array.from({ length: this.threads }, farewell));
    }
    await this.piscina.destroy();
  }

  /** V8 is in no hurry to free shared memory, so a sweep's trials take turns in one buffer. */
  private share(trial: Trial): SharedTrial {
    if (this.latest?.trial === trial) return this.latest;
    const serialised = serialize(trial);
    const spare = this.playing === 0 ? this.latest?.bytes.buffer : undefined;
    const fits = spare !== undefined && spare.byteLength >= serialised.length;
    const buffer = fits ? spare : new SharedArrayBuffer(Math.ceil(1.25 * serialised.length));
    const bytes = new Uint8Array(buffer, 0, serialised.length);
    bytes.set(serialised);
    this.latest = { trial, id: ++this.lastId, bytes, batchRuns: 1 };
    return this.latest;
  }

  private async playBatch(shared: SharedTrial, range: Range, over: AbortSignal): Promise<Batch> {
    const answer = await this.ask(shared, range, over);
    if ("error" in answer) throw errorFrom(answer.error);
    const runs = range.to - range.from;
    const most = Math.min(shared.batchRuns * 2, shared.trial.rows ? MAX_RUNS_WITH_ROWS : MAX_RUNS);
    shared.batchRuns = Math.min(most, Math.ceil((runs * BATCH_MS) / answer.playedMs));
    return answer;
  }

  private async ask({ trial, id, bytes }: SharedTrial, range: Range, over: AbortSignal): Promise<TaskResult> {
    for (let deaths = 1; ; deaths++) {
      const ticket = ++this.lastId;
      const task = new AbortController();
      let hang: string | undefined;
      const stopWatching = watchBeacon(
        () => this.beaconOf(ticket),
        this.settings.patienceMs,
        (cause) => {
          hang = cause;
          task.abort();
        },
      );
      this.tasks.set(task, over);
      try {
        return await this.piscina.run({ ...range, ticket, trialId: id, trial: bytes }, { signal: task.signal });
      } catch (error) {
        const beacon = this.beaconOf(ticket);
        if (beacon !== undefined) this.beacons.delete(beacon);
        if (over.aborted) throw error;
        if (hang) throw await this.blame(trial, range, beacon, "hung", hang);
        const cause = messageOf(task.signal.reason ?? error);
        if (deaths >= MAX_DEATHS) throw await this.blame(trial, range, beacon, "kept ending its thread", cause);
      } finally {
        stopWatching();
        this.tasks.delete(task);
      }
    }
  }

  private beaconOf(ticket: number): Int32Array | undefined {
    for (const beacon of this.beacons) if (Atomics.load(beacon, BEACON_TICKET) === ticket) return beacon;
    return undefined;
  }

  private async blame(
    trial: Trial,
    { from }: Range,
    beacon: Int32Array | undefined,
    what: string,
    cause: string,
  ): Promise<Error> {
    if (beacon === undefined) return new RunFailure(`A thread could not be set up: ${cause}`);
    const seed = runSeed(trial.seed, from + beacon[BEACON_RUN]);
    const game = await loadGame({ game: trial.scenario.game, load: this.settings.load });
    return blame(beacon, { game, scenario: trial.scenario, seed }, what, cause);
  }
}
