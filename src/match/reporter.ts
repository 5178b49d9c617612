import { NOBODY } from "../core/behaviour.js";
import type { GameEvent } from "../core/events.js";
import type { KnownMessage } from "../core/messages.js";
import { actionsOf } from "../core/scene.js";
import type { SeatWords } from "../core/seating.js";
import type { Passage } from "../core/telling.js";
import { counted } from "../core/words.js";
import { commandIn, type Move } from "../engine/history/step.js";
import { type Decision, traceEntry } from "./decisions.js";
import type { Knowledge } from "./knowledge.js";
import type { MatchHistory } from "./match-history.js";
import { allMessages, messagesFor, tellMessages } from "./messages.js";
import type { Observer } from "./observer.js";
import { packed } from "./packed-report.js";
import type { SeatPlan } from "./plan.js";
import type { StoryReport } from "./protocol.js";
import { outcomeFor, seatOutcome } from "./seating.js";

const NEARBY_PLACES = 64;

/** For whom reports are made. */
export interface Audience {
  readonly creature: number;
  readonly plan: SeatPlan;
  readonly knowledge: Knowledge;
  readonly words: SeatWords;
  /** Whether it has moves to make. */
  readonly isIn: boolean;
  /** Whether it has quit a game that went on. */
  readonly hasLeft: boolean;
  readonly observer: Observer | undefined;
}

/** Puts what happens into words for one seat. What is said and told gathers until `report` makes one report of it. */
export class Reporter {
  private reports: StoryReport[] = [];
  private texts: string[] = [];
  private messages: KnownMessage[] = [];
  private decisions: Decision[] = [];
  private events: (readonly GameEvent[])[] = [];
  private answering: Pick<StoryReport, "command" | "label"> = { command: null };
  private extra: Partial<StoryReport> = {};

  constructor(
    private readonly history: MatchHistory,
    private readonly audience: Audience,
  ) {}

  /** Whose `view` and commands the reports show. A spectator gets those of the usual player. */
  get subject(): number {
    return this.audience.creature === NOBODY ? this.history.run.player : this.audience.creature;
  }

  /** The next report answers this command. Call it before the command is carried out, while the scene offers it. */
  answer(command: string | null, isLabelled = true): this {
    const { keepsStory, detail } = this.audience.plan;
    const wantsLabel = command !== null && isLabelled && (keepsStory || detail === "prose");
    this.answering = { command, label: wantsLabel ? this.labelOf(command) : undefined };
    return this;
  }

  say(text: string | undefined): this {
    if (text) this.texts.push(text);
    return this;
  }

  /** Where things stand, for one who has just come to the run. */
  tellOpening(): this {
    const { run } = this.history;
    if (run.number > 0) run.forgetNews();
    return this.tell("start", false);
  }

  /** Before a logged step is played again: its report answers the command that the subject was given in it. */
  recall(move: Move): void {
    const { world, player } = this.history.run;
    const { commands } = this.audience.words;
    const given = commandIn(move, this.subject, player);
    const spelt = given?.idle === false ? commands.spell(world, this.subject, given.intent) : null;
    this.answer(move.kind === "quit" ? "quit" : spelt, move.kind !== "quit");
  }

  /** The step that has just been played. */
  tellStep(move: Move): this {
    if (move.kind === "tick") this.noteDecisions();
    const { creature, plan } = this.audience;
    if (move.kind !== "quit")
      return this.tell(move.kind, commandIn(move, creature, this.history.run.player)?.idle === true);
    if (creature !== NOBODY && this.answering.command === null && plan.name !== undefined)
      return this.say("The game has been given up.");
    return this.say(creature === NOBODY ? "The player quits." : (this.farewell ?? "You leave the game."));
  }

  /** The messages of the last step that the seat may know of. */
  overheard(): KnownMessage[] {
    const { creature, knowledge } = this.audience;
    return knowledge.allEvents || knowledge.state
      ? allMessages(this.history.run)
      : messagesFor(this.history.run, creature);
  }

  /** The events of the last step that the seat may know of. */
  witnessed(): GameEvent[] {
    const { run } = this.history;
    const { telling } = this.audience.words;
    if (this.audience.knowledge.allEvents || telling.witness === undefined) return run.events();
    return run.events().flatMap((event) => telling.witness?.(run.world, event) ?? []);
  }

  /** A bot answers every line that has no outcome, so its line waits until it has a move to make. */
  report(extra: Partial<StoryReport> = {}): void {
    const { run, assisted } = this.history;
    const { game, world } = run;
    const { creature, knowledge, plan, words, isIn, observer } = this.audience;
    const outcome = seatOutcome(run, this.audience);
    Object.assign(this.extra, extra);
    if (plan.isBot && outcome === null && !isIn) return;
    const legal = isIn ? words.commands.legal(world, creature) : [];
    const events = knowledge.events ? this.events : [];
    const { command, label } = this.answering;
    const report: StoryReport = {
      ...(plan.name !== undefined && { seat: plan.name }),
      tick: run.number,
      command,
      ok: true,
      outcome,
      text: this.texts.join("\n"),
      events: events.length === 1 ? events[0] : events.flat(),
      ...(this.messages.length > 0 && { messages: this.messages }),
      ...(plan.traced && { trace: this.decisions.map((decision) => traceEntry(run.cast, decision, run.number)) }),
      view: this.subject === NOBODY ? null : words.telling.view(world, this.subject),
      legal: creature === NOBODY ? undefined : legal.map((intent) => words.commands.spell(world, creature, intent)),
      assisted,
      digest: knowledge.digest ? run.log.digest() : undefined,
      metrics: knowledge.metrics ? run.metrics() : undefined,
      state: knowledge.state ? game.telling.state(world) : undefined,
      seed: outcome !== null && knowledge.seed ? run.seed : undefined,
      ...(label !== undefined && { label }),
      ...observer?.look(),
      ...this.extra,
    };
    this.reports.push(plan.packsReports ? packed(report) : report);
    this.texts = [];
    this.messages = [];
    this.decisions = [];
    this.events = [];
    this.answering = { command: null };
    this.extra = {};
  }

  /** The latest report, if it has not been taken. */
  get latest(): StoryReport | undefined {
    return this.reports.at(-1);
  }

  /** Takes the latest report back, so that more can be said in it. */
  reopen(): this {
    const { command, ok, text } = this.reports.pop() as StoryReport;
    this.extra = { ok };
    return this.answer(command).say(text);
  }

  get hasReports(): boolean {
    return this.reports.length > 0;
  }

  /** The reports that have not been taken yet. */
  take(): StoryReport[] {
    return this.reports.splice(0);
  }

  /** A viewer who stays is not bidden farewell, unless the prose is all that it gets. */
  private get farewell(): string | undefined {
    const { keepsStory, detail } = this.audience.plan;
    return keepsStory && detail === "prose" ? undefined : this.audience.words.commands.farewell;
  }

  private tell(kind: Passage<GameEvent>["kind"], idle: boolean): this {
    const { creature, knowledge, plan, words } = this.audience;
    if (plan.detail === "none") return this;
    const { world, number: tick } = this.history.run;
    const outcome = outcomeFor(this.history.run, creature);
    const events = this.witnessed();
    const viewer = knowledge.allEvents ? "spectator" : "player";
    const passage = { kind, viewer, tick, events, outcome, idle } as const;
    this.events.push(events);
    this.tellMessages();
    this.say(words.telling.narrate(world, passage));
    if (plan.detail !== "prose") this.say(words.telling.picture?.(world, passage));
    if (outcome === "timeout") this.say(`Time is up after ${counted(tick, "tick")}.`);
    return outcome !== null && creature !== NOBODY ? this.say(this.farewell) : this;
  }

  /** They come before the game's own words, since they were sent as the tick began. */
  private tellMessages(): void {
    const { run } = this.history;
    if (run.messenger.sent.length === 0) return;
    const { creature, knowledge } = this.audience;
    this.messages = this.messages.concat(this.overheard());
    const told = knowledge.allEvents ? allMessages(run) : messagesFor(run, creature);
    this.say(tellMessages(run, told, creature).join("\n"));
  }

  private noteDecisions(): void {
    const { knowledge, plan } = this.audience;
    if (plan.traced === undefined || !(knowledge.allEvents || knowledge.state)) return;
    const traced = new Set(plan.traced);
    for (const decision of this.history.tracer.latest) if (traced.has(decision.creature)) this.decisions.push(decision);
  }

  /** What the subject's scene calls a command, if it offers it now. */
  private labelOf(command: string): string | undefined {
    const { run } = this.history;
    if (!run.isIn(this.subject)) return undefined;
    const scene = this.audience.words.telling.scene(run.world, "player", { maxPlaces: NEARBY_PLACES });
    const attempts = [...scene.places, ...scene.links, ...scene.tokens].flatMap(({ attempt }) => attempt ?? []);
    const actions = [...actionsOf(scene), ...attempts];
    const exact = actions.find((action) => action.command === command);
    const [verb, ...rest] = command.split(" ");
    const picking = actions.find((action) => action.picks && action.command === verb);
    const picked = rest.slice(picking?.picks?.counted ? 1 : 0).join(", ");
    return exact?.label ?? picking?.label.replace(/\.*$/, `: ${picked}`);
  }
}
