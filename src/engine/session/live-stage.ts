import type { Remote } from "comlink";
import { Finding, InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Bounds, Scene } from "../../core/scene.js";
import { describeViolation, type Violation } from "../failures.js";
import type { Worker } from "../threads/worker.js";
import { withoutComment } from "./conversation.js";
import type { CoordinatorService, Opening, Progress } from "./coordinator-service.js";
import { FrameReader } from "./frame-reader.js";
import { Metronome } from "./metronome.js";
import { dealt, type RunPlan, requireLive } from "./plan.js";
import type { Deal, Diagram, Frame, LockSpan, Stage, StageListener, StageStatus } from "./stage.js";
import type { RunStatus } from "./status.js";

/** Ticks a second: slow enough to read along, and slower still to type along. */
export const WATCHING_SPEED = 3;
export const PLAYING_SPEED = 0.5;

const MAX_QUEUED = 100;
const MAX_TIMER_MS = 60_000;

/** The coordinator as the main thread reaches it. */
export type Coordinator = Pick<Worker<CoordinatorService>, "call"> &
  Partial<Pick<Worker<CoordinatorService>, "assign">>;

interface Pacing {
  /** Ticks a second; `Infinity` for "max". The default is one of the two speeds above. */
  readonly speed?: number;
  readonly startsPaused?: boolean;
  /** Report only the start and the last step. */
  readonly quiet?: boolean;
  /** Where a replay ends. */
  readonly stopTick?: number;
  /** Opens the files to which a further game is written. */
  nextFiles?(): Pick<RunPlan, "recordTo" | "seriesTo">;
  /** Words a broken invariant for the user, where there is more to say. `plan` is that of the game last dealt. */
  explain?(violation: Violation, plan: RunPlan): string;
}

/** The main thread's side of a live run: the clock, the queue of typed commands, and those who listen. */
export class LiveStage implements Stage {
  readonly ended: Promise<void>;
  readonly failed: Promise<never>;
  private end!: () => void;
  private fail!: (error: unknown) => void;
  private readonly listeners = new Set<StageListener>();
  private frames!: FrameReader;
  private readonly metronome: Metronome;
  private latest!: RunStatus;
  private deals = 0;
  private queued: string[] = [];
  /** "reading" ends with the player's next command; "asked" only with `resume`. */
  private pausedFor: "reading" | "asked" | undefined;
  private stopTick: number;
  private work: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wakers: (() => void)[] = [];
  private begun = false;
  private stopped = false;

  constructor(
    private readonly coordinator: Coordinator,
    private readonly game: Game,
    private plan: RunPlan,
    private opening: Opening,
    private readonly pacing: Pacing = {},
  ) {
    this.stopTick = pacing.stopTick ?? Number.POSITIVE_INFINITY;
    this.metronome = new Metronome(pacing.speed ?? usualSpeed(plan));
    this.attach(plan, opening);
    if (pacing.startsPaused && plan.mode !== "play") this.pausedFor = "asked";
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
    this.failed = new Promise((_, reject) => {
      this.fail = reject;
    });
    this.failed.catch(() => this.stop());
  }

  static async open(coordinator: Coordinator, game: Game, plan: RunPlan, pacing?: Pacing): Promise<LiveStage> {
    return new LiveStage(coordinator, game, plan, await openRun(coordinator, game, plan), pacing);
  }

  listen(listener: StageListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  begin(): Promise<void> {
    return this.inTurn(() => this.start());
  }

  status(): StageStatus {
    const { canTick, inThePast, violation, ...shown } = this.latest;
    return {
      ...shown,
      paused: this.pausedFor !== undefined,
      speed: this.metronome.ticksPerSecond,
      queued: [...this.queued],
      deals: this.deals,
      broken: violation && this.explain(violation),
    };
  }

  frame(bounds: Bounds): Frame {
    return this.frames.frame(bounds);
  }

  survey(bounds: Bounds): Scene | undefined {
    return this.frames.survey(bounds);
  }

  diagram(behaviour: string): Diagram | undefined {
    return this.frames.diagram(behaviour);
  }

  lockSpans(): readonly LockSpan[] {
    return this.frames.spans.toSorted((a, b) => a.askedMs - b.askedMs);
  }

  complete(line: string): string[] {
    return this.latest.mode === "play" ? this.frames.complete(line) : [];
  }

  async submit(line: string): Promise<void> {
    while (this.queued.length >= MAX_QUEUED && !this.stopped) await this.nextChange();
    return this.inTurn(async () => {
      if (this.latest.mode !== "play" || withoutComment(line) === "") return;
      if (!this.plan.realtime) {
        for (let next: string | undefined = line; next !== undefined; ) next = (await this.answer(next, false)).rest;
        return this.metronome.restart();
      }
      const waking = this.pausedFor === "reading";
      if (waking) this.unpause();
      // The command that starts the clock does not wait for it.
      const held = this.queued.length > 0 || (await this.answer(line, !waking)).held;
      if (held) this.queued.push(line);
      if (waking) this.metronome.restart();
    });
  }

  async drained(): Promise<void> {
    while (this.queued.length > 0 && !this.stopped) await this.nextChange();
    await this.work;
  }

  cancel(): Promise<void> {
    return this.inTurn(async () => {
      this.queued = [];
      if (this.latest.unfinished) await this.take(await this.travel((service) => service.dropQuestion()));
    });
  }

  pause(): void {
    this.pausedFor = "asked";
    this.changed();
  }

  resume(): void {
    this.unpause();
    this.changed();
  }

  setSpeed(ticksPerSecond: number): void {
    if (!(ticksPerSecond > 0)) return;
    this.metronome.ticksPerSecond = ticksPerSecond;
    this.metronome.restart();
    this.changed();
  }

  step(): Promise<void> {
    this.pause();
    return this.inTurn(() => this.playTicks(1));
  }

  seek(tick: number, retell = false): Promise<void> {
    this.pause();
    if (this.plan.locking !== undefined) return Promise.resolve();
    return this.inTurn(async () => {
      this.queued = [];
      await this.take(await this.travel((service) => service.seek(tick, retell)));
    });
  }

  async fork(): Promise<void> {
    requireLive(this.game, this.plan, "play");
    const { cannotFork } = this.latest;
    if (cannotFork !== undefined) throw new InputError(cannotFork);
    return this.inTurn(async () => {
      this.pausedFor = this.plan.realtime ? "reading" : undefined;
      await this.take(await this.travel((service) => service.fork()));
    });
  }

  async deal(deal: Deal): Promise<void> {
    requireLive(this.game, this.plan, deal.mode);
    return this.inTurn(async () => {
      const plan = { ...dealt(this.game, this.plan, deal), ...this.pacing.nextFiles?.() };
      if (usualSpeed(plan) !== usualSpeed(this.latest)) this.metronome.ticksPerSecond = usualSpeed(plan);
      this.attach(plan, await openRun(this.coordinator, this.game, plan));
      this.deals++;
      await this.start();
    });
  }

  async recording(): Promise<string> {
    const { cannotRecord } = this.latest;
    if (cannotRecord !== undefined) throw new InputError(cannotRecord);
    return (await this.inTurn(() => this.travel((service) => service.recording()))) ?? "";
  }

  /** Stops the clock for good. */
  stop(): void {
    this.stopped = true;
    this.changed();
  }

  private explain(violation: Violation): string {
    return this.pacing.explain?.(violation, this.plan) ?? describeViolation(violation, this.game.name, this.plan.seed);
  }

  private attach(plan: RunPlan, opening: Opening): void {
    this.plan = plan;
    this.opening = opening;
    this.latest = opening.status;
    this.frames = new FrameReader(this.game, plan, opening);
    this.queued = [];
    this.pausedFor = plan.realtime && this.latest.prompt !== null ? "reading" : undefined;
  }

  private async start(): Promise<void> {
    await this.take(this.opening);
    const warm = this.plan.mode === "replay" ? undefined : this.coordinator.call((service) => service.warmUp());
    // A clock that started before the threads would have to hurry to catch up.
    if (this.plan.mode === "watch") await warm;
    else warm?.catch(() => {});
    this.begun = true;
    this.metronome.restart();
    if (this.stopTick === 0) await this.advance(0);
  }

  private unpause(): void {
    if (this.pausedFor !== undefined) this.metronome.restart();
    this.pausedFor = undefined;
  }

  /** Runs a request after those before it. If it throws, the run has failed. */
  private inTurn<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
    const turn = this.work
      .then(() => (this.stopped ? undefined : request()))
      .catch((error: unknown) => {
        if (!this.stopped) this.fail(error);
        this.stopped = true;
        return undefined;
      })
      .finally(() => this.changed());
    this.work = turn;
    return turn;
  }

  /** A call in which the run may pass through old ticks. */
  private async travel<Result>(invoke: (service: Remote<CoordinatorService>) => Promise<Result>): Promise<Result> {
    this.frames.travelling = true;
    try {
      return await this.coordinator.call(invoke);
    } finally {
      this.frames.travelling = false;
    }
  }

  private async answer(line: string, holdMoves: boolean): Promise<Progress> {
    const progress = await this.travel((service) => service.submit(line, holdMoves));
    if (!this.plan.realtime && !progress.status.inThePast) this.pausedFor = undefined;
    else if (progress.pauses && this.queued.length === 0) this.pausedFor ??= "reading";
    const rest = progress.status.outcome === null ? progress.rest : undefined;
    if (rest !== undefined && this.plan.realtime) this.queued.unshift(rest);
    await this.take(progress);
    return { ...progress, rest };
  }

  /** In real time, one queued command goes with each tick. Those that spend none are answered on the way. */
  private async playTicks(count: number): Promise<void> {
    const before = this.latest.tick;
    while (this.queued.length > 0 && this.latest.tick === before)
      await this.answer(this.queued.shift() as string, false);
    if (this.latest.tick === before && this.pausedFor !== "reading") {
      await this.advance(this.latest.tick + (this.latest.mode === "play" ? 1 : count));
    }
    this.metronome.played(Math.max(0, this.latest.tick - before));
  }

  private async advance(untilTick: number): Promise<void> {
    const { stopTick } = this;
    const quiet = this.pacing.quiet === true;
    await this.take(
      await this.coordinator.call((service) => service.advance(Math.min(untilTick, stopTick), stopTick, quiet)),
    );
    if (this.latest.tick < stopTick) return;
    this.stopTick = Number.POSITIVE_INFINITY;
    this.pausedFor = "asked";
    this.end();
  }

  private async take(progress: Progress): Promise<void> {
    const { reports, status: latest, spans } = progress;
    this.latest = latest;
    this.frames.follow(progress);
    const interrupted =
      latest.mode === "play" &&
      reports.some(({ events }) => events.some(({ type }) => this.game.events[type]?.interrupts));
    if (interrupted || latest.outcome !== null) this.queued = [];
    for (const report of reports) for (const listener of this.listeners) await listener.report?.(report);
    if (spans.length > 0) for (const listener of this.listeners) await listener.locks?.(spans);
    if (latest.violation !== undefined && !this.plan.remote) throw new Finding(this.explain(latest.violation));
    if (latest.outcome !== null || (latest.mode === "replay" && !latest.canTick)) this.end();
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => this.wakers.push(resolve));
  }

  /** Tells the listeners, and sets the clock for the next tick. */
  private changed(): void {
    for (const wake of this.wakers.splice(0)) wake();
    for (const listener of this.listeners) listener.change?.();
    clearTimeout(this.timer);
    if (!this.running) return;
    const beat = (): unknown =>
      this.inTurn(async () => {
        const due = this.metronome.due();
        if (this.running && due > 0) await this.playTicks(due);
      });
    this.timer = setTimeout(beat, Math.min(MAX_TIMER_MS, this.metronome.msUntilDue()));
  }

  private get running(): boolean {
    return this.begun && !this.stopped && this.pausedFor === undefined && this.latest.canTick;
  }
}

function openRun(coordinator: Coordinator, game: Game, plan: RunPlan): Promise<Opening> {
  coordinator.assign?.({ ...plan, game }, plan.patienceMs);
  return coordinator.call((service) => service.open(plan));
}

function usualSpeed({ mode, realtime }: Pick<RunPlan, "mode" | "realtime">): number {
  return mode === "play" && realtime ? PLAYING_SPEED : WATCHING_SPEED;
}
