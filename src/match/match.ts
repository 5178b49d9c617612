import { NOBODY, STAY } from "../core/behaviour.js";
import { messageOf } from "../core/errors.js";
import { counted } from "../core/words.js";
import { type Move, tickWith } from "../engine/history/step.js";
import type { Host } from "../engine/host.js";
import type { Run } from "../engine/run.js";
import { Clock } from "./clock.js";
import { withoutComment } from "./lines.js";
import { MatchHistory } from "./match-history.js";
import { type MatchPlan, requireLive, usualSpeed } from "./plan.js";
import type { Request, Send, Status } from "./protocol.js";
import { jumped, retell, seek } from "./retelling.js";
import { type Order, Seat } from "./seat.js";
import { statusOf } from "./status.js";
import { Turns } from "./turns.js";

/** One beat plays no longer than this, so that requests get their turn. */
const BEAT_MS = 40;
/** Of the ticks that play themselves out after the players have left, this many are told, and then the last. */
const MAX_TICKS_TOLD = 10_000;

/** One run, with the seats that steer and watch it. It decides when a tick is played, and has each seat told. */
export class Match {
  readonly history: MatchHistory;
  readonly seats: readonly Seat[];
  readonly clock: Clock;
  /** Whether the run has had an outcome, or a replay has reached its end. */
  hasEnded = false;
  /** Whether a seat has been shown the whole of this seed's world. */
  wasRevealed = false;
  private readonly turns = new Turns(() => this.sendNews());
  private stopTick: number;
  private hasBegun = false;

  /** Without `send`, the caller takes each seat's reports from its reporter. */
  constructor(
    host: Host,
    readonly run: Run,
    readonly plan: MatchPlan,
    private readonly send: Send | undefined = undefined,
  ) {
    this.history = new MatchHistory(host, run, plan);
    this.seats = plan.seats.map((seat) => new Seat(seat, plan, this.history, host));
    this.clock = new Clock(plan.speed ?? usualSpeed(this.players.length > 0 ? "play" : "watch", plan.realtime));
    this.stopTick = plan.stopTick ?? Number.POSITIVE_INFINITY;
    run.log.keeping = plan.seats.some(({ detail, traced }) => detail !== "none" || traced !== undefined);
  }

  /** The seats that steer a creature. */
  get players(): Seat[] {
    return this.seats.filter(({ creature }) => creature !== NOBODY);
  }

  /** Whether new ticks pass without a command. */
  get isClocked(): boolean {
    if (this.players.length === 0) return !this.history.isReplay;
    return this.plan.realtime === true || (this.plan.watchesOn === true && this.isDeserted);
  }

  /** Starts the run, and makes each seat's first report. */
  async open(): Promise<Status[]> {
    const { history, plan, players, seats, clock } = this;
    await history.open();
    if (players.length > 0 && !history.finished && plan.seen?.includes(plan.seed)) history.markAssisted();
    const isResumed = history.position > 0;
    if (isResumed) await retell(history, seats, history.position);
    for (const { reporter } of seats) reporter.tellOpening();
    await this.playOut();
    for (const seat of seats) {
      const story = isResumed ? jumped(seat) : seat.plan.keepsStory && { opens: true };
      seat.reporter.report({ seed: plan.seed, ...story });
    }
    if (players.length === 0 && plan.startsPaused) clock.pausedFor = "asked";
    else if (plan.realtime && players.some(({ isIn }) => isIn)) clock.pausedFor = "reading";
    return seats.map((seat) => statusOf(this, seat));
  }

  /** Sends the first reports, and starts the clock. */
  async begin(): Promise<void> {
    const { history, run, turns } = this;
    await turns.take(async () => {});
    const warm = history.isReplay ? undefined : run.source.warmUp?.();
    // A clock that started before the threads would have to hurry to catch up.
    if (this.players.length === 0) await warm;
    this.hasBegun = true;
    await turns.take(async () => (this.stopTick === 0 ? this.advance(0) : this.clock.restart()));
  }

  /** Resolves once the match is closed. Rejects if the run fails, which ends the match. */
  lifetime(): Promise<void> {
    return this.turns.lifetime;
  }

  /** Resolves once it is carried out and its news has been sent, or with the reason why it is refused. */
  request(seat: number, request: Request): Promise<string | undefined> {
    return this.turns.take(async () => {
      const refusal = this.refusalOf(this.seats[seat], request);
      if (refusal === undefined) await this.carryOut(this.seats[seat], request);
      return refusal;
    });
  }

  /** The run so far as the text of a recording, or undefined while the seat may not have it. */
  recording(seat: number): Promise<string | undefined> {
    return this.turns.take(async () =>
      statusOf(this, this.seats[seat]).cannotRecord === undefined ? this.history.recording() : undefined,
    );
  }

  close(): Promise<void> {
    this.clock.set(undefined);
    return this.turns.close();
  }

  /** Makes a new move, and reports all that comes of it. By default it is a tick in which no player does anything. */
  async play(move: Move = this.tickOf(new Map())): Promise<void> {
    const { history, run } = this;
    // To scrub back and play on is to undo.
    if (history.inThePast) history.markAssisted();
    await history.makeMove(move);
    for (const seat of this.seats) {
      seat.reporter.tellStep(move);
      if (seat.queue.length === 0) continue;
      if (run.outcome !== null || history.isBroken || (this.plan.realtime && seat.isInterrupted)) seat.queue = [];
    }
    await this.playOut();
    for (const { reporter } of this.seats) reporter.report();
  }

  /** Whether the clock has anything to play. */
  private get canTick(): boolean {
    const { history, run } = this;
    return !history.isBroken && (history.inThePast || (run.outcome === null && this.isClocked));
  }

  /** Whether the game goes on with no player left in it. */
  private get isDeserted(): boolean {
    return this.run.outcome === null && !this.players.some(({ isIn }) => isIn);
  }

  private refusalOf(seat: Seat, { type }: Request): string | undefined {
    if (type === "seek") return statusOf(this, seat).cannotSeek;
    if (type !== "fork") return undefined;
    try {
      requireLive(this.run.game, this.run.cast, this.plan, "play");
      return statusOf(this, seat).cannotFork;
    } catch (error) {
      return messageOf(error);
    }
  }

  private async carryOut(seat: Seat, request: Request): Promise<void> {
    const { clock } = this;
    switch (request.type) {
      case "submit":
        return this.submit(seat, request.line);
      case "cancel":
        return seat.cancel();
      case "fork":
        return this.fork(seat);
      case "trace":
        return this.history.tracer.inspect(request.creature);
      case "speed":
        clock.speed = request.speed;
        return clock.restart();
      case "resume":
        return clock.resume();
      case "pause":
        return clock.pause();
      case "step":
        clock.pause();
        return this.playTicks(1);
      case "seek":
        clock.pause();
        return seek(this.history, this.seats, request);
    }
  }

  private async submit(seat: Seat, line: string): Promise<void> {
    const { clock, history } = this;
    if (seat.creature === NOBODY || withoutComment(line) === "") return;
    seat.queue.push(line);
    if (!this.plan.realtime) {
      while (await this.playIf((moves) => this.players.every((each) => moves.has(each) || !each.isIn))) {}
      if (!history.inThePast) clock.resume();
      return clock.restart();
    }
    // The command that starts the clock does not wait for it.
    const startsClock = clock.pausedFor === "reading";
    if (startsClock) clock.resume();
    await this.playIf(() => startsClock);
    if (startsClock) clock.restart();
  }

  /** Carries out what the players have typed, up to their next moves. If `isTime`, it plays a tick with those. */
  private async playIf(isTime: (moves: ReadonlyMap<Seat, Order>) => boolean): Promise<boolean> {
    const moves = new Map<Seat, Extract<Order, { kind: "move" }>>();
    for (const seat of this.players) {
      let order = await seat.nextOrder();
      for (; order !== undefined && order.kind !== "move"; order = await seat.nextOrder()) {
        seat.take(order);
        await this.play(order.kind === "edit" ? { kind: "edit", values: order.values } : { kind: "quit" });
      }
      if (order !== undefined) moves.set(seat, order);
      else if (seat.isReading && this.plan.realtime) this.clock.pausedFor ??= "reading";
      seat.isReading = false;
    }
    if (moves.size === 0 || !isTime(moves)) return false;
    for (const [seat, order] of moves) seat.take(order);
    await this.play(this.tickOf(moves));
    return true;
  }

  /** A player with no move does nothing. */
  private tickOf(moves: ReadonlyMap<Seat, { readonly intent: number }>): Move {
    const commands = this.players
      .filter(({ isIn }) => isIn)
      .map((seat) => ({ creature: seat.creature, intent: moves.get(seat)?.intent ?? STAY, idle: !moves.has(seat) }));
    return tickWith(commands, this.run.player);
  }

  /** In real time, one move of each player goes with each tick. */
  private async playTicks(count: number): Promise<void> {
    const { run, clock } = this;
    const before = run.number;
    const hasMoved = this.plan.realtime && (await this.playIf(() => true));
    if (!hasMoved && clock.pausedFor !== "reading") await this.advance(before + (this.players.length > 0 ? 1 : count));
    clock.played(Math.max(0, run.number - before));
  }

  /** Plays the steps that need no command, up to a tick or for one beat. */
  private async advance(untilTick: number): Promise<void> {
    const { history, run, seats, stopTick } = this;
    const deadline = performance.now() + BEAT_MS;
    // An edit or a quit belongs to the tick before it.
    const isMidTick = (): boolean => history.inThePast && history.moveAt(history.position).kind !== "tick";
    const isDue = (tick: number): boolean => this.canTick && (run.number < tick || isMidTick());
    while (isDue(Math.min(untilTick, stopTick))) {
      const move = history.inThePast ? history.moveAt(history.position) : this.tickOf(new Map());
      for (const { reporter } of seats) reporter.recall(move);
      await (history.inThePast ? history.repeatMove() : history.makeMove(move));
      if (!this.plan.quiet || !isDue(stopTick)) for (const { reporter } of seats) reporter.tellStep(move).report();
      if (performance.now() >= deadline && !isMidTick()) break;
    }
    if (run.number < stopTick) return;
    this.stopTick = Number.POSITIVE_INFINITY;
    this.clock.pause();
    this.hasEnded = true;
  }

  /** With no clock to drive it, a game that the players have left plays itself out at once. */
  private async playOut(): Promise<void> {
    const { history, run } = this;
    for (let ticks = 0; this.players.length > 0 && !this.isClocked && this.isDeserted && !history.violation; ticks++) {
      const step = await history.makeMove({ kind: "tick" });
      if (ticks < MAX_TICKS_TOLD || run.outcome !== null)
        for (const { reporter } of this.seats) reporter.tellStep(step);
    }
  }

  private async fork(seat: Seat): Promise<void> {
    const { history, run } = this;
    const hadHelp = seat.creature === NOBODY || history.inThePast;
    await history.takeBack(history.position - (run.outcome === "quit" ? 1 : 0));
    if (hadHelp) history.markAssisted();
    if (seat.creature === NOBODY) seat.creature = run.player;
    seat.reporter.say(`You take over after ${counted(run.number, "tick")}.`).tellOpening();
    await this.playOut();
    seat.reporter.report();
    this.clock.pausedFor = this.plan.realtime ? "reading" : undefined;
  }

  /** Ends each turn: tells every seat what has happened, and sets the clock for the next tick. */
  private async sendNews(): Promise<void> {
    const { history, run, clock, send } = this;
    this.hasEnded ||= run.outcome !== null || (history.isReplay && !this.canTick);
    this.wasRevealed ||= history.finished || this.players.length < this.seats.length;
    if (send === undefined) return;
    // A threaded run has done this under the lock.
    if (run.source.workers === undefined) run.publish();
    const spans = run.source.workers?.spans?.splice(0) ?? [];
    const decisions = this.seats.some(({ knowledge }) => knowledge.world) ? history.tracer.take() : undefined;
    const news = this.seats.map((seat) => ({
      reports: seat.reporter.take(),
      status: statusOf(this, seat),
      spans,
      decisions: seat.knowledge.world ? decisions : undefined,
    }));
    await Promise.all(news.map((each, seat) => send(seat, each)));
    // A failure is told through `lifetime`.
    const beat = (): unknown => this.turns.take(() => this.playDueTicks()).catch(() => {});
    clock.set(this.hasBegun && this.canTick ? beat : undefined);
  }

  private async playDueTicks(): Promise<void> {
    const due = this.clock.due();
    if (due > 0 && this.canTick) await this.playTicks(due);
  }
}
