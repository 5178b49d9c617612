import { NOBODY } from "../core/behaviour.js";
import type { Json } from "../core/telling.js";
import { type AgentRows, writeAgents } from "../engine/agents.js";
import { describeViolation, type Violation, WITHIN_CAPACITY } from "../engine/failures.js";
import { History } from "../engine/history/history.js";
import { headerOf, Recorder } from "../engine/history/recording.js";
import { type Move, type Step, withoutDecisions } from "../engine/history/step.js";
import type { Host } from "../engine/host.js";
import type { Decider } from "../engine/intent-source.js";
import { writeSeries } from "../engine/metrics.js";
import type { Run } from "../engine/run.js";
import type { MatchPlan } from "./plan.js";
import { Tracer } from "./tracer.js";

/** The history of a run that people look at: it records its steps, holds them to the invariants, and notes any help. */
export class MatchHistory extends History {
  readonly tracer: Tracer;
  /** Whether its steps are a recording's, which no behaviour is asked to repeat. */
  isReplay: boolean;
  /** The furthest tick that is logged. */
  lastTick = 0;
  /** Whether the last logged step ended the game. */
  finished = false;
  /** The first invariant that broke. The run goes no further. */
  violation: Violation | undefined;
  /** How many steps had been made when a player first had help. */
  assistedAt: number | undefined;
  readonly agents: AgentRows | undefined;
  private recorder: Recorder | undefined;
  /** By creature, and then by position: what the game has its seat remember. */
  private readonly memories = new Map<number, Json[]>();

  constructor(
    private readonly host: Host,
    run: Run,
    private readonly plan: MatchPlan,
  ) {
    super(run);
    this.tracer = new Tracer(run, plan.seats);
    this.isReplay = plan.replays === true;
    const { seriesTo } = plan;
    const addToSeries = seriesTo && writeSeries((rows) => host.files?.append(seriesTo, rows));
    const { agentsTo, agentsEvery } = plan;
    this.agents = agentsTo && writeAgents(run.game, agentsEvery, (rows) => host.files?.append(agentsTo, rows));
    for (const { creature = NOBODY } of plan.seats)
      if (creature !== NOBODY && creature !== run.player) this.memories.set(creature, []);
    this.onStep = () => {
      this.remember();
      this.agents?.observe(run);
      addToSeries?.(run.number, run.metrics());
      host.showProgress?.(run.number + 1);
    };
  }

  get assisted(): boolean {
    return this.assistedAt !== undefined && this.position >= this.assistedAt;
  }

  /** Whether logged steps lie ahead. */
  get inThePast(): boolean {
    return this.position < this.length;
  }

  /** Whether the run stands where an invariant broke. */
  get isBroken(): boolean {
    const { violation } = this;
    if (violation === undefined) return false;
    // A tick in which a birth found no room was never finished, so the run stands just before it.
    return this.run.number >= violation.tick - Number(violation.invariant === WITHIN_CAPACITY);
  }

  /** The invariant that broke, in words. */
  get broken(): string | undefined {
    return this.violation && describeViolation(this.violation, this.run.game.name, this.plan.seed);
  }

  memoryOf(creature: number): Json | undefined {
    return this.memories.get(creature)?.[this.position];
  }

  /** Starts the run and, unless it is a replay, plays the plan's recording up to its end. */
  async open(): Promise<void> {
    const { seed, recording, recordTo, keepsQuit } = this.plan;
    const logged = recording?.steps ?? [];
    const resumed = (): Step[] => logged.filter(({ kind }) => keepsQuit || kind !== "quit").map(withoutDecisions);
    const steps = this.isReplay ? logged : resumed();
    this.run.states.follow(this.isReplay ? recording?.states : undefined);
    this.start(seed, steps);
    this.assistedAt = recording?.assistedAt;
    this.lastTick = steps.filter(({ kind }) => kind === "tick").length;
    this.capturing = recordTo !== undefined;
    if (recordTo !== undefined) this.recorder = await this.record((line) => this.host.files?.append(recordTo, line));
    else if (!this.isReplay) await this.goTo(steps.length);
    this.afterStep();
  }

  /** Makes a new move, in place of any that came after this point. */
  async makeMove(move: Move): Promise<Step> {
    this.cutHere();
    const step = await this.play(move);
    this.recorder?.add(step);
    this.lastTick = this.run.number;
    this.afterStep();
    return step;
  }

  /** Takes back the half of a tick that could not be finished. The run goes no further. */
  async stopShortOf(violation: Violation): Promise<void> {
    await this.goTo(this.position++);
    this.violation = violation;
  }

  async repeatMove(): Promise<Step> {
    const step = await this.redo();
    this.afterStep();
    return step;
  }

  /** How many steps lead to the end of a logged tick. */
  positionOf(tick: number): number {
    let position = 0;
    for (let ticks = 0; position < this.length; position++)
      if (this.moveAt(position).kind === "tick" && ++ticks > tick) break;
    return position;
  }

  /** Goes to the end of a logged tick, and keeps what came after. */
  async seek(tick: number): Promise<void> {
    await this.goTo(this.positionOf(tick));
    this.finished ||= this.run.outcome !== null;
  }

  /** Goes back to where the run stood after `position` steps, as if the rest had never been played. */
  async takeBack(position: number): Promise<void> {
    const wasRevealed = this.finished;
    this.run.states.follow(undefined);
    if (this.isReplay) await this.handToBehaviours(position);
    this.isReplay = false;
    await this.goTo(position);
    this.cutHere();
    if (wasRevealed) this.markAssisted();
  }

  markAssisted(): void {
    this.assistedAt = Math.min(this.assistedAt ?? Number.POSITIVE_INFINITY, this.position);
    this.recorder?.markAssisted();
  }

  /** Writes a recording of all that is logged. Intents are not kept in memory, so the run is played again for them. */
  async export(write: (line: string) => void): Promise<void> {
    const { position, capturing } = this;
    this.capturing = true;
    try {
      await this.record(write);
    } finally {
      this.capturing = capturing;
      await this.goTo(position);
    }
  }

  /** What `export` writes, as one text. */
  async recording(): Promise<string> {
    const lines: string[] = [];
    await this.export((line) => lines.push(line));
    return lines.join("");
  }

  protected override observed(decider: Decider, isScripted: boolean): Decider {
    return this.tracer.tracing(decider, isScripted);
  }

  private async record(write: (line: string) => void): Promise<Recorder> {
    const { game, scenario, seed } = this.run;
    const { recording } = this.plan;
    const header = headerOf(game, scenario, seed);
    const recorder = new Recorder(this.host, write, {
      ...header,
      talks: header.talks || recording?.talks,
      seats: this.recordedSeats,
      locking: recording?.locking,
      waits: recording?.waits,
      states: { ...header.states, ...(this.isReplay && recording?.states) },
    });
    await this.goTo(0);
    for (;;) {
      if (this.assisted) recorder.markAssisted();
      if (!this.inThePast) return recorder;
      recorder.add(await this.redo());
    }
  }

  /** The creatures that people steer, unless nobody but the usual player has ever been steered, and by a person. */
  private get recordedSeats(): readonly number[] | undefined {
    const { seats, recording } = this.plan;
    const humans = seats.flatMap(({ creature = NOBODY, isBot }) => (creature === NOBODY || isBot ? [] : creature));
    const isUsual = humans.every((creature) => creature === this.run.player) && !seats.some(({ isBot }) => isBot);
    if (isUsual && recording?.seats === undefined) return undefined;
    return humans.length > 0 ? humans : (recording?.seats ?? []);
  }

  private remember(): void {
    const { run, position } = this;
    const { seats } = run.game;
    if (seats?.remember === undefined) return;
    for (const [creature, memories] of this.memories)
      memories[position] = seats.remember(run.world, creature, memories[position - 1], run.events());
  }

  private cutHere(): void {
    if (!this.inThePast) return;
    this.dropFuture();
    this.recorder?.cutTo(this.position);
    this.lastTick = this.run.number;
    this.finished = this.run.outcome !== null;
    if (!this.isBroken) this.violation = undefined;
    if (this.assistedAt !== undefined) this.markAssisted();
  }

  private afterStep(): void {
    const { run } = this;
    this.finished ||= run.outcome !== null;
    const last = run.outcome !== null || (this.isReplay && !this.inThePast);
    if (this.plan.checksEveryTick || last) this.violation ??= run.violation();
  }
}
