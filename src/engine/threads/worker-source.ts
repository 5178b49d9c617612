import type { Remote } from "comlink";
import { STAY } from "../../core/behaviour.js";
import { isStateless } from "../behaviours/compile.js";
import type { BehaviourColumns } from "../behaviours/runner.js";
import { ActorsLost } from "../failures.js";
import type { IntentSource } from "../intent-source.js";
import type { Run } from "../run.js";
import { sharedWords } from "../state/column-store.js";
import { Barrier } from "./barrier.js";
import type { CreatureService } from "./creature-service.js";
import { traceClock, workerLane } from "./lock-trace.js";
import { copyShare, MAIL, type Share, sharesOf } from "./mailbox.js";
import type { WorkerGroup } from "./worker-group.js";

/** One worker may die this often over one tick before the run is given up. */
const MAX_DEATHS = 4;
/** The coordinator blocks for this long. After that it waits in its event loop, where it can see a worker die. */
const BLOCKING_MS = 10;
const NO_ERROR = Symbol("no error");

/** A share, and where its worker stands. */
interface Seat {
  readonly share: Share;
  attached?: Promise<unknown>;
  isReady?: boolean;
  /** The worker's latest call. It resolves with that call's error, or with `NO_ERROR`. */
  working?: Promise<unknown>;
  isDoomed?: boolean;
  deaths?: { readonly when: string; count: number };
}

/** Intents from behaviours on creature workers. A worker that dies is replaced, and its round is redone. */
export class WorkerSource implements IntentSource {
  private readonly seats: readonly Seat[];
  private readonly proposal: BehaviourColumns;
  private readonly barrier: Barrier;
  private readonly tickets = sharedWords(1);
  private readonly clock: () => number;
  private asked: Seat[] = [];
  private epoch = 0;

  constructor(
    protected readonly run: Run,
    protected readonly group: WorkerGroup,
  ) {
    this.seats = sharesOf(group.size, run.cast.size).map((share) => ({ share }));
    this.proposal = { modes: sharedWords(run.modes.length), memory: sharedWords(run.memory.length) };
    this.barrier = Barrier.forWorkers(group.size);
    this.clock = traceClock(group.options.traceOriginMs);
  }

  get stateless(): boolean {
    return isStateless(this.run.game, this.run.cast);
  }

  get usedDice(): boolean {
    return this.seats.some(({ share }) => share.mailbox[MAIL.usedDice] === 1);
  }

  reset(): void {
    this.epoch++;
  }

  /** Starts the threads now, and not when the first round needs them. A failure shows in that round. */
  async warmUp(): Promise<void> {
    await Promise.allSettled(this.seats.map((seat) => this.attach(seat)));
  }

  decide(): Promise<void> | void {
    this.tickets[0] = 0;
    this.asked = this.seats.filter((seat) => this.post(seat));
    if (!this.asked.every((seat) => seat.isReady && !seat.isDoomed)) return this.askSlowly(this.asked);
    this.release(this.asked);
    if (!this.barrier.waitForAll(BLOCKING_MS)) return this.awaitAnswers();
    this.takeAnswers();
  }

  exclusively<Result>(change: () => Result): Result {
    const { lock, spans } = this.group;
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

  /** Makes the modes and memory that came with the round's intents part of the world. */
  commit(): void {
    const { run, proposal } = this;
    for (const { share } of this.asked) {
      copyShare(run, share, proposal.modes, run.modes);
      if (share.mailbox[MAIL.usedMemory] === 1) copyShare(run, share, proposal.memory, run.memory);
    }
  }

  /** Calls each worker that had a part in this round. */
  protected callEach<Result>(invoke: (service: Remote<CreatureService>) => Promise<Result>): Promise<Result[]> {
    this.barrier.dismiss();
    return Promise.all(this.asked.map(({ share }) => this.group.at(share.index).call(invoke)));
  }

  /** Writes the round into a worker's mailbox. False if none of its creatures has anything to decide. */
  private post(seat: Seat): boolean {
    const { game, world, steered, intents, seed, number, round } = this.run;
    const { index, from, to, mailbox } = seat.share;
    let first = from;
    while (first < to && (steered[first] === 1 || !game.isAsked(world, first))) intents[first++] = STAY;
    mailbox[MAIL.ticket] = -1;
    if (first === to) return false;
    const fault = this.group.options.disturb?.(index, number);
    seat.isDoomed = fault?.kill;
    mailbox[MAIL.seed] = seed;
    mailbox[MAIL.epoch] = this.epoch;
    mailbox[MAIL.tick] = number;
    mailbox[MAIL.round] = round;
    mailbox[MAIL.stallMs] = fault?.stallMs ?? 0;
    mailbox[MAIL.lateMs] = fault?.lateMs ?? 0;
    return true;
  }

  private release(seats: readonly Seat[]): void {
    this.barrier.expect(seats.length);
    for (const seat of seats) {
      if (this.barrier.release(seat.share.index)) continue;
      const call = this.group.at(seat.share.index).call((service) => service.work());
      seat.working = call.then(() => NO_ERROR).catch((error: unknown) => error);
    }
  }

  /** For a round in which a worker must first be set up, or is to be killed. */
  private async askSlowly(seats: readonly Seat[]): Promise<void> {
    await this.warmUp();
    const ready = seats.filter(({ isReady }) => isReady);
    for (const seat of seats) if (!seat.isReady) seat.working = seat.attached?.catch((error: unknown) => error);
    this.release(ready);
    for (const { share, isDoomed } of ready) {
      if (!isDoomed) continue;
      this.barrier.waitForAll(share.mailbox[MAIL.stallMs] / 2);
      void this.group.at(share.index).kill();
    }
    return this.awaitAnswers();
  }

  private async awaitAnswers(): Promise<void> {
    this.barrier.dismiss();
    // All must have stopped writing before anything is redone, and the error shown must not depend on timing.
    const errors = await Promise.all(this.asked.map(({ working }) => working));
    const lost: Seat[] = [];
    for (const [i, seat] of this.asked.entries()) {
      if (errors[i] === NO_ERROR && !seat.isDoomed) continue;
      await this.replace(seat, errors[i]);
      lost.push(seat);
    }
    if (lost.length === 0) return this.takeAnswers();
    if (!this.stateless) throw new ActorsLost();
    return this.askSlowly(lost);
  }

  /** Throws the error instead, unless it was a death that a new thread may get past. */
  private async replace(seat: Seat, error: unknown): Promise<void> {
    const worker = this.group.at(seat.share.index);
    if (!seat.isDoomed) {
      if (worker.death === undefined) throw error;
      const when = `${this.run.seed} ${this.run.number}`;
      if (seat.deaths?.when !== when) seat.deaths = { when, count: 0 };
      if (++seat.deaths.count >= MAX_DEATHS) throw worker.blame("kept ending its thread", worker.death);
    }
    await this.group.reap(seat.share.index);
    this.barrier.forget(seat.share.index);
    Object.assign(seat, { attached: undefined, isReady: false, isDoomed: false });
  }

  private takeAnswers(): void {
    const { arrival, number: tick } = this.run;
    const { spans } = this.group;
    const ticket = (creature: number): number => this.seats[creature].share.mailbox[MAIL.ticket];
    if (arrival.length > 0) arrival.set([...arrival.keys()].sort((one, other) => ticket(one) - ticket(other)));
    if (spans === undefined) return;
    for (const { share } of this.asked) {
      const [askedMs, heldMs, releasedMs] = share.mailbox.slice(MAIL.askedMs);
      spans.push({ thread: workerLane(share.index), access: "read", tick, askedMs, heldMs, releasedMs });
    }
  }

  private attach(seat: Seat): Promise<unknown> {
    if (seat.attached !== undefined) return seat.attached;
    const { run, group, proposal, tickets } = this;
    const { address, engine, patienceMs, traceOriginMs } = group.options;
    const assignment = {
      ...{ ...seat.share, address, engine, proposal, tickets, scenario: run.scenario, columns: run.columns.byName },
      ...{ lock: group.lock.words, barrier: this.barrier.words, traceOriginMs },
    };
    const worker = group.at(seat.share.index).assign(run, patienceMs);
    seat.attached = worker
      .call((service) => service.attach(assignment))
      .then(() => Object.assign(seat, { isReady: true }));
    return seat.attached;
  }
}
