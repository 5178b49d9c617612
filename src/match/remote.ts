// The viewers' end of a transport.

import { proxy } from "comlink";
import { Finding, InputError, messageOf } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import { drawSecretSeed, scenarioForSeed } from "../engine/seeds.js";
import type { Worker } from "../engine/threads/worker.js";
import { FrameReader } from "./frame-reader.js";
import { MAX_QUEUED } from "./lines.js";
import {
  afterGrowing,
  hasOtherSeats,
  type NewGame,
  type RunPlan,
  requireLive,
  type SeatPlan,
  usualSpeed,
} from "./plan.js";
import type { LockSpan, News, SeatRequest, Status, StoryReport } from "./protocol.js";
import { type Playable, playable, roster } from "./seating.js";
import type { MatchService, Opening, Transport } from "./transport.js";

export interface SeatListener {
  /** Every report, in order. The match waits for a returned promise, so a slow pipe loses nothing. */
  report?(report: StoryReport): void | Promise<void>;
  /** Every turn with the lock, where they are traced. */
  locks?(spans: readonly LockSpan[]): void | Promise<void>;
  /** The status or the frame may have changed. A view draws when it has time. */
  change?(): void;
}

/** Another scenario, ready to be played. */
export interface Level {
  readonly game: Game;
  readonly plan: RunPlan;
}

interface Hooks {
  /** The level to which a win of the one in hand leads. */
  nextLevel?(): { readonly name: string; prepare(realtime: boolean | undefined): Promise<Level> } | undefined;
  /** Opens the files to which a further game is written. */
  nextFiles?(): Pick<RunPlan, "recordTo" | "seriesTo" | "agentsTo">;
  /** What to add to the words for a broken invariant, such as how to see it again. */
  advise?(status: Status, plan: RunPlan): string | undefined;
}

/** The transport to a coordinator's thread. A call fails if that thread hangs or dies. */
export function throughThread(thread: Worker<MatchService>, game: Game): Transport {
  return (call, plan) =>
    thread.assign({ ...plan, game }, plan.patienceMs).call((service) => call(service as unknown as MatchService));
}

/** A match, as its viewers hold it. */
export class RemoteMatch {
  readonly seats: readonly RemoteSeat[];
  /** Rejects if the run fails. It never resolves. */
  readonly failed: Promise<never>;
  /** Ends the match with an error. */
  fail!: (error: unknown) => void;
  /** The invariant that broke, in full and with advice. It is for the host: a viewer is shown its seat's `broken`. */
  broken: string | undefined;
  /** Whom the one viewer played last, if that was not the usual player. */
  private lastPlayed: number | undefined;
  private changing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly transport: Transport,
    public game: Game,
    public plan: RunPlan,
    readonly hooks: Hooks = {},
  ) {
    this.failed = new Promise((_, reject) => {
      this.fail = reject;
    });
    this.failed.catch(() => {});
    this.seats = plan.seats.map((_, id) => new RemoteSeat(id, this));
    const [{ creature, name }] = plan.seats;
    this.lastPlayed = name === undefined ? undefined : creature;
  }

  /** Whom a new game can be played as. */
  get roster(): Playable[] {
    return hasOtherSeats(this.plan) ? [] : roster(this.game, this.plan.scenario);
  }

  /** Opens the match on the coordinator. Its seats have a status from then on. */
  async open(): Promise<this> {
    const send = proxy((seat: number, news: News) =>
      this.seats[seat].receive(news).catch((error) => {
        this.fail(error);
        throw error;
      }),
    );
    const { game, plan } = this;
    this.broken = undefined;
    const opening = await this.transport((service) => service.open(plan, send), plan);
    for (const seat of this.seats) seat.attach(game, plan, opening);
    return this;
  }

  /** Has the first reports sent, and the clock started. Call it once, after listening. */
  async begin(): Promise<void> {
    void this.call(({ match }) => match.lifetime());
    await this.call(({ match }) => match.begin());
  }

  /** Starts another game in place of this one. Several seats stay as they are, and none of them chooses the seed. */
  newGame(wanted: NewGame, template: Scenario = this.plan.template ?? this.plan.scenario): Promise<void> {
    const { game } = this;
    const { mode, realtime } = wanted;
    const seed = hasOtherSeats(this.plan) ? drawSecretSeed() : wanted.seed;
    const scenario = scenarioForSeed(game, template, seed);
    const seats = this.seatsFor(scenario, wanted);
    requireLive(game, game.cast(scenario.setup), this.plan, { mode, creature: seats[0].creature });
    return this.changeTo(async () => {
      const { plan } = this;
      const { speed, ...was } = this.seats[0].status;
      const isAlike = usualSpeed(was.mode, was.realtime) === usualSpeed(mode, realtime);
      const further = {
        ...plan,
        ...afterGrowing(game.cast(plan.scenario.setup), game.cast(scenario.setup)),
        seed,
        scenario,
        template,
        seats,
        realtime,
        speed: isAlike ? speed : undefined,
        recording: undefined,
        replays: false,
        startsPaused: false,
        stopTick: undefined,
      };
      return { game, plan: further };
    });
  }

  /** Starts the next level in place of this one, if there is one. */
  nextLevel(): Promise<void> {
    const next = this.hooks.nextLevel?.();
    if (next === undefined) return Promise.resolve();
    this.lastPlayed = undefined;
    return this.changeTo(() => next.prepare(this.plan.realtime));
  }

  /** Each change of game waits for the one before. */
  private changeTo(prepare: () => Promise<Level>): Promise<void> {
    const change = async (): Promise<void> => {
      const { game, plan } = await prepare();
      await this.finishFiles();
      this.game = game;
      this.plan = { ...plan, ...this.hooks.nextFiles?.(), gamesBefore: this.seats[0].status.gamesBefore + 1 };
      await this.open();
    };
    this.changing = this.changing.then(change).catch(this.fail);
    return this.changing.then(() => this.begin());
  }

  private seatsFor(scenario: Scenario, { mode, creature = this.lastPlayed }: NewGame): readonly SeatPlan[] {
    const { game, plan } = this;
    const [own] = plan.seats;
    if (hasOtherSeats(plan)) {
      if ((mode === "play") === (own.creature !== undefined)) return plan.seats;
      throw new InputError("The seats of this game are settled by the command that started it.");
    }
    if (mode === "watch") return [{ ...own, creature: undefined, name: undefined }];
    const { player } = game.cast(scenario.setup);
    this.lastPlayed = undefined;
    if (creature === undefined || creature === player) return [{ ...own, creature: player, name: undefined }];
    const name = playable(game, scenario, creature)?.name;
    if (name === undefined) throw new InputError("That creature cannot be played.");
    this.lastPlayed = creature;
    return [{ ...own, creature, name }];
  }

  /** Ends the game in hand, if a file waits for the tick at which it stops. */
  async finishFiles(): Promise<void> {
    if (this.plan.agentsTo !== undefined) await this.transport(({ match }) => match.close(), this.plan);
  }

  /** A call that is made between games waits for the next. Its error is the end of the match, and goes to `failed`. */
  async call<Result>(call: (service: MatchService) => Promise<Result>): Promise<Result | undefined> {
    await this.changing;
    return this.transport(call, this.plan).catch((error) => void this.fail(error));
  }
}

/** A seat, as its viewer holds it. */
export class RemoteSeat {
  status!: Status;
  /** Draws the world, as far as the status says that this seat may see it. */
  frames!: FrameReader;
  /** Resolves when the run first has an outcome, or a replay reaches its end. It can still be steered. */
  readonly ended: Promise<void>;
  private readonly listeners = new Set<SeatListener>();
  private waiting: { isMet(status: Status): boolean; wake(): void }[] = [];

  constructor(
    readonly id: number,
    readonly match: RemoteMatch,
  ) {
    this.ended = this.next(({ hasEnded }) => hasEnded);
  }

  /** Whether its match must be told when its viewer comes and goes. */
  get isRemote(): boolean {
    return this.match.plan.seats[this.id].isRemote === true;
  }

  /** The invariant that broke, as far as its viewer may know. */
  get broken(): string | undefined {
    const { broken } = this.status;
    return broken && this.explain(this.match.broken ?? broken);
  }

  /** What its viewer may be told of something that has gone wrong. */
  explain(fault: unknown): string {
    return this.status.cannotSeeFaults ?? messageOf(fault);
  }

  /** Returns the function that stops listening. */
  listen(listener: SeatListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Resolves once it is carried out, and its news has been heard. It rejects only if it is refused. */
  async request(request: SeatRequest): Promise<void> {
    const refusal = await this.travel(({ match }) => match.request(this.id, request));
    if (refusal !== undefined) throw new InputError(refusal);
  }

  /** The run so far, as the text of a recording. It is refused until the world has been revealed. */
  async recording(): Promise<string> {
    const text = await this.travel(({ match }) => match.recording(this.id));
    if (text === undefined) throw new InputError(this.status.cannotRecord ?? "The run has failed.");
    return text;
  }

  /** A typed line. It is held back while many wait for their ticks, so that a long script takes no memory. */
  async submit(line: string, isTyped = false): Promise<void> {
    if (this.status.queued.length >= MAX_QUEUED) await this.next(({ queued }) => queued.length < MAX_QUEUED);
    return this.request({ type: "submit", line, isTyped });
  }

  /** Resolves once it can give a command, or the game has ended. Bots play on while it is out. */
  async turn(): Promise<void> {
    const isDue = ({ isShared, prompt, hasEnded }: Status): boolean => !isShared || prompt !== null || hasEnded;
    if (!isDue(this.status)) await this.next(isDue);
  }

  /** Resolves once no line waits for its tick. */
  async drained(): Promise<void> {
    if (this.status.queued.length > 0) await this.next(({ queued }) => queued.length === 0);
  }

  attach(game: Game, plan: RunPlan, opening: Opening): void {
    this.status = opening.statuses[this.id];
    this.frames = new FrameReader(game, plan, this.id, opening);
  }

  async receive(news: News): Promise<void> {
    const { match } = this;
    const { status, reports, spans, violation } = news;
    this.status = status;
    match.broken = violation && [violation, match.hooks.advise?.(status, match.plan)].filter(Boolean).join("\n");
    await this.frames.follow(news, async () => {
      for (const report of reports) for (const listener of this.listeners) await listener.report?.(report);
    });
    if (spans.length > 0) for (const listener of this.listeners) await listener.locks?.(spans);
    // Only a viewer who keeps the story can look into a broken run.
    if (violation && !match.plan.seats.some(({ keepsStory }) => keepsStory)) throw new Finding(match.broken);
    for (const listener of this.listeners) listener.change?.();
    for (const { isMet, wake } of this.waiting) if (isMet(status)) wake();
    this.waiting = this.waiting.filter(({ isMet }) => !isMet(status));
  }

  /** Resolves with the next news that meets a condition. */
  next(isMet: (status: Status) => boolean): Promise<void> {
    return new Promise((wake) => this.waiting.push({ isMet, wake }));
  }

  /** A view that drew while the call was on its way got the old frame, so each is told to draw again. */
  private async travel<Result>(call: (service: MatchService) => Promise<Result>): Promise<Result | undefined> {
    const result = await this.frames.whileTravelling(this.match.call(call));
    for (const listener of this.listeners) listener.change?.();
    return result;
  }
}
