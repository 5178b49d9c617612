import { STAY } from "../../core/behaviour.js";
import { counted } from "../../core/words.js";
import { headerOf, Recorder, type Recording } from "../history/recording.js";
import { type Move, type Step, withoutDecisions } from "../history/step.js";
import type { Timeline } from "../history/timeline.js";
import type { Simulation, Violation } from "../state/simulation.js";
import { type Audience, type Detail, reportOf, said, type Told, tellOpening, tellStep, together } from "./reporter.js";
import type { Report } from "./stage.js";

/** Of the ticks that play themselves out after the human has left, this many are told, and then the last. */
const MAX_TICKS_TOLD = 10_000;

export interface SessionOptions {
  readonly mode: "play" | "watch" | "replay";
  readonly seed: number;
  readonly reveal?: boolean;
  readonly detail?: Detail;
  /** The clock ticks whether or not the human types. */
  readonly realtime?: boolean;
  /** Otherwise only the final state is held against the invariants. */
  readonly checksEveryTick?: boolean;
  /** Set when the run cannot be played again, as without the lock. */
  readonly unrepeatable?: boolean;
  /** To replay or, in the other modes, to go on from. */
  readonly recording?: Recording;
  /** Takes each line of a recording of this run. */
  readonly record?: (line: string) => void;
}

/** A run with someone looking on: it makes the moves, reports and records them, and holds them to the invariants. */
export class Session implements Audience {
  mode: SessionOptions["mode"];
  realtime: boolean;
  readonly reveal: boolean;
  readonly detail: Detail;
  /** The furthest tick that is logged. */
  lastTick = 0;
  /** Whether the last logged step ended the game. */
  finished = false;
  /** The first invariant that broke. The run goes no further. */
  violation: Violation | undefined;
  private assistedAt: number | undefined;
  private recorder: Recorder | undefined;

  constructor(
    readonly timeline: Timeline,
    readonly options: SessionOptions,
  ) {
    this.mode = options.mode;
    this.realtime = options.realtime ?? false;
    this.reveal = options.reveal ?? false;
    this.detail = options.detail ?? "all";
  }

  get simulation(): Simulation {
    return this.timeline.simulation;
  }

  get human(): boolean {
    return this.mode === "play";
  }

  get assisted(): boolean {
    return this.assistedAt !== undefined && this.timeline.position >= this.assistedAt;
  }

  /** Whether logged steps lie ahead. */
  get inThePast(): boolean {
    return this.timeline.position < this.timeline.steps.length;
  }

  /** Whether `tick` has anything to do. */
  get canTick(): boolean {
    if (this.violation !== undefined) return false;
    return (
      this.inThePast || (this.timeline.outcome === null && (this.mode === "watch" || (this.human && this.realtime)))
    );
  }

  async open(): Promise<Report> {
    const { timeline } = this;
    const { seed, recording, record } = this.options;
    const logged = recording?.steps ?? [];
    const replaying = this.mode === "replay";
    // Whoever quit and now resumes means to go on.
    const steps = replaying ? logged : logged.filter(({ kind }) => kind !== "quit").map(withoutDecisions);
    timeline.simulation.log.keeping = this.detail !== "none";
    timeline.start(seed, steps);
    this.assistedAt = recording?.assistedAt;
    this.lastTick = steps.filter(({ kind }) => kind === "tick").length;
    timeline.capturing = record !== undefined;
    if (record !== undefined) this.recorder = await this.recordUpTo(steps.length, record);
    else if (!replaying) await timeline.goTo(steps.length);
    this.afterStep();
    const told = together([this.opening(), await this.playOut()]);
    return { ...this.report(null, true, told), seed };
  }

  opening(): Told {
    return tellOpening(this.simulation, this);
  }

  report(command: string | null, ok: boolean, told: Told): Report {
    return reportOf(this.simulation, this, command, ok, told);
  }

  /** The report of a step that no typed line asked for. */
  reportStep(step: Step): Report {
    const { game, world, cast } = this.simulation;
    const typed = step.kind === "tick" && step.command !== undefined && !step.idle;
    const command = typed ? game.commands.spell(world, cast.player, step.command as number) : null;
    return this.report(step.kind === "quit" ? "quit" : command, true, tellStep(this.simulation, step, this));
  }

  /** Makes a new move. */
  async play(move: Move): Promise<Step> {
    // To scrub back and play on is to undo.
    if (this.inThePast && this.human) this.markAssisted();
    this.cutHere();
    const step = await this.timeline.play(move);
    this.recorder?.add(step);
    this.lastTick = this.simulation.number;
    this.afterStep();
    return step;
  }

  /** With no clock to drive it, a game that the human has left plays itself out at once. */
  async playOut(): Promise<Told> {
    const { simulation } = this;
    const parts: Told[] = [];
    while (this.human && !this.realtime && simulation.outcome === null && !simulation.playerIsIn() && !this.violation) {
      const step = await this.play({ kind: "tick" });
      if (parts.length < MAX_TICKS_TOLD || simulation.outcome !== null) parts.push(tellStep(simulation, step, this));
    }
    return together(parts);
  }

  /** The next step that needs no command: a logged one, or a tick in which a human does nothing. */
  async tick(): Promise<Step> {
    if (!this.inThePast) {
      const idle = this.human && this.simulation.playerIsIn();
      return this.play(idle ? { kind: "tick", command: STAY, idle } : { kind: "tick" });
    }
    const step = await this.timeline.redo();
    this.afterStep();
    return step;
  }

  /** Goes to the end of a logged tick, and keeps what came after. */
  async seek(tick: number): Promise<Report> {
    const { steps } = this.timeline;
    let position = 0;
    for (let ticks = 0; position < steps.length; position++)
      if (steps[position].kind === "tick" && ++ticks > tick) break;
    await this.timeline.goTo(position);
    this.finished ||= this.timeline.outcome !== null;
    return this.report(null, true, said(`Now at tick ${this.simulation.number} of ${this.lastTick}.`));
  }

  /** Goes back to where the run stood after `position` steps, as if the rest had never been played. */
  async takeBack(position: number): Promise<void> {
    await this.timeline.goTo(position);
    this.cutHere();
  }

  /** Hands the player to the human, from the tick being shown. */
  async fork(): Promise<Report> {
    const { timeline } = this;
    const position = timeline.position - (timeline.outcome === "quit" ? 1 : 0);
    if (this.mode === "replay") await timeline.handToBehaviours(position);
    if (this.inThePast && this.human) this.markAssisted();
    await this.takeBack(position);
    this.mode = "play";
    const news = said(`You take over after ${counted(this.simulation.number, "tick")}.`);
    return this.report(null, true, together([news, this.opening(), await this.playOut()]));
  }

  markAssisted(): void {
    this.assistedAt = Math.min(this.assistedAt ?? Number.POSITIVE_INFINITY, this.timeline.position);
    this.recorder?.markAssisted();
  }

  /** Writes a recording of all that is logged. Intents are not kept in memory, so the run is played again for them. */
  async export(write: (line: string) => void): Promise<void> {
    const { timeline } = this;
    const { position, capturing } = timeline;
    timeline.capturing = true;
    try {
      await this.recordUpTo(timeline.steps.length, write);
    } finally {
      timeline.capturing = capturing;
      await timeline.goTo(position);
    }
  }

  /** What `export` writes, as one text. */
  async recording(): Promise<string> {
    const lines: string[] = [];
    await this.export((line) => lines.push(line));
    return lines.join("");
  }

  private async recordUpTo(length: number, write: (line: string) => void): Promise<Recorder> {
    const { timeline } = this;
    const { game, scenario, seed } = this.simulation;
    const header = headerOf(game, scenario, seed);
    const recorder = new Recorder(write, {
      ...header,
      states: { ...this.options.recording?.states, ...header.states },
    });
    await timeline.goTo(0);
    for (;;) {
      if (this.assisted) recorder.markAssisted();
      if (timeline.position === length) return recorder;
      recorder.add(await timeline.redo());
    }
  }

  private cutHere(): void {
    const { timeline } = this;
    if (!this.inThePast) return;
    timeline.dropFuture();
    this.recorder?.cutTo(timeline.position);
    this.lastTick = this.simulation.number;
    this.finished = timeline.outcome !== null;
    if (this.assistedAt !== undefined) this.markAssisted();
  }

  private afterStep(): void {
    const { simulation } = this;
    this.finished ||= simulation.outcome !== null;
    const last = simulation.outcome !== null || (this.mode === "replay" && !this.inThePast);
    if (!this.options.checksEveryTick && !last) return;
    try {
      this.violation ??= simulation.violation();
    } catch (error) {
      throw simulation.failure("An invariant's check failed", error);
    }
  }
}
