import { NOBODY } from "../core/behaviour.js";
import { messageOf } from "../core/errors.js";
import { capitalised, counted } from "../core/words.js";
import { Overflow } from "../engine/failures.js";
import { type Move, tickWith } from "../engine/history/step.js";
import type { Host } from "../engine/host.js";
import type { Run } from "../engine/run.js";
import { Clock } from "./clock.js";
import { Company } from "./company.js";
import { withoutComment } from "./lines.js";
import { MatchHistory } from "./match-history.js";
import { type MatchPlan, requireLive, usualSpeed } from "./plan.js";
import type { SeatRequest, Send, Status } from "./protocol.js";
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
  readonly company: Company;
  readonly clock: Clock;
  /** Whether the run has had an outcome, or a replay has reached its end. */
  hasEnded = false;
  /** Whether a seat has been shown the whole of this seed's world. */
  wasRevealed = false;
  private readonly turns = new Turns(() => this.sendNews());
  private stopTick: number;
  private hasBegun = false;
  private warming: ReturnType<typeof setTimeout> | undefined;

  /** Without `send`, the caller takes each seat's reports from its reporter. */
  constructor(
    host: Host,
    readonly run: Run,
    readonly plan: MatchPlan,
    private readonly send: Send | undefined = undefined,
  ) {
    this.history = new MatchHistory(host, run, plan);
    this.seats = plan.seats.map((seat) => new Seat(seat, plan, this.history, host));
    this.company = new Company(this.seats, plan.realtime === true);
    this.clock = new Clock(plan.speed ?? usualSpeed(this.company.players.length > 0 ? "play" : "watch", plan.realtime));
    this.stopTick = plan.stopTick ?? Number.POSITIVE_INFINITY;
    run.log.keeping = plan.seats.some(({ detail, traced }) => detail !== "none" || traced !== undefined);
  }

  /** Whether new ticks pass without a person's command. */
  get isClocked(): boolean {
    const { history, plan, run } = this;
    const { humans } = this.company;
    if (humans.length === 0) return !history.isReplay && this.company.viewers.length > 0;
    const areOut = run.outcome === null && !humans.some(({ isIn }) => isIn);
    return plan.realtime === true || (plan.watchesOn === true && areOut);
  }

  /** Starts the run, and makes each seat's first report. */
  async open(): Promise<Status[]> {
    const { history, plan, seats, clock } = this;
    const { humans } = this.company;
    await history.open();
    if (humans.length > 0 && !history.finished && plan.seen?.includes(plan.seed)) history.markAssisted();
    const isResumed = history.position > 0;
    if (isResumed) await retell(history, seats, history.position);
    for (const { reporter } of seats) reporter.tellOpening();
    await this.playOut();
    for (const seat of seats) {
      const story = isResumed ? jumped(seat) : seat.plan.keepsStory && { opens: true };
      seat.reporter.report({ seed: seat.firstSeed, ...story });
    }
    if (humans.length === 0 && plan.startsPaused) clock.pausedFor = "asked";
    else if (plan.realtime && humans.some(({ isIn }) => isIn)) clock.pausedFor = "reading";
    return seats.map((seat) => statusOf(this, seat));
  }

  /** Sends the first reports, and starts the clock. */
  async begin(): Promise<void> {
    const { history, run, turns } = this;
    await turns.take(async () => {});
    const warmUp = (): Promise<void> | undefined => (history.isReplay ? undefined : run.source.warmUp?.());
    // A clock that started before the threads would have to hurry to catch up. A person gets their prompt first.
    const hasPeople = this.company.humans.length > 0;
    if (!hasPeople) await warmUp();
    this.hasBegun = true;
    await turns.take(async () => (this.stopTick === 0 ? this.advance(0) : this.clock.restart()));
    if (hasPeople) this.warming = setTimeout(warmUp);
  }

  /** Resolves once the match is closed. Rejects if the run fails, which ends the match. */
  lifetime(): Promise<void> {
    return this.turns.lifetime;
  }

  /** Resolves once it is carried out and its news has been sent, or with the reason why it is refused. */
  request(seat: number, request: SeatRequest): Promise<string | undefined> {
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

  async close(): Promise<void> {
    clearTimeout(this.warming);
    this.clock.set(undefined);
    await this.turns.close();
    this.history.agents?.add(this.run);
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
    if (history.isBroken || !this.company.hasGathered) return false;
    if (history.inThePast) return true;
    return run.outcome === null && this.isClocked && !this.company.awaited.some(({ plan }) => plan.isBot);
  }

  /** Whether the game goes on with no player left in it. */
  private get isDeserted(): boolean {
    return this.run.outcome === null && !this.company.players.some(({ isIn }) => isIn);
  }

  private refusalOf(seat: Seat, request: SeatRequest): string | undefined {
    const { type } = request;
    if (type === "seek") return statusOf(this, seat).cannotSeek;
    if (["pause", "resume", "step", "speed"].includes(type)) return statusOf(this, seat).cannotPace;
    if (type === "handOver")
      return this.seats[request.seat]?.isPresent === false ? undefined : "Only an absent seat can be handed over.";
    if (type === "loss" && !this.history.finished && this.company.isLast(seat)) return "Nobody is left to play on.";
    if (type !== "fork") return undefined;
    try {
      requireLive(this.run.game, this.run.cast, this.plan, { mode: "play", creature: seat.plan.creature });
      return statusOf(this, seat).cannotFork;
    } catch (error) {
      return messageOf(error);
    }
  }

  private async carryOut(seat: Seat, request: SeatRequest): Promise<void> {
    const { clock } = this;
    switch (request.type) {
      case "submit":
        return this.submit(seat, seat.withoutName(request.line), request.isTyped === true);
      case "cancel":
        return seat.cancel();
      case "fork":
        return this.fork(seat);
      case "trace":
        return this.history.tracer.inspect(request.creature);
      case "presence":
        seat.isPresent = request.isPresent;
        if (seat.isPresent) seat.isHandedOver = false;
        return this.regroup();
      case "handOver":
        this.seats[request.seat].isHandedOver = true;
        this.seats[request.seat].cancel();
        return this.regroup();
      case "loss":
        return this.lose(seat);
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
        return seek(this.history, this.company.viewers, request);
    }
  }

  /** After a player has come, gone or been handed over. */
  private async regroup(): Promise<void> {
    if (this.company.gathers()) this.clock.resume();
    if (this.plan.realtime || this.history.finished) return;
    await this.playReadyTicks();
    this.clock.restart();
  }

  private async lose(seat: Seat): Promise<void> {
    if (this.history.finished || seat.hasLeft) return;
    seat.cancel();
    await this.quit(seat);
    if (!this.isClocked) await this.playReadyTicks();
    this.clock.restart();
  }

  private async submit(seat: Seat, line: string, isTyped: boolean): Promise<void> {
    const { clock, history } = this;
    if (seat.creature === NOBODY || withoutComment(line) === "") return;
    seat.enqueue(line, isTyped);
    if (!this.plan.realtime && !(seat.plan.isBot && this.isClocked)) {
      await this.playReadyTicks();
      if (!history.inThePast && !seat.plan.isBot) clock.resume();
      return clock.restart();
    }
    // The command that starts the clock does not wait for it, unless other people need their time.
    const startsClock = clock.pausedFor === "reading" && !seat.plan.isBot && this.company.hasGathered;
    if (startsClock) clock.resume();
    await this.playIf(startsClock && this.company.hasOnePerson);
    if (startsClock) clock.restart();
  }

  /** In stepped play: the ticks for which every player has a move. */
  private async playReadyTicks(): Promise<void> {
    while (await this.playIf(true)) if (this.isClocked) return;
  }

  /**
   * Carries out what the players have typed, up to their next moves. If it `isTime`, and no move is awaited, it plays a
   * tick with those.
   */
  private async playIf(isTime: boolean): Promise<boolean> {
    const moves = new Map<Seat, Extract<Order, { kind: "move" }>>();
    // A bot's line is meant for the present, wherever a spectator is looking.
    for (const seat of this.history.inThePast ? this.company.humans : this.company.players) {
      let order = await seat.nextOrder();
      for (; order !== undefined && order.kind !== "move"; order = await seat.nextOrder()) {
        seat.take(order);
        await (order.kind === "edit" ? this.play({ kind: "edit", values: order.values }) : this.quit(seat));
      }
      if (order !== undefined) moves.set(seat, order);
      else if (seat.isReading && this.plan.realtime && this.company.hasOnePerson) this.clock.pausedFor ??= "reading";
      seat.isReading = false;
    }
    const isOwed = (seat: Seat): boolean => this.company.mustMove(seat) && !moves.has(seat);
    if (!isTime || !this.company.hasGathered || this.clock.pausedFor === "reading") return false;
    if (this.company.players.some(isOwed)) return false;
    if (![...moves.keys()].some(({ isIn }) => isIn)) return false;
    for (const [seat, order] of moves) seat.take(order);
    await this.play(this.tickOf(moves));
    return true;
  }

  /** The game goes on without the seat, unless that was the last. */
  private async quit(seat: Seat): Promise<void> {
    if (this.company.isLast(seat)) return this.play({ kind: "quit" });
    seat.hasLeft = true;
    seat.reporter.say("You leave the game, and the others play on.").report();
    // The others hear of it with their next report, since a program answers every line that it is sent.
    const news = `${capitalised(seat.plan.name ?? "the player")} has left the game, and its behaviour plays on.`;
    for (const other of this.seats) if (other !== seat) other.reporter.say(news);
    if (this.isClocked || !this.isDeserted) return;
    await this.playOut();
    for (const { reporter } of this.seats) reporter.report();
  }

  private tickOf(moves: ReadonlyMap<Seat, { readonly intent: number }>): Move {
    return tickWith(this.company.commands(moves), this.run.player);
  }

  /** By the clock, one move of each player goes with each tick. */
  private async playTicks(count: number): Promise<void> {
    const { run, clock } = this;
    const { players } = this.company;
    const before = run.number;
    const hasMoved = this.isClocked && (await this.playIf(true));
    if (!hasMoved && clock.pausedFor !== "reading") await this.advance(before + (players.length > 0 ? 1 : count));
    clock.played(Math.max(0, run.number - before));
  }

  /** Plays the steps that need no command, up to a tick or for one beat. */
  private async advance(untilTick: number): Promise<void> {
    const { history, run, seats, stopTick } = this;
    const { viewers } = this.company;
    const deadline = performance.now() + BEAT_MS;
    // An edit or a quit belongs to the tick before it.
    const isMidTick = (): boolean => history.inThePast && history.moveAt(history.position).kind !== "tick";
    const isDue = (tick: number): boolean => this.canTick && (run.number < tick || isMidTick());
    while (isDue(Math.min(untilTick, stopTick))) {
      const { inThePast } = history;
      // A bot's line that came while the run was being looked through has yet to be read.
      if (!inThePast && seats.some(({ plan, isIn }) => plan.isBot && isIn)) break;
      const move = inThePast ? history.moveAt(history.position) : this.tickOf(new Map());
      for (const { reporter } of viewers) reporter.recall(move);
      try {
        await (inThePast ? history.repeatMove() : history.makeMove(move));
      } catch (error) {
        // A page stays, so that it can deal a run with other options.
        if (!(error instanceof Overflow && viewers.some(({ plan }) => plan.keepsStory))) throw error;
        return history.stopShortOf(error.violation);
      }
      const told = inThePast ? viewers : seats;
      if (!this.plan.quiet || !isDue(stopTick)) for (const { reporter } of told) reporter.tellStep(move).report();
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
    for (
      let ticks = 0;
      this.company.players.length > 0 && !this.isClocked && this.isDeserted && !history.violation;
      ticks++
    ) {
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
    this.wasRevealed ||= history.finished || this.company.players.length < this.seats.length;
    if (send === undefined) return;
    // A threaded run has done this under the lock.
    if (run.source.workers === undefined) run.publish();
    const spans = run.source.workers?.spans?.splice(0) ?? [];
    const decisions = this.seats.some(({ knowledge }) => knowledge.world) ? history.tracer.take() : undefined;
    const news = this.seats.map((seat) => ({
      reports: seat.reporter.take(),
      status: statusOf(this, seat),
      spans: seat.knowledge.world ? spans : [],
      memory: history.memoryOf(seat.creature),
      decisions: seat.knowledge.world ? decisions : undefined,
      violation: history.broken,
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
