import type { Cast } from "../../core/game.js";
import type { EngineName } from "../behaviours/compile.js";
import type { Locking } from "../disciplines/own-moves.js";
import type { GameAddress, Threads } from "../host.js";
import type { CreatureWorker } from "./creature-worker.js";
import { ReadWriteLock } from "./lock.js";
import type { LockSpan } from "./lock-trace.js";
import { Worker } from "./worker.js";

/** Above this many creatures, live actors cost too much time and memory to be the default. */
export const MAX_DEFAULT_ACTORS = 1000;

/** A fault to inject into one worker's round. */
export interface InjectedFault {
  /** The worker dawdles while it holds the read lock. */
  readonly stallMs?: number;
  /** Its answer is held back, so that others overtake it. */
  readonly lateMs?: number;
  /** It is terminated during the round. */
  readonly kill?: boolean;
}

export interface ThreadOptions {
  readonly address: GameAddress;
  readonly engine: EngineName;
  readonly workers?: number;
  /** How long a behaviour may take over one decision. */
  readonly patienceMs?: number;
  /** Set to have each creature's own thread apply its move. */
  readonly locking?: Locking;
  /** Set to gather `spans`, which are timed from this moment. */
  readonly traceOriginMs?: number;
  /** Asked for each worker that has a round to play. */
  readonly disturb?: (worker: number, tick: number) => InjectedFault | undefined;
}

/** A coordinator's creature workers, and the lock that they share. It outlives any one run. */
export class WorkerGroup {
  readonly size: number;
  readonly lock: ReadWriteLock;
  readonly spans: LockSpan[] | undefined;
  private readonly workers: (Worker<CreatureWorker> | undefined)[] = [];

  constructor(
    private readonly threads: Threads,
    cast: Cast,
    readonly options: ThreadOptions,
  ) {
    const byDefault = cast.ownThreads ? cast.size : cast.size > MAX_DEFAULT_ACTORS ? threads.cores : 2;
    const oneEach = cast.byArrival || options.locking !== undefined;
    this.size = oneEach ? cast.size : Math.max(1, Math.min(cast.size, options.workers ?? byDefault));
    this.lock = ReadWriteLock.forReaders(this.size + 1);
    this.spans = options.traceOriginMs === undefined ? undefined : [];
  }

  /** Whether it can do another group's work. The next level of a chain may be of another game or size. */
  isLike({ size, options }: WorkerGroup): boolean {
    const { address, engine } = this.options;
    return size === this.size && options.engine === engine && options.address.game === address.game;
  }

  /** The worker in a place, which is spawned if there is none. */
  at(index: number): Worker<CreatureWorker> {
    this.workers[index] ??= new Worker(this.threads, "creatures");
    return this.workers[index];
  }

  /** Makes way for a replacement. */
  async reap(index: number): Promise<void> {
    await this.workers[index]?.stop();
    this.workers[index] = undefined;
    // A terminated thread leaves its lock held.
    this.lock.releaseRead(index + 1);
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker?.stop()));
  }
}
