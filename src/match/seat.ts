import { NOBODY } from "../core/behaviour.js";
import { COMMON_COMMANDS, type Reply } from "../core/commands.js";
import { InputError } from "../core/errors.js";
import type { SeatWords } from "../core/seating.js";
import { counted, listed, quote } from "../core/words.js";
import { commandIn, type Move } from "../engine/history/step.js";
import type { Host } from "../engine/host.js";
import { startedRun } from "../engine/local-run.js";
import { type Knowledge, knowledgeOf } from "./knowledge.js";
import { addressed, MAX_COMMAND_LENGTH, withoutComment } from "./lines.js";
import type { MatchHistory } from "./match-history.js";
import type { Observer } from "./observer.js";
import { isShared, type MatchPlan, type SeatPlan } from "./plan.js";
import { Referee } from "./referee.js";
import { type Audience, Reporter } from "./reporter.js";
import { aliasesOf, hasMoves, wordsFor } from "./seating.js";

const NO_HELP = "Several are playing, so nobody may cheat, ask for hints, go back or save.";

export type Order = Extract<Reply, { kind: "move" | "edit" | "quit" }>;

/** One viewer's place at a match. It reads the lines that are typed there, and answers those that need no tick. */
export class Seat implements Audience {
  /** The creature that it steers, or `NOBODY`. */
  creature: number;
  readonly reporter: Reporter;
  /** Typed lines that have not been answered. The first may be a move that waits for its tick. */
  queue: string[] = [];
  /** A command that waits for the rest of its answers. */
  unfinished: { readonly line: string; readonly prompt: string } | undefined;
  /** The last answer takes time to read. */
  isReading = false;
  isPresent: boolean;
  /** Its creature is left to its behaviour: until its viewer is back, or for good. */
  isHandedOver = false;
  hasLeft = false;
  observer: Observer | undefined;
  readonly referee: Referee | undefined;

  constructor(
    readonly plan: SeatPlan,
    private readonly match: MatchPlan,
    private readonly history: MatchHistory,
    private readonly host: Host,
  ) {
    this.creature = plan.creature ?? NOBODY;
    this.isPresent = !plan.isRemote;
    this.referee = plan.maxRefusals === undefined ? undefined : new Referee(plan.maxRefusals);
    this.reporter = new Reporter(history, this);
  }

  get words(): SeatWords {
    return wordsFor(this.history.run, this.creature, this.history.memoryOf(this.creature));
  }

  /** Why it may not cheat, ask for hints, go back or save, if it may not. */
  get refusesHelp(): string | undefined {
    return this.plan.refusesHelp ?? (isShared(this.match) ? NO_HELP : undefined);
  }

  /** Those of the `COMMON_COMMANDS` that it can use. */
  get commonCommands(): string[] {
    const { game, player } = this.history.run;
    const hasHints = game.analysis !== undefined && this.creature === player;
    const isOffered = (verb: string): boolean =>
      (verb !== "hint" || hasHints) && (verb !== "save" || this.plan.savesWith !== undefined);
    return this.refusesHelp === undefined ? COMMON_COMMANDS.filter(isOffered) : [];
  }

  /** The seed of its first report. A bot that may not know the world's gets a hash of it, for its own dice. */
  get firstSeed(): number | undefined {
    const { seed } = this.match;
    if (this.knowledge.seed) return seed;
    if (!this.plan.isBot) return undefined;
    return Number.parseInt(this.host.sha256(`dice of seat ${this.creature} in run ${seed}`).slice(0, 8), 16);
  }

  get knowledge(): Knowledge {
    return knowledgeOf(this.creature, this.plan, this.history, this.match);
  }

  /** Whether the clock must drop what is typed ahead, because the last tick brought news. */
  get isInterrupted(): boolean {
    return this.reporter.witnessed().some(({ type }) => this.history.run.game.events[type]?.interrupts);
  }

  /** Whether it steers a creature that still has moves to make. */
  get isIn(): boolean {
    return !this.isHandedOver && !this.hasLeft && hasMoves(this.history.run, this.creature);
  }

  /** Null when no command can be given. */
  get prompt(): string | null {
    if (!this.isIn || this.isOverForGood) return null;
    return this.unfinished?.prompt ?? this.words.commands.prompt?.(this.history.run.number) ?? "> ";
  }

  /** A seat that has a name takes its lines as "NAME: command" too. */
  withoutName(line: string): string {
    const { name } = this.plan;
    if (name === undefined) return line;
    return addressed(line, [name, ...aliasesOf(this.history.run.cast, this.creature)]) ?? line;
  }

  /** A script's lines keep their order. A person need not wait for the others to look round, or to leave. */
  enqueue(line: string, isTyped: boolean): void {
    const mayPass = isTyped && isShared(this.match) && this.queue.length > 0 && this.unfinished === undefined;
    const kind = mayPass ? this.kindOf(line) : undefined;
    if (kind === "quit") this.queue = [line];
    else if (kind === "query") this.queue.unshift(line);
    else this.queue.push(line);
  }

  cancel(): void {
    this.queue = [];
    this.unfinished = undefined;
  }

  /** Answers the queued lines up to one that changes the world. That one is returned, and stays until it is taken. */
  async nextOrder(): Promise<Order | undefined> {
    while (this.queue.length > 0) {
      const reply = await this.read(this.queue[0]);
      if (reply?.kind === "move" || reply?.kind === "edit" || reply?.kind === "quit") return reply;
      this.queue.splice(0, 1, ...(reply?.rest === undefined ? [] : [reply.rest]));
      if (reply?.kind !== "question" && this.forfeits()) return { kind: "quit" };
    }
    return undefined;
  }

  /** The order is about to be carried out. */
  take({ rest }: Order): void {
    const [typed] = this.queue.splice(0, 1, ...(rest === undefined ? [] : [rest]));
    if (typed !== undefined) this.answer(this.wholeLine(typed));
  }

  /** A game that several have played to its end can be looked through, but not taken up again. */
  private get isOverForGood(): boolean {
    return isShared(this.match) && this.history.finished;
  }

  /** Whether the last answer takes a program past a limit. If so, that answer is also its last. */
  private forfeits(): boolean {
    const { latest } = this.reporter;
    const excess = latest?.outcome === null ? this.referee?.judge(latest.tick, latest.ok) : undefined;
    if (excess === undefined) return false;
    this.cancel();
    this.reporter.reopen().say(`The game is forfeited: ${excess}.`);
    return true;
  }

  /** What a line would be if it were read now, unless it holds further commands. */
  private kindOf(typed: string): Reply["kind"] | undefined {
    const line = this.wholeLine(typed).toLowerCase();
    if (COMMON_COMMANDS.includes(line.split(" ")[0])) return "query";
    if (typed.length > MAX_COMMAND_LENGTH) return undefined;
    const { kind, rest } = this.interpret(line);
    return rest === undefined ? kind : undefined;
  }

  private wholeLine(typed: string): string {
    const words = withoutComment(typed).replace(/\s+/g, " ");
    return this.unfinished === undefined ? words : `${this.unfinished.line} ${words}`;
  }

  /** Begins the report that answers a line, which ends any question. */
  private answer(line: string): Reporter {
    const wasAsked = this.unfinished !== undefined;
    this.unfinished = undefined;
    this.isReading = false;
    return this.reporter.answer(line, !wasAsked);
  }

  /** What a line means to the game. Unless that is an order, the line has been answered. */
  private async read(typed: string): Promise<Reply | undefined> {
    const { history } = this;
    if (typed.length > MAX_COMMAND_LENGTH)
      return this.refuse(`${typed.slice(0, 40)}...`, "That line is longer than 64 KiB, the limit for a command.");
    const line = this.wholeLine(typed);
    const [verb] = line.toLowerCase().split(" ");
    if (COMMON_COMMANDS.includes(verb)) return this.answerCommon(verb, line, typed).then(() => undefined);
    if (this.isOverForGood) return this.refuse(line, "The game is over.");
    if (this.hasLeft) return this.refuse(line, "You have left the game.");
    if (history.run.outcome !== null)
      return this.refuse(line, "The game is over. `undo` or `restart` takes it up again.");
    if (history.isBroken) return this.refuse(line, "The run cannot go on from a broken invariant.");
    const reply = this.interpret(line.toLowerCase());
    if (reply.kind === "refusal" && this.referee !== undefined && line.toLowerCase() === "observe")
      return this.observe(line);
    const { refusesHelp } = this;
    if (reply.rest !== undefined && !this.plan.chains) return this.refuse(line, "Give one command a line.");
    if (reply.kind === "move" && !this.isIn) return this.refuse(line, "You are out of the game.");
    if (reply.kind === "edit" || (reply.kind === "query" && reply.assists)) {
      if (refusesHelp !== undefined) return this.refuse(line, refusesHelp);
      history.markAssisted();
    }
    if (reply.kind === "question") this.unfinished = { line, prompt: reply.prompt };
    if (reply.kind === "refusal") this.answer(line).say(reply.text).report({ ok: false });
    if (reply.kind === "query") {
      if (reply.isHelp) this.answerItself(line, true, this.withCommonCommands(reply.text));
      else this.answer(line).say(reply.text).report();
      this.isReading = reply.pauses === true;
    }
    return reply;
  }

  private withCommonCommands(help: string): string {
    const offered = this.commonCommands.map((verb) => (verb === "save" ? "save FILE" : verb));
    return offered.length === 0 ? help : `${help}\nYou can also type ${listed(offered, "or")}.`;
  }

  /** A line may list moves between commas, as `check` prints a walkthrough. */
  private interpret(line: string): Reply {
    const { world } = this.history.run;
    const { commands } = this.words;
    const numbered = this.observer?.interpret(line);
    if (numbered !== undefined) return numbered;
    const [, first, rest] = /^(.*?), ?([a-z].*|)$/.exec(line) ?? [];
    const reply = first === undefined ? undefined : commands.interpret(world, first);
    if (reply?.kind === "move" && reply.rest === undefined) return { ...reply, rest: rest || undefined };
    const whole = commands.interpret(world, line);
    return whole.kind === "refusal" && reply?.kind === "refusal" ? reply : whole;
  }

  private async observe(line: string): Promise<undefined> {
    const { run } = this.history;
    const { Observer } = await import("./observer.js");
    try {
      this.observer = await Observer.open(run, this.match.template ?? run.scenario, this.creature);
      this.answer(line).report({ actions: this.observer.actions });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(line, error.message);
    }
  }

  private async answerCommon(verb: string, line: string, typed: string): Promise<void> {
    const { refusesHelp } = this;
    if (refusesHelp !== undefined) return this.refuse(verb, `${quote(verb)} is refused. ${refusesHelp}`);
    if (verb === "save") return this.save(line, withoutComment(typed).slice(verb.length).trim());
    if (line.length > verb.length) return this.refuse(line, `Type "${verb}" by itself.`);
    return verb === "hint" ? this.hint(line) : this.goBack(line, verb === "undo");
  }

  private async goBack(line: string, isUndo: boolean): Promise<void> {
    const { history } = this;
    const isOwn = (move: Move): boolean =>
      move.kind !== "tick" || commandIn(move, this.creature, history.run.player)?.idle === false;
    const target = isUndo ? history.moves().slice(0, history.position).findLastIndex(isOwn) : 0;
    if (target < 0) return this.refuse(line, "There is nothing to undo.");
    const reporter = this.answer(line);
    await history.takeBack(target);
    if (isUndo) history.markAssisted();
    reporter
      .say(isUndo ? `Undone. It is tick ${history.run.number} again.` : "You start again.")
      .tellOpening()
      .report();
    this.isReading = true;
  }

  private async hint(line: string): Promise<void> {
    const { run } = this.history;
    const analysis = await run.game.analysis?.();
    if (analysis?.hint === undefined || !this.isIn || this.creature !== run.player)
      return this.refuse(line, "There is no hint to give.");
    const copy = startedRun(run.game, run.scenario, run.seed);
    copy.restore(run.save());
    const advice = analysis.hint(copy);
    this.history.markAssisted();
    this.answer(line).say(advice).report();
    this.isReading = true;
  }

  private async save(line: string, file: string): Promise<void> {
    const { history, host, plan } = this;
    const path = file.replace(/^(["'])(.*)\1$/, "$2");
    if (host.files === undefined || plan.savesWith === undefined)
      return this.refuse(line, "A game cannot be saved to a file from here. Download its recording instead.");
    if (path === "") return this.refuse(line, "Save to which file? Try `save my-game.jsonl`.");
    try {
      const command = await host.files.saveRecording(path, (write) => history.export(write), plan.savesWith);
      this.answerItself(line, true, `Saved ${counted(history.lastTick, "tick")}. To go on from here: ${command}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(line, error.message);
    }
  }

  private refuse(line: string, text: string): undefined {
    this.answerItself(line, false, text);
  }

  /** An answer that is not the game's own still ends as the game's do. */
  private answerItself(line: string, ok: boolean, text: string): void {
    const { world, outcome } = this.history.run;
    const reminder = outcome === null ? this.words.commands.reminder?.(world) : undefined;
    this.answer(line).say(text).say(reminder).report({ ok });
  }
}
