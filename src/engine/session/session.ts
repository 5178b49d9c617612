import { STAY } from "../../core/behaviour.js";
import { counted } from "../../core/words.js";
import { requirePlayer, type Violation } from "../failures.js";
import { History } from "../history/history.js";
import { headerOf, Recorder, type Recording } from "../history/recording.js";
import { type Move, type Step, withoutDecisions } from "../history/step.js";
import type { Host } from "../host.js";
import type { Run } from "../run.js";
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
  /** It is shown in a page. Commands may not name files, and a game that the human is out of goes on by the clock. */
  readonly remote?: boolean;
  /** The seeds whose worlds the human has seen revealed. To play on in one of them is to be assisted. */
  readonly seen?: readonly number[];
  /** Otherwise only the final state is held against the invariants. */
  readonly checksEveryTick?: boolean;
  /** To replay or, in the other modes, to go on from. */
  readonly recording?: Recording;
  /** A game that was given up stays so. Otherwise whoever quit and now resumes means to go on. */
  readonly keepsQuit?: boolean;
  /** Takes each line of a recording of this run. */
  readonly record?: (line: string) => void;
}

/** A run with someone looking on: it makes the moves, reports and records them, and holds them to the invariants. */
export class Session implements Audience {
  readonly history: History;
  mode: SessionOptions["mode"];
  readonly realtime: boolean;
  readonly reveal: boolean;
  readonly detail: Detail;
  readonly remote: boolean;
  /** The furthest tick that is logged. */
  lastTick = 0;
  /** Whether the last logged step ended the game. */
  finished = false;
  /** The first invariant that broke. The run goes no further. */
  violation: Violation | undefined;
  /** How many steps had been made when the human first had help. */
  assistedAt: number | undefined;
  private recorder: Recorder | undefined;

  constructor(
    private readonly host: Host,
    readonly run: Run,
    readonly options: SessionOptions,
  ) {
    if (options.mode === "play") requirePlayer(run);
    this.history = new History(run);
    this.mode = options.mode;
    this.realtime = options.realtime ?? false;
    this.reveal = options.reveal ?? false;
    this.detail = options.detail ?? "all";
    this.remote = options.remote ?? false;
  }

  get human(): boolean {
    return this.mode === "play";
  }

  get assisted(): boolean {
    return this.assistedAt !== undefined && this.history.position >= this.assistedAt;
  }

  /** Whether logged steps lie ahead. */
  get inThePast(): boolean {
    return this.history.position < this.history.length;
  }

  /** Whether new ticks pass without a command. */
  get isClocked(): boolean {
    if (!this.human) return this.mode === "watch";
    return this.realtime || (this.remote && this.run.outcome === null && !this.run.isIn());
  }

  /** Whether `tick` has anything to do. */
  get canTick(): boolean {
    return !this.isBroken && (this.inThePast || (this.run.outcome === null && this.isClocked));
  }

  /** Whether the run stands where an invariant broke. */
  get isBroken(): boolean {
    return this.violation !== undefined && this.run.number >= this.violation.tick;
  }

  async open(): Promise<Report> {
    const { history } = this;
    const { seed, recording, record, keepsQuit } = this.options;
    const logged = recording?.steps ?? [];
    const replaying = this.mode === "replay";
    const steps = replaying ? logged : logged.filter(({ kind }) => keepsQuit || kind !== "quit").map(withoutDecisions);
    this.run.log.keeping = this.detail !== "none";
    history.start(seed, steps);
    this.assistedAt = recording?.assistedAt;
    this.lastTick = steps.filter(({ kind }) => kind === "tick").length;
    history.capturing = record !== undefined;
    if (record !== undefined) this.recorder = await this.recordUpTo(steps.length, record);
    else if (!replaying) await history.goTo(steps.length);
    this.afterStep();
    if (this.human && !this.finished && this.options.seen?.includes(seed)) this.markAssisted();
    const told = together([this.opening(), await this.playOut()]);
    return { ...this.report(null, true, told), seed };
  }

  opening(): Told {
    return tellOpening(this.run, this);
  }

  report(command: string | null, ok: boolean, told: Told): Report {
    return reportOf(this.run, this, command, ok, told);
  }

  /** The report of a step that no typed line asked for. */
  reportStep(step: Step): Report {
    const { game, world, player } = this.run;
    const typed = step.kind === "tick" && step.command !== undefined && !step.idle;
    const command = typed ? game.commands.spell(world, player, step.command as number) : null;
    return this.report(step.kind === "quit" ? "quit" : command, true, tellStep(this.run, step, this));
  }

  /** Makes a new move. */
  async play(move: Move): Promise<Step> {
    // To scrub back and play on is to undo.
    if (this.inThePast && this.human) this.markAssisted();
    this.cutHere();
    const step = await this.history.play(move);
    this.recorder?.add(step);
    this.lastTick = this.run.number;
    this.afterStep();
    return step;
  }

  /** Makes a human's move, and reports all that comes of it. */
  async playCommand(command: string | null, move: Move): Promise<Report> {
    const told = tellStep(this.run, await this.play(move), this);
    return this.report(command, true, together([told, await this.playOut()]));
  }

  /** With no clock to drive it, a game that the human has left plays itself out at once. */
  private async playOut(): Promise<Told> {
    const { run } = this;
    const parts: Told[] = [];
    while (this.human && !this.isClocked && run.outcome === null && !run.isIn() && !this.violation) {
      const step = await this.play({ kind: "tick" });
      if (parts.length < MAX_TICKS_TOLD || run.outcome !== null) parts.push(tellStep(run, step, this));
    }
    return together(parts);
  }

  /** The next step that needs no command: a logged one, or a tick in which a human does nothing. */
  async tick(): Promise<Step> {
    if (!this.inThePast) {
      const idle = this.human && this.run.isIn();
      return this.play(idle ? { kind: "tick", command: STAY, idle } : { kind: "tick" });
    }
    const step = await this.history.redo();
    this.afterStep();
    return step;
  }

  /** How many steps lead to the end of a logged tick. */
  positionOf(tick: number): number {
    const { history } = this;
    let position = 0;
    for (let ticks = 0; position < history.length; position++)
      if (history.moveAt(position).kind === "tick" && ++ticks > tick) break;
    return position;
  }

  /** Goes to the end of a logged tick, and keeps what came after. */
  async seek(tick: number): Promise<Report> {
    await this.history.goTo(this.positionOf(tick));
    this.finished ||= this.run.outcome !== null;
    return this.report(null, true, said(`Now at tick ${this.run.number} of ${this.lastTick}.`));
  }

  /** Goes back to where the run stood after `position` steps, as if the rest had never been played. */
  async takeBack(position: number): Promise<void> {
    const wasRevealed = this.finished || !this.human;
    await this.history.goTo(position);
    this.cutHere();
    if (wasRevealed) this.markAssisted();
  }

  /** Hands the player to the human, from the tick being shown. */
  async fork(): Promise<Report> {
    const { history } = this;
    const position = history.position - (this.run.outcome === "quit" ? 1 : 0);
    if (this.mode === "replay") await history.handToBehaviours(position);
    if (this.inThePast && this.human) this.markAssisted();
    await this.takeBack(position);
    this.mode = "play";
    const news = said(`You take over after ${counted(this.run.number, "tick")}.`);
    return this.report(null, true, together([news, this.opening(), await this.playOut()]));
  }

  markAssisted(): void {
    this.assistedAt = Math.min(this.assistedAt ?? Number.POSITIVE_INFINITY, this.history.position);
    this.recorder?.markAssisted();
  }

  /** Writes a recording of all that is logged. Intents are not kept in memory, so the run is played again for them. */
  async export(write: (line: string) => void): Promise<void> {
    const { history } = this;
    const { position, capturing } = history;
    history.capturing = true;
    try {
      await this.recordUpTo(history.length, write);
    } finally {
      history.capturing = capturing;
      await history.goTo(position);
    }
  }

  /** What `export` writes, as one text. */
  async recording(): Promise<string> {
    const lines: string[] = [];
    await this.export((line) => lines.push(line));
    return lines.join("");
  }

  private async recordUpTo(length: number, write: (line: string) => void): Promise<Recorder> {
    const { history } = this;
    const { game, scenario, seed } = this.run;
    const header = headerOf(game, scenario, seed);
    const recorder = new Recorder(this.host, write, {
      ...header,
      locking: this.options.recording?.locking,
      states: { ...header.states, ...(this.mode === "replay" && this.options.recording?.states) },
    });
    await history.goTo(0);
    for (;;) {
      if (this.assisted) recorder.markAssisted();
      if (history.position === length) return recorder;
      recorder.add(await history.redo());
    }
  }

  private cutHere(): void {
    const { history } = this;
    if (!this.inThePast) return;
    history.dropFuture();
    this.recorder?.cutTo(history.position);
    this.lastTick = this.run.number;
    this.finished = this.run.outcome !== null;
    if (!this.isBroken) this.violation = undefined;
    if (this.assistedAt !== undefined) this.markAssisted();
  }

  private afterStep(): void {
    const { run } = this;
    this.finished ||= run.outcome !== null;
    const last = run.outcome !== null || (this.mode === "replay" && !this.inThePast);
    if (this.options.checksEveryTick || last) this.violation ??= run.violation();
  }
}
