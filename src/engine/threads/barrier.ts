import { sharedWords } from "../state/column-store.js";

const PENDING = 0;
const DISMISSED = 1;
/** Each worker's word has a cache line to itself. */
const STRIDE = 16;
/** What a worker's word says: it is in its event loop, it waits here, or it has a round to play. */
const [AWAY, READY, ASKED] = [0, 1, 2];
/** How long a worker waits here for the next round, before it goes back to its event loop. */
const LINGER_MS = 5;
/** The coordinator looks this often before it sleeps, since a small world's round is over sooner than a thread wakes. */
const SPINS = 4000;

/**
 * The beat of a run, in shared memory: the coordinator releases workers, and waits until all have arrived. Nobody blocks
 * for long. A slow round, or a pause between rounds, falls back on messages, so an idle run costs nothing and a dead
 * worker is noticed.
 */
export class Barrier {
  /** `words` is all of the barrier. Send it to another thread, and make a barrier from it there. */
  constructor(readonly words: Int32Array) {}

  static forWorkers(count: number): Barrier {
    return new Barrier(sharedWords((count + 1) * STRIDE));
  }

  /** Begins a round in which this many workers will be released. */
  expect(count: number): void {
    Atomics.store(this.words, DISMISSED, 0);
    Atomics.store(this.words, PENDING, count);
  }

  /** False if the worker is away, and must be sent a message. */
  release(worker: number): boolean {
    const before = Atomics.exchange(this.words, wordOf(worker), ASKED);
    if (before === READY) Atomics.notify(this.words, wordOf(worker));
    return before === READY;
  }

  /** False if they did not all arrive in time. */
  waitForAll(timeoutMs: number): boolean {
    for (let spins = 0; spins < SPINS && Atomics.load(this.words, PENDING) > 0; spins++);
    for (let pending = Atomics.load(this.words, PENDING); pending > 0; pending = Atomics.load(this.words, PENDING)) {
      if (Atomics.wait(this.words, PENDING, pending, timeoutMs) === "timed-out") return false;
    }
    return true;
  }

  /** Sends each worker back to its event loop, as soon as it has arrived. */
  dismiss(): void {
    Atomics.store(this.words, DISMISSED, 1);
    for (let word = STRIDE; word < this.words.length; word += STRIDE) Atomics.notify(this.words, word);
  }

  /** For a worker that has died, perhaps while it waited here. */
  forget(worker: number): void {
    Atomics.store(this.words, wordOf(worker), AWAY);
  }

  /** The worker's side: says that its round is done, and waits for the next. False if it is to go away. */
  arrive(worker: number): boolean {
    const word = wordOf(worker);
    Atomics.store(this.words, word, READY);
    if (Atomics.sub(this.words, PENDING, 1) === 1) Atomics.notify(this.words, PENDING);
    if (Atomics.load(this.words, DISMISSED) === 0) Atomics.wait(this.words, word, READY, LINGER_MS);
    return Atomics.compareExchange(this.words, word, READY, AWAY) === ASKED;
  }
}

function wordOf(worker: number): number {
  return (worker + 1) * STRIDE;
}
