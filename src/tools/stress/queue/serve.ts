import { once } from "node:events";
import { type Job, WaitingError, Worker } from "bullmq";
import { messageOf } from "../../../core/errors.js";
import type { EngineName } from "../../../engine/behaviours/compile.js";
import { withStoredTotals } from "../files/stored-totals.js";
import { errorData } from "../pool/task.js";
import { Accumulator } from "../summary/totals.js";
import type { BatchSource, Trial } from "../trial.js";
import type { RedisConnection } from "./connection.js";
import { heartbeat } from "./presence.js";
import { type Build, decodeTrial, JOB_DATA, type JobData, mismatch, queueName, trialKey } from "./protocol.js";

/** A job whose worker has not been heard of for this long goes to another. */
const LOCK_MS = 4000;
const STALL_CHECK_MS = 1000;
const MAX_STALLS = 3;
/** With two in hand, the threads have work while the next job is fetched. */
const JOBS_IN_HAND = 2;

interface ServeSettings {
  readonly build: Build;
  /** In place of the engine that each test asks for. */
  readonly engine?: EngineName;
  /** Stops the worker, which hands back the jobs that it has not finished. */
  readonly signal: AbortSignal;
  note(text: string): void;
}

/** Plays a queue's jobs until it is stopped, or Redis is lost. */
export async function serve(connection: RedisConnection, source: BatchSource, settings: ServeSettings): Promise<void> {
  const { build, note } = settings;
  const signal = AbortSignal.any([settings.signal, connection.signal]);
  let current: { readonly id: string; readonly trial: Trial } | undefined;

  async function trialOf(id: string): Promise<Trial> {
    if (current?.id === id) return current.trial;
    const text = await connection.wait(connection.redis.get(trialKey(id)));
    if (text === null) throw new Error("their scenario is no longer in Redis.");
    // The other job in hand may have fetched it meanwhile, and the pool knows a trial by its identity.
    if (current?.id !== id) {
      const trial = decodeTrial(text);
      current = { id, trial: { ...trial, engine: settings.engine ?? trial.engine } };
      note(`Playing ${current.trial.scenario.name} from seed ${current.trial.seed}.`);
    }
    return current.trial;
  }

  /** Its result is read by `JOB_RESULT`. */
  async function playJob(job: Job<JobData>, token?: string): Promise<object> {
    const { trial: id, from, to } = JOB_DATA.parse(job.data);
    const trial = await trialOf(id);
    const sum = new Accumulator();
    let rows = "";
    try {
      for await (const batch of source.play(trial, { from, to }, signal)) {
        sum.add(batch.totals);
        rows += batch.rows;
      }
    } catch (error) {
      // Another worker would fail alike, so this is the job's result, and ends the test.
      note(messageOf(error));
      return { error: errorData(error) };
    }
    if (sum.runs < to - from) {
      await connection.wait(job.moveToWait(token));
      throw new WaitingError();
    }
    return withStoredTotals({ totals: sum.totals(), rows });
  }

  const worker = new Worker(queueName(build), playJob, {
    ...connection.forBullMq,
    concurrency: JOBS_IN_HAND,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MAX_STALLS,
  });
  worker.on("error", connection.onError);
  let refusedBy: string[] = [];
  const leave = heartbeat(connection, "workers", build, (tests) => {
    const refusals = tests.flatMap((test) => {
      const why = mismatch(test, build);
      return why === undefined ? [] : [`A test (${test.name}) refuses this worker: ${why}.`];
    });
    for (const refusal of refusals) if (!refusedBy.includes(refusal)) note(refusal);
    refusedBy = refusals;
  });
  if (!signal.aborted) await once(signal, "abort");
  await connection.wait(Promise.all([leave(), worker.close(connection.signal.aborted)]));
}
