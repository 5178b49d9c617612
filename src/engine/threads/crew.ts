import { setTimeout as delay } from "node:timers/promises";
import { NEXT_TICK } from "../../core/game.js";
import type { LockSpan } from "../live/stage.js";
import { type EngineName, isStateless } from "../minds/brains.js";
import { ActorsLost, type Deciders } from "../minds/deciders.js";
import { BEACON_CREATURE, BEACON_WORDS, type MindColumns, NOBODY } from "../minds/minds.js";
import { sharedWords } from "../state/column-store.js";
import { creatureLabel, type Simulation } from "../state/simulation.js";
import type { Answer, CreatureService } from "./creature-service.js";
import type { GameAddress } from "./entry.js";
import { ReadWriteLock } from "./lock.js";
import { LockTimer } from "./lock-trace.js";
import { Thread, ThreadLost } from "./thread.js";
import { DEFAULT_PATIENCE_MS, watchForHang } from "./watchdog.js";

/** One worker may die this often over one tick before the run is given up. */
const MAX_DEATHS = 4;
/** Starting a thread shows no progress, and takes long on a busy machine. */
const START_PATIENCE_MS = 120_000;

/** A fault to inject into one worker's round. */
export interface Fault {
  /** The worker dawdles while it holds the read lock. */
  readonly stallMs?: number;
  /** Its answer is held back, so that others overtake it. */
  readonly lateMs?: number;
  /** It is terminated during the round. */
  readonly kill?: boolean;
}

export interface CrewOptions {
  readonly address: GameAddress;
  readonly workers: number;
  readonly engine: EngineName;
  /** How long a behaviour may take over one decision. */
  readonly patienceMs?: number;
  /** Set for `--no-lock`: the longest wait between a thread's check and its write. */
  readonly unlockedJitterMs?: number;
  /** Set to gather `spans`, which are timed from this moment. */
  readonly traceOriginMs?: number;
  /** Asked for each worker in each round. */
  readonly disturb?: (worker: number, tick: number) => Fault | undefined;
}

interface Hand {
  readonly thread: Thread<CreatureService>;
  readonly beacon: Int32Array;
  /** The world that it has been given. */
  attached?: Simulation;
  ready?: Promise<void>;
}

/** The first creature of a worker's share. Shares are contiguous, and differ in size by one at most. */
function shareStart(worker: number, workers: number, creatures: number): number {
  return Math.ceil((worker * creatures) / workers);
}

export function workerOf(creature: number, workers: number, creatures: number): number {
  return Math.floor((creature * workers) / creatures);
}

/** The coordinator's creature workers: it asks them each round, replaces those that die, and names those that hang. */
export class Crew implements Deciders {
  readonly lock: ReadWriteLock;
  /** Turns with the lock, when they are traced. Whoever reads them empties the list. */
  readonly spans: LockSpan[] = [];
  private simulation!: Simulation;
  private proposal!: MindColumns;
  private readonly hands: (Hand | undefined)[];
  private readonly tickets: Int32Array;
  private readonly timer: LockTimer | undefined;
  private readonly deaths: { tick: number; count: number }[] = [];
  private answers: (Answer | undefined)[] = [];
  private statelessCache: boolean | undefined;
  private epoch = 0;
  private closed = false;

  constructor(private readonly options: CrewOptions) {
    const { workers, traceOriginMs } = options;
    this.lock = ReadWriteLock.forReaders(workers + 1);
    this.hands = Array.from({ length: workers }, () => undefined);
    this.tickets = sharedWords(workers + 1);
    this.timer = traceOriginMs === undefined ? undefined : new LockTimer("coordinator", "write", traceOriginMs);
  }

  get stateless(): boolean {
    this.statelessCache ??= isStateless(this.simulation.game, this.simulation.cast);
    return this.statelessCache;
  }

  begin(simulation: Simulation): void {
    this.epoch++;
    this.deaths.length = 0;
    if (simulation === this.simulation) return;
    this.simulation = simulation;
    this.statelessCache = undefined;
    this.proposal = { modes: sharedWords(simulation.modes.length), memory: sharedWords(simulation.memory.length) };
  }

  forget(): void {
    this.epoch++;
  }

  /** Starts the threads now, and not when the first round needs them. A failure shows in that round. */
  async warmUp(): Promise<void> {
    await Promise.allSettled(this.hands.map((_, index) => this.hand(index).ready));
  }

  async decide(human: number): Promise<void> {
    // All must have stopped writing before anything is redone, and the error shown must not depend on timing.
    const results = await Promise.allSettled(this.hands.map((_, index) => this.ask(index, human)));
    this.answers = results.map((result) => {
      if (result.status === "rejected") throw result.reason;
      if (result.value?.span !== undefined) this.spans.push(result.value.span);
      return result.value;
    });
  }

  commit(human: number): void {
    const { modes, memory, arrival } = this.simulation;
    modes.set(this.proposal.modes);
    memory.set(this.proposal.memory);
    if (arrival.length === 0) return;
    const turn = (creature: number): number => (creature === human ? -1 : this.tickets[creature + 1]);
    arrival.set(Array.from(arrival.keys()).sort((a, b) => turn(a) - turn(b)));
    this.tickets[0] = 0;
  }

  resolve(): boolean {
    const { simulation } = this;
    const { game, world, dice, log } = simulation;
    if (this.options.unlockedJitterMs === undefined || game.moves === undefined) return simulation.resolveRound();
    let result = NEXT_TICK;
    for (const answer of this.answers) {
      if (answer?.moved === undefined) continue;
      log.addAll(answer.moved.events);
      if (result === NEXT_TICK) result = answer.moved.result;
    }
    dice.enterRound(simulation.number, simulation.round);
    dice.handTo(NOBODY);
    return simulation.settle(result === NEXT_TICK ? game.moves.finish(world, simulation) : result);
  }

  write<Result>(change: () => Result): Result {
    this.timer?.asked();
    this.lock.acquireWrite();
    this.timer?.held();
    try {
      return change();
    } finally {
      if (this.timer !== undefined) this.spans.push(this.timer.releasing(this.simulation.number));
      this.lock.releaseWrite();
    }
  }

  /** Whether any behaviour has left something to chance in this run. */
  async usedDice(): Promise<boolean> {
    const ask = (hand: Hand | undefined): Promise<boolean> | undefined =>
      hand?.thread.call((service) => service.usedDice()).catch(() => true);
    return (await Promise.all(this.hands.map(ask))).includes(true);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.hands.map((hand) => hand?.thread.stop()));
  }

  private async ask(index: number, human: number): Promise<Answer | undefined> {
    const { seed, number: tick, round } = this.simulation;
    for (let fault = this.options.disturb?.(index, tick); ; fault = undefined) {
      const { thread, beacon, ready } = this.hand(index);
      try {
        await ready;
        const stallMs = fault?.stallMs ?? 0;
        const answer = thread.call((service) => service.decide(seed, this.epoch, tick, round, human, stallMs));
        if (fault === undefined) return await answer;
        const kill = fault.kill ? delay(stallMs / 2).then(() => thread.stop()) : undefined;
        const [result] = await Promise.all([answer, kill]);
        if (fault.kill) throw new ThreadLost("it was killed");
        if (fault.lateMs !== undefined) await delay(fault.lateMs);
        return result;
      } catch (error) {
        if (!(error instanceof ThreadLost) || this.closed) throw error;
        this.bury(index, fault?.kill ? undefined : error, beacon[BEACON_CREATURE]);
      }
    }
  }

  /** Makes way for a dead worker's replacement. `loss` is undefined when the death was injected. */
  private bury(index: number, loss: ThreadLost | undefined, creature: number): void {
    const { simulation } = this;
    this.hands[index] = undefined;
    if (loss !== undefined) {
      if (this.deaths[index]?.tick !== simulation.number) this.deaths[index] = { tick: simulation.number, count: 0 };
      if (++this.deaths[index].count >= MAX_DEATHS || this.options.unlockedJitterMs !== undefined) {
        const who =
          creature === NOBODY ? `Worker ${index + 1}` : `The thread of ${creatureLabel(simulation.cast, creature)}`;
        throw simulation.failure(`${who} kept dying`, loss);
      }
    }
    if (!this.stateless) throw new ActorsLost();
  }

  private hand(index: number): Hand {
    const hand = this.hands[index] ?? this.hire(index);
    if (hand.attached === this.simulation) return hand;
    const { address, workers, engine, traceOriginMs, unlockedJitterMs } = this.options;
    const { scenario, columns, cast } = this.simulation;
    const assignment = {
      ...{ address, scenario, columns: columns.byName, engine, index, traceOriginMs, unlockedJitterMs },
      from: shareStart(index, workers, cast.size),
      to: shareStart(index + 1, workers, cast.size),
      proposal: this.proposal,
      lock: this.lock.words,
      beacon: hand.beacon,
      tickets: this.tickets,
    };
    hand.attached = this.simulation;
    hand.ready = hand.thread.call((service) => service.attach(assignment));
    return hand;
  }

  private hire(index: number): Hand {
    const thread = new Thread<CreatureService>("creatures");
    const beacon = sharedWords(BEACON_WORDS).fill(NOBODY);
    const patienceMs = this.options.patienceMs ?? DEFAULT_PATIENCE_MS;
    const deciding = (): boolean => Atomics.load(beacon, BEACON_CREATURE) !== NOBODY;
    const progress = (): string | undefined => thread.waiting?.toString().concat(" ", beacon.join());
    const giveUp = (who: string, waitedMs: number): void =>
      void thread.stop(this.simulation.failure(`${who} hung`, `it gave no answer for ${waitedMs / 1000} s.`));
    const stops = [
      watchForHang(
        () => (deciding() ? progress() : undefined),
        patienceMs,
        () => giveUp(creatureLabel(this.simulation.cast, beacon[BEACON_CREATURE]), patienceMs),
      ),
      watchForHang(progress, START_PATIENCE_MS + patienceMs, () => giveUp(`Worker ${index + 1}`, START_PATIENCE_MS)),
    ];
    void thread.exited.then(() => {
      for (const stop of stops) stop();
      // A terminated thread leaves its lock held.
      this.lock.releaseRead(index + 1);
    });
    const hand = { thread, beacon };
    this.hands[index] = hand;
    return hand;
  }
}
