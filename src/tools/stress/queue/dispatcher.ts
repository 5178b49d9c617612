import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { Queue } from "bullmq";
import { RunFailure } from "../../../core/errors.js";
import { watchForHang } from "../../../engine/threads/watchdog.js";
import { hashOf, type Identity } from "../identity.js";
import { errorFrom } from "../pool/task.js";
import type { Batch, BatchSource, Range, Trial } from "../trial.js";
import { RedisConnection } from "./connection.js";
import { heartbeat, lease, type Peer } from "./presence.js";
import {
  type Build,
  buildOf,
  encodeTrial,
  JOB_RESULT,
  type JobData,
  KEEP_SECONDS,
  mismatch,
  PREFIX,
  queueName,
  trialKey,
} from "./protocol.js";

/** A test is cut into about this many jobs, and each of its trials into at least the second number. */
const JOBS = 256;
const MIN_JOBS = 16;
const MAX_JOB_RUNS = 100_000;
const MAX_JOB_RUNS_WITH_ROWS = 20_000;
/** How many jobs are posted at once. At most twice as many are in the queue, ahead of the one that is awaited. */
const CHUNK = 512;
const MAX_ATTEMPTS = 3;
const POLL_MS = 25;

interface DispatcherSettings {
  readonly url: string;
  readonly version: string;
  readonly identity: Identity;
  /** Whether the identity's seed was drawn. */
  readonly drawn: boolean;
  /** The runs of each trial, and how many trials there are. Together they fix where jobs begin and end. */
  readonly range: Range;
  readonly trials: number;
  /** How long to go on with no worker. */
  readonly waitMs: number;
  note(text: string): void;
}

/**
 * Has a queue's workers play the runs. Each job's result is read once, in order, however often the job was run.
 * A job's id follows from its content and its result stays until the test is over, so a restart picks it up.
 */
export class Dispatcher implements BatchSource {
  seed: number | undefined;
  private readonly build: Build;
  private readonly queue: Queue<JobData>;
  /** By the id of each trial so far, the runs in one of its jobs. */
  private readonly jobRuns = new Map<string, number>();
  private readonly atClose: (() => Promise<unknown>)[] = [];
  private readonly said = new Set<string>();
  /** Keeps this test's jobs apart from those of an equal one that is running. */
  private salt = "";
  private seedKey: string | undefined;
  /** Posted, and not yet read. */
  private readonly ahead: JobData[] = [];
  private hasWorkers: boolean | undefined;
  private refusal = "";
  private failed = false;

  private constructor(
    private readonly connection: RedisConnection,
    private readonly settings: DispatcherSettings,
  ) {
    this.build = buildOf(settings.version, settings.identity);
    this.queue = new Queue(queueName(this.build), { ...connection.forBullMq, streams: { events: { maxLen: 10 } } });
    this.queue.on("error", connection.onError);
    this.atClose.push(heartbeat(connection, "tests", this.build, (workers) => this.review(workers)));
  }

  static async open(settings: DispatcherSettings): Promise<Dispatcher> {
    const dispatcher = new Dispatcher(await RedisConnection.open(settings.url, settings.note), settings);
    await dispatcher.claim().catch((error) => dispatcher.close(false).finally(() => Promise.reject(error)));
    return dispatcher;
  }

  async *play(trial: Trial, { from, to }: Range, signal: AbortSignal): AsyncIterable<Batch> {
    const { connection, queue, ahead } = this;
    const { range, trials } = this.settings;
    const text = encodeTrial(trial);
    const id = hashOf([text, this.build, this.salt]);
    const even = Math.ceil((range.to - range.from) / Math.max(MIN_JOBS, JOBS / trials));
    this.jobRuns.set(id, Math.max(1, Math.min(even, trial.rows ? MAX_JOB_RUNS_WITH_ROWS : MAX_JOB_RUNS)));
    // Posting a job that is there already changes nothing.
    const post = async (jobs: readonly JobData[]): Promise<void> => {
      const keep = { removeOnComplete: { age: KEEP_SECONDS }, removeOnFail: { age: KEEP_SECONDS } };
      await connection.wait(connection.redis.set(trialKey(id), text, "EX", KEEP_SECONDS));
      await connection.wait(
        queue.addBulk(jobs.map((data) => ({ name: "runs", data, opts: { jobId: jobId(data), ...keep } }))),
      );
    };
    for (let next = from; !signal.aborted && (next < to || ahead.length > 0); ahead.shift()) {
      if (next < to && ahead.length <= CHUNK) {
        const jobs = this.jobsFrom(id, next);
        ahead.push(...jobs);
        next = jobs[jobs.length - 1].to;
        await post(jobs);
      }
      const batch = await this.collect(ahead[0], post, signal);
      if (batch === undefined) return;
      yield batch;
    }
  }

  /** Takes the test out of Redis. If it has not `ended`, what is finished stays there for a restart. */
  async close(ended: boolean): Promise<void> {
    const { connection, queue } = this;
    const { range } = this.settings;
    const remove = (job: JobData): Promise<unknown> => queue.remove(jobId(job));
    const withdraw = async (job: JobData): Promise<unknown> =>
      (await queue.getJobState(jobId(job))) === "completed" || remove(job);
    const over = ended || this.failed;
    try {
      if (!over) await connection.wait(Promise.all(this.ahead.map(withdraw)));
      for (const id of this.jobRuns.keys()) {
        for (let next = range.from; over && next < range.to; ) {
          const jobs = this.jobsFrom(id, next);
          await connection.wait(Promise.all(jobs.map(remove)));
          next = jobs[jobs.length - 1].to;
        }
        await connection.wait(connection.redis.del(trialKey(id)));
      }
      if (over && this.seedKey !== undefined) await connection.wait(connection.redis.del(this.seedKey));
      await connection.wait(Promise.all([queue.close(), ...this.atClose.map((release) => release())]));
    } finally {
      connection.close();
    }
  }

  /** Takes over the seed and the jobs of an equal test that was stopped, but never those of one that is running. */
  private async claim(): Promise<void> {
    const { connection } = this;
    const { identity, drawn, range, note } = this.settings;
    const take = async (seed?: number): Promise<boolean> => {
      const release = await lease(connection, hashOf([{ ...identity, seed }, range]));
      if (release !== undefined) this.atClose.push(release);
      return release !== undefined;
    };
    const seedKey = `${PREFIX}:seed:${hashOf({ ...identity, seed: undefined })}`;
    const ownsSeed = drawn && (await take());
    if (ownsSeed) await connection.wait(connection.redis.set(seedKey, identity.seed, "EX", KEEP_SECONDS, "NX"));
    const kept = Number((await connection.wait(connection.redis.get(seedKey))) ?? Number.NaN);
    if (ownsSeed && kept !== identity.seed) {
      this.seed = kept;
      note(`Going on with a test that was stopped, and with its seed, ${kept}.`);
    }
    const seed = this.seed ?? identity.seed;
    if (!(await take(seed))) this.salt = randomUUID();
    else if (kept === seed) this.seedKey = seedKey;
  }

  /** A chunk of jobs. They end on a fixed grid, wherever a checkpoint makes the first one begin. */
  private jobsFrom(trial: string, first: number): JobData[] {
    const { range } = this.settings;
    const size = this.jobRuns.get(trial) as number;
    const jobs: JobData[] = [];
    for (let from = first; from < range.to && jobs.length < CHUNK; from = jobs[jobs.length - 1].to) {
      jobs.push({ trial, from, to: Math.min(range.to, from + size - ((from - range.from) % size)) });
    }
    return jobs;
  }

  /** Waits for a job's result. Undefined when `signal` aborts first. */
  private async collect(
    data: JobData,
    post: (jobs: readonly JobData[]) => Promise<void>,
    signal: AbortSignal,
  ): Promise<Batch | undefined> {
    const { connection, queue } = this;
    const { address } = connection;
    const { waitMs } = this.settings;
    const runs = `${data.from} to ${data.to - 1}`;
    const deserted = new AbortController();
    const stopWatching = watchForHang(
      () => (this.hasWorkers ? undefined : "nobody"),
      waitMs,
      () => deserted.abort(),
    );
    try {
      for (let attempts = 1; !signal.aborted; await delay(POLL_MS)) {
        const job = await connection.wait(queue.getJob(jobId(data)));
        if (job?.returnvalue) {
          const result = JOB_RESULT.safeParse(job.returnvalue).data;
          if (result !== undefined && "totals" in result && result.totals.runs === data.to - data.from) return result;
          this.failed = true;
          if (result !== undefined && "error" in result) throw errorFrom(result.error);
          throw new RunFailure(`The result of runs ${runs} is damaged in Redis. Run the test again.`);
        }
        if (deserted.signal.aborted) {
          const remedy = "The same command picks up what is finished, and --wait gives more time.";
          throw new RunFailure(
            `Gave up after ${waitMs / 1000} s with no worker at ${address}.${this.refusal} ${remedy}`,
          );
        }
        if (this.hasWorkers === false) {
          const command = `warren worker --queue ${address}${this.build.code === "" ? "" : " --load FILE"}`;
          this.sayOnce(`No worker is taking jobs from ${address}. Start one with: ${command}`);
        }
        if (job !== undefined && job.finishedOn === undefined) continue;
        // It was lost with its workers too often, or Redis has lost it.
        if (attempts++ === MAX_ATTEMPTS)
          throw new RunFailure(`Runs ${runs} kept failing: ${job?.failedReason ?? "Redis lost them"}`);
        await connection.wait(queue.remove(jobId(data)));
        await post(this.ahead);
      }
      return undefined;
    } finally {
      stopWatching();
    }
  }

  private review(workers: readonly Peer[]): void {
    this.hasWorkers = false;
    for (const worker of workers) {
      const why = mismatch(worker, this.build);
      if (why === undefined) this.hasWorkers = true;
      else {
        this.refusal = ` A worker was refused: ${why}.`;
        this.sayOnce(`A worker (${worker.name}) is refused: ${why}.`);
      }
    }
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) this.settings.note(text);
    this.said.add(text);
  }
}

function jobId({ trial, from, to }: JobData): string {
  return `${trial}-${from}-${to}`;
}
