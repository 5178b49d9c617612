import type { Remote } from "comlink";
import { STAY } from "../../core/behaviour.js";
import type { Message } from "../../core/messages.js";
import { compileBehaviour } from "../behaviours/compile.js";
import type { BehaviourColumns } from "../behaviours/runner.js";
import { ActorsLost } from "../failures.js";
import type { IntentSource } from "../intent-source.js";
import type { Run } from "../run.js";
import { sharedWords } from "../state/column-store.js";
import { Barrier } from "./barrier.js";
import type { CreatureWorker } from "./creature-worker.js";
import type { ReadWriteLock } from "./lock.js";
import { traceClock, workerLane } from "./lock-trace.js";
import { copyShare, MAIL, type Share, sharesOf } from "./mailbox.js";
import type { WorkerGroup } from "./worker-group.js";

/** One worker may die this often over one tick before the run is given up. */
const MAX_DEATHS = 4;
/** The coordinator blocks for this long. After that it waits in its event loop, where it can see a worker die. */
const BLOCKING_MS = 10;
const NO_ERROR = Symbol("no error");

/** A share, and where its worker stands. */
interface Post {
  readonly share: Share;
  attached?: Promise<unknown>;
  isReady?: boolean;
  /** The worker's latest call. It resolves with that call's error, or with `NO_ERROR`. */
  working?: Promise<unknown>;
  /** What its creatures sent in the last round of that call. */
  sent?: readonly Message[];
  isDoomed?: boolean;
  deaths?: { readonly when: string; count: number };
}

function hasMessages({ share }: Post): boolean {
  return share.mailbox[MAIL.hasMessages] === 1;
}

/**
 * The coordinator's part in a round. It releases the creature workers, which decide under the read lock, and waits for
 * them all. Then it takes the write lock, under which the run's rules resolve what they decided. A worker that dies is
 * replaced, and its round is redone.
 */
export class Coordinator implements IntentSource {
  private readonly lock: ReadWriteLock;
  private readonly posts: readonly Post[];
  private readonly proposal: BehaviourColumns;
  private readonly verdicts: Int32Array;
  private readonly barrier: Barrier;
  private readonly tickets = sharedWords(1);
  private readonly clock: () => number;
  private asked: Post[] = [];
  private epoch = 0;

  constructor(
    protected readonly run: Run,
    readonly workers: WorkerGroup,
  ) {
    this.lock = workers.lock;
    this.posts = sharesOf(workers.size, run.cast.size).map((share) => ({ share }));
    this.proposal = { modes: sharedWords(run.modes.length), memory: sharedWords(run.memory.length) };
    this.verdicts = sharedWords(run.game.vet === undefined ? 0 : run.cast.size);
    this.barrier = Barrier.forWorkers(workers.size);
    this.clock = traceClock(workers.options.traceOriginMs);
  }

  get stateless(): boolean {
    const { game, scenario, roster } = this.run;
    return roster.names.every((name) => compileBehaviour(game, name, scenario.options).chart.table !== undefined);
  }

  get usedDice(): boolean {
    return this.posts.some(({ share }) => share.mailbox[MAIL.usedDice] === 1);
  }

  reset(): void {
    this.epoch++;
  }

  async warmUp(): Promise<void> {
    await Promise.allSettled(this.posts.map((post) => this.attach(post)));
  }

  decide(): Promise<void> | void {
    this.tickets[0] = 0;
    this.asked = this.posts.filter((post) => this.brief(post));
    if (!this.asked.every((post) => post.isReady && !post.isDoomed)) return this.askSlowly(this.asked);
    this.release(this.asked);
    // There may be any number of messages, so they do not fit a mailbox. They come as the answer to the worker's call.
    if (!this.barrier.waitForAll(BLOCKING_MS) || this.asked.some(hasMessages)) return this.awaitAnswers();
    this.takeAnswers();
  }

  exclusively<Result>(change: () => Result): Result {
    const { lock } = this;
    const { spans } = this.workers;
    const askedMs = this.clock();
    lock.acquireWrite();
    const heldMs = this.clock();
    try {
      return change();
    } finally {
      const tick = this.run.number;
      spans?.push({ thread: "coordinator", access: "write", tick, askedMs, heldMs, releasedMs: this.clock() });
      lock.releaseWrite();
    }
  }

  /** Makes the modes, memory and messages that came with the round's intents part of the world. */
  commit(): void {
    const { run, proposal } = this;
    for (const { share } of this.asked) {
      copyShare(run, share, proposal.modes, run.modes);
      if (share.mailbox[MAIL.usedMemory] === 1) copyShare(run, share, proposal.memory, run.memory);
    }
    if (this.asked.some(hasMessages))
      run.messenger.sendAll(this.asked.filter(hasMessages).flatMap(({ sent = [] }) => sent));
    if (run.game.vet !== undefined) this.finishVetting();
  }

  /** Calls each worker that had a part in this round. */
  protected callEach<Result>(invoke: (service: Remote<CreatureWorker>) => Promise<Result>): Promise<Result[]> {
    this.barrier.dismiss();
    return Promise.all(this.asked.map(({ share }) => this.workers.at(share.index).call(invoke)));
  }

  /** The workers have vetted what they decided. That leaves the shares that were not asked, and the steered. */
  private finishVetting(): void {
    const { run, verdicts } = this;
    const vet = (from: number, to: number): void => run.game.vet?.(run.world, run.intents, verdicts, from, to);
    for (const post of this.posts) if (!this.asked.includes(post)) vet(post.share.from, post.share.to);
    for (const [creature] of run.commands) vet(creature, creature + 1);
    run.vetted = verdicts;
  }

  /** Writes the round into a worker's mailbox. False if none of its creatures has anything to decide. */
  private brief(post: Post): boolean {
    const { game, world, steered, intents, seed, number, round } = this.run;
    const { index, from, to, mailbox } = post.share;
    let first = from;
    while (first < to && (steered[first] === 1 || !game.isAsked(world, first))) intents[first++] = STAY;
    mailbox[MAIL.ticket] = -1;
    if (first === to) return false;
    const fault = this.workers.options.disturb?.(index, number);
    post.isDoomed = fault?.kill;
    mailbox[MAIL.seed] = seed;
    mailbox[MAIL.epoch] = this.epoch;
    mailbox[MAIL.tick] = number;
    mailbox[MAIL.round] = round;
    mailbox[MAIL.stallMs] = fault?.stallMs ?? 0;
    mailbox[MAIL.lateMs] = fault?.lateMs ?? 0;
    return true;
  }

  private release(posts: readonly Post[]): void {
    this.barrier.expect(posts.length);
    for (const post of posts) {
      if (this.barrier.release(post.share.index)) continue;
      const call = this.workers.at(post.share.index).call((service) => service.work());
      const keep = (sent: readonly Message[]): symbol => {
        post.sent = sent;
        return NO_ERROR;
      };
      post.working = call.then(keep, (error: unknown) => error);
    }
  }

  /** For a round in which a worker must first be set up, or is to be killed. */
  private async askSlowly(posts: readonly Post[]): Promise<void> {
    await this.warmUp();
    const ready = posts.filter(({ isReady }) => isReady);
    for (const post of posts) if (!post.isReady) post.working = post.attached?.catch((error: unknown) => error);
    this.release(ready);
    for (const { share, isDoomed } of ready) {
      if (!isDoomed) continue;
      this.barrier.waitForAll(share.mailbox[MAIL.stallMs] / 2);
      void this.workers.at(share.index).kill();
    }
    return this.awaitAnswers();
  }

  private async awaitAnswers(): Promise<void> {
    this.barrier.dismiss();
    // All must have stopped writing before anything is redone, and the error shown must not depend on timing.
    const errors = await Promise.all(this.asked.map(({ working }) => working));
    const lost: Post[] = [];
    for (const [i, post] of this.asked.entries()) {
      if (errors[i] === NO_ERROR && !post.isDoomed) continue;
      await this.replace(post, errors[i]);
      lost.push(post);
    }
    if (lost.length === 0) return this.takeAnswers();
    if (!this.stateless) throw new ActorsLost();
    return this.askSlowly(lost);
  }

  /** Throws the error instead, unless it was a death that a new thread may get past. */
  private async replace(post: Post, error: unknown): Promise<void> {
    const worker = this.workers.at(post.share.index);
    if (!post.isDoomed) {
      if (worker.death === undefined) throw error;
      const when = `${this.run.seed} ${this.run.number}`;
      if (post.deaths?.when !== when) post.deaths = { when, count: 0 };
      if (++post.deaths.count >= MAX_DEATHS) throw worker.blame("kept ending its thread", worker.death);
    }
    await this.workers.reap(post.share.index);
    this.barrier.forget(post.share.index);
    Object.assign(post, { attached: undefined, isReady: false, isDoomed: false });
  }

  private takeAnswers(): void {
    const { arrival, number: tick } = this.run;
    const { spans } = this.workers;
    const ticket = (creature: number): number => this.posts[creature].share.mailbox[MAIL.ticket];
    if (arrival.length > 0) arrival.set([...arrival.keys()].sort((one, other) => ticket(one) - ticket(other)));
    if (spans === undefined) return;
    for (const { share } of this.asked) {
      const [askedMs, heldMs, releasedMs] = share.mailbox.slice(MAIL.askedMs);
      spans.push({ thread: workerLane(share.index), access: "read", tick, askedMs, heldMs, releasedMs });
    }
  }

  private attach(post: Post): Promise<unknown> {
    if (post.attached !== undefined) return post.attached;
    const { run, workers, proposal, verdicts, tickets } = this;
    const { address, engine, patienceMs, traceOriginMs } = workers.options;
    const assignment = {
      ...post.share,
      address,
      engine,
      proposal,
      verdicts,
      tickets,
      scenario: run.scenario,
      columns: run.columns.byName,
      lock: workers.lock.words,
      barrier: this.barrier.words,
      traceOriginMs,
    };
    const worker = workers.at(post.share.index).assign(run, patienceMs);
    post.attached = worker
      .call((service) => service.attach(assignment))
      .then(() => Object.assign(post, { isReady: true }));
    return post.attached;
  }
}
