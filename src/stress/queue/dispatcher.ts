import { setTimeout as delay } from "node:timers/promises";
import { Queue } from "bullmq";
import { RunFailure } from "../../core/errors.js";
import { watchForHang } from "../../engine/threads/watchdog.js";
import { hashOf } from "../identity.js";
import { errorFrom } from "../pool/task.js";
import type { Batch, BatchSource, Range, Trial } from "../trial.js";
import type { RedisConnection } from "./link.js";
import { attend, type Peer } from "./presence.js";
import {
  type Build,
  DELIVERY,
  encodeTrial,
  KEEP_SECONDS,
  mismatch,
  type Order,
  PREFIX,
  queueName,
  trialKey,
} from "./protocol.js";

/** A test is cut into about this many jobs, and each of its trials into at least the second number. */
const JOBS = 256;
const MIN_JOBS = 16;
const MAX_JOB_RUNS = 100_000;
const MAX_JOB_RUNS_WITH_ROWS = 20_000;
/** How many jobs may be in the queue, ahead of the one that is awaited. */
const WINDOW = 1024;
const MAX_ATTEMPTS = 3;
const POLL_MS = 25;

interface DispatcherSettings {
  readonly build: Build;
  /** The runs of each trial, and how many trials there are. Together they fix where jobs begin and end. */
  readonly range: Range;
  readonly trials: number;
  /** How long to go on with no worker. */
  readonly waitMs: number;
  note(text: string): void;
}

/** A trial as the queue knows it. Its id follows from its content, so a restarted test finds its own jobs. */
interface Posting {
  readonly id: string;
  readonly jobRuns: number;
}

/**
 * Has a queue's workers play the runs. Each job's result is read once, in order, however often the job was run.
 * Results stay in Redis until the test is over, for a restart to pick up.
 */
export class Dispatcher implements BatchSource {
  private readonly queue: Queue<Order>;
  private readonly postings: Posting[] = [];
  private readonly leave: () => Promise<void>;
  private readonly said = new Set<string>();
  /** Posted, and not yet read. */
  private ahead: Order[] = [];
  private staffed: boolean | undefined;
  private refusal = "";
  private failed = false;

  constructor(
    private readonly link: RedisConnection,
    private readonly settings: DispatcherSettings,
  ) {
    const { build } = settings;
    this.queue = new Queue(queueName(build), {
      connection: link.redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 10 } },
    });
    // The link reports a Redis that stays away.
    this.queue.on("error", () => {});
    this.leave = attend(link, "tests", build, (workers) => this.review(workers));
  }

  async *play(trial: Trial, { from, to }: Range, signal: AbortSignal): AsyncIterable<Batch> {
    const { range, trials, build } = this.settings;
    const text = encodeTrial(trial);
    const even = Math.ceil((range.to - range.from) / Math.max(MIN_JOBS, JOBS / trials));
    const posting = {
      id: hashOf([text, build]),
      jobRuns: Math.max(1, Math.min(even, trial.rows ? MAX_JOB_RUNS_WITH_ROWS : MAX_JOB_RUNS)),
    };
    this.postings.push(posting);
    const post = (orders: readonly Order[]): Promise<void> => this.post(posting, text, orders);
    for (let next = from; !signal.aborted && (next < to || this.ahead.length > 0); this.ahead.shift()) {
      if (next < to && this.ahead.length <= WINDOW / 2) {
        const orders = this.ordersFrom(posting, next);
        this.ahead.push(...orders);
        next = orders[orders.length - 1].to;
        await post(orders);
      }
      const batch = await this.collect(this.ahead[0], post, signal);
      if (batch === undefined) return;
      yield batch;
    }
  }

  /** Takes the test out of Redis. If it has not `ended`, what is finished stays there for a restart. */
  async close(ended: boolean): Promise<void> {
    const { link, queue, settings } = this;
    const remove = (order: Order): Promise<unknown> => queue.remove(jobId(order));
    const withdraw = async (order: Order): Promise<unknown> =>
      (await queue.getJobState(jobId(order))) === "completed" || remove(order);
    const leaving = this.leave();
    if (!ended && !this.failed) await link.bounded(Promise.all([leaving, ...this.ahead.map(withdraw)]));
    else await link.bounded(leaving);
    for (const posting of this.postings) {
      for (let next = settings.range.from; (ended || this.failed) && next < settings.range.to; ) {
        const orders = this.ordersFrom(posting, next);
        await link.bounded(Promise.all(orders.map(remove)));
        next = orders[orders.length - 1].to;
      }
      await link.bounded(link.redis.del(trialKey(posting.id)));
    }
    await link.bounded(queue.close());
  }

  /** Half a window of jobs. They end on a fixed grid, wherever a checkpoint makes the first one begin. */
  private ordersFrom({ id, jobRuns }: Posting, first: number): Order[] {
    const { range } = this.settings;
    const orders: Order[] = [];
    for (let from = first; from < range.to && orders.length < WINDOW / 2; ) {
      const to = Math.min(range.to, from + jobRuns - ((from - range.from) % jobRuns));
      orders.push({ trial: id, from, to });
      from = to;
    }
    return orders;
  }

  /** Posting a job that is there already changes nothing. */
  private async post({ id }: Posting, text: string, orders: readonly Order[]): Promise<void> {
    const { link, queue } = this;
    const keep = { age: KEEP_SECONDS };
    const jobs = orders.map((data) => ({
      name: "runs",
      data,
      opts: { jobId: jobId(data), removeOnComplete: keep, removeOnFail: keep },
    }));
    await link.bounded(link.redis.set(trialKey(id), text, "EX", KEEP_SECONDS));
    await link.bounded(queue.addBulk(jobs));
  }

  /** Waits for a job's result. Undefined when `signal` aborts first. */
  private async collect(
    order: Order,
    post: (orders: readonly Order[]) => Promise<void>,
    signal: AbortSignal,
  ): Promise<Batch | undefined> {
    const { link, queue, settings } = this;
    let deserted = false;
    const stopWatching = watchForHang(
      () => (this.staffed ? undefined : "nobody"),
      settings.waitMs,
      () => {
        deserted = true;
      },
    );
    try {
      for (let attempts = 1; !signal.aborted; await delay(POLL_MS)) {
        const job = await link.bounded(queue.getJob(jobId(order)));
        if (job?.returnvalue) return this.accept(order, job.returnvalue);
        if (deserted) throw this.desertion();
        if (this.staffed === false) this.sayOnce(`No worker is taking jobs from ${link.address}. ${this.advice()}`);
        if (job !== undefined && job.finishedOn === undefined) continue;
        // It was lost with its workers too often, or Redis has lost it, or an equal test has ended and cleared it away.
        if (attempts++ === MAX_ATTEMPTS) {
          throw new RunFailure(
            `Runs ${order.from} to ${order.to - 1} kept failing: ${job?.failedReason ?? "Redis lost them"}`,
          );
        }
        await link.bounded(queue.remove(jobId(order)));
        await post(this.ahead);
      }
      return undefined;
    } finally {
      stopWatching();
    }
  }

  private accept({ from, to }: Order, result: unknown): Batch {
    const delivery = DELIVERY.safeParse(result).data;
    if (delivery !== undefined && "totals" in delivery && delivery.totals.runs === to - from) return delivery;
    this.failed = true;
    if (delivery !== undefined && "error" in delivery) throw errorFrom(delivery.error);
    throw new RunFailure(`The result of runs ${from} to ${to - 1} is damaged in Redis. Run the test again.`);
  }

  private review(workers: readonly Peer[]): void {
    this.staffed = false;
    for (const worker of workers) {
      const why = mismatch(worker, this.settings.build);
      if (why === undefined) this.staffed = true;
      else {
        this.refusal = ` A worker was refused: ${why}.`;
        this.sayOnce(`A worker (${worker.name}) is refused: ${why}.`);
      }
    }
  }

  private advice(): string {
    const load = this.settings.build.code === "" ? "" : " --load FILE";
    return `Start one with: warren worker --queue ${this.link.address}${load}`;
  }

  private desertion(): RunFailure {
    const waited = `Gave up after ${this.settings.waitMs / 1000} s with no worker at ${this.link.address}.`;
    return new RunFailure(
      `${waited}${this.refusal} The same command picks up what is finished, and --wait gives more time.`,
    );
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) this.settings.note(text);
    this.said.add(text);
  }
}

function jobId({ trial, from, to }: Order): string {
  return `${trial}-${from}-${to}`;
}
