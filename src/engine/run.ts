import type { Stepper } from "../core/analysis.js";
import { NOBODY, STAY } from "../core/behaviour.js";
import { KeyedDice } from "../core/dice.js";
import { InputError, RunFailure } from "../core/errors.js";
import { type GameEvent, NO_EVENTS } from "../core/events.js";
import { type Cast, type Game, NEXT_ROUND, NEXT_TICK, type Scenario, type Tick } from "../core/game.js";
import type { Heard } from "../core/messages.js";
import type { Nursery, Population } from "../core/population.js";
import { grouped, quote, unknownName } from "../core/words.js";
import { Roster } from "./behaviours/roster.js";
import { StateReader } from "./behaviours/state-reader.js";
import { failureAt, Overflow, type Violation, WITHIN_CAPACITY } from "./failures.js";
import { type Decider, type IntentSource, NO_SOURCE } from "./intent-source.js";
import { Messenger } from "./messenger.js";
import { measure } from "./metrics.js";
import { type Backing, ColumnStore } from "./state/column-store.js";
import { EventLog } from "./state/event-log.js";

const MAX_ROUNDS = 1000;
const UNDECIDED = -1;
/** The words of the clock column. */
const [TICK, OUTCOME, DIGEST_LOW, DIGEST_HIGH, LAST_ARRIVAL] = [0, 1, 2, 3, 4];

/** One world, and the only round loop. Play, watch, stress, replay and every search step a `Run`. */
export class Run<World = unknown, Source extends IntentSource = IntentSource> implements Tick, Stepper<World>, Nursery {
  readonly world: World;
  readonly cast: Cast;
  readonly roster: Roster;
  /** The creature that a human would steer, or `NOBODY`. */
  readonly player: number;
  readonly source: Source;
  readonly columns: ColumnStore;
  readonly log: EventLog;
  readonly messenger: Messenger;
  readonly states: StateReader = new StateReader(this);
  /** The game's outcomes, then "timeout" and "quit". */
  readonly outcomes: readonly string[];
  readonly dice: KeyedDice = new KeyedDice();
  readonly intents: Int32Array;
  readonly arrival: Int32Array;
  /** By creature: the state of its machine, and its memory. */
  readonly modes: Int32Array;
  readonly memory: Int32Array;
  /** A creature's memory holds `roleWords`, then `ownWords`, and then, if the roster counts ticks, a tick. */
  readonly memoryWords: number;
  readonly roleWords: number;
  readonly ownWords: number;
  /** By creature: what it was last told, for inspectors. */
  readonly percepts: Int32Array;
  /** By creature: 1 if its intent for this tick comes from outside, so that its behaviour is not asked. */
  readonly steered: Int32Array;
  seed = 0;
  number = 0;
  round = 0;
  /** An index into `outcomes`, or -1 while the run goes on. */
  outcomeIndex: number = UNDECIDED;
  /** A human has no time limit, but a program that plays like one does. */
  limitsSteered = false;
  /** What went wrong among threads that applied their own moves, which the world alone may not show. */
  fault: Violation | undefined = undefined;
  vetted: Int32Array | undefined = undefined;
  readonly commands: [creature: number, intent: number, byBot: boolean][] = [];
  private readonly clock: Int32Array;
  private readonly maxTicks: number;
  /** With no events and no births to fold, only the state can tell one tick's digest from another's. */
  private readonly foldsState: boolean;
  private readonly layoutLow: number;
  private readonly layoutHigh: number;

  /** The scenario is one seed's own, if it varies by seed. */
  constructor(
    readonly game: Game,
    readonly scenario: Scenario,
    sourceFor: (run: Run) => Source = () => NO_SOURCE as Source,
    backing: Backing = "private",
  ) {
    const cast = game.cast(scenario.setup);
    const columns = new ColumnStore(backing, cast, this);
    this.columns = columns;
    this.cast = cast;
    this.roster = new Roster(game, cast);
    this.player = cast.player ?? NOBODY;
    this.world = columns.open(game, scenario.setup) as World;
    this.outcomes = [...cast.outcomes, "timeout", "quit"];
    this.maxTicks = Number(scenario.options.maxTicks);
    this.clock = columns.saved("engine.clock", LAST_ARRIVAL + 1);
    this.modes = columns.saved("engine.modes", cast.size);
    this.roleWords = cast.memoryWords ?? 0;
    this.ownWords = this.roster.ownWords;
    this.memoryWords = this.roleWords + this.ownWords + Number(this.roster.countsTicks);
    this.memory = columns.saved("engine.memory", cast.size * this.memoryWords);
    this.intents = columns.scratch("engine.intents", cast.size);
    this.percepts = columns.scratch("engine.percepts", cast.size);
    this.steered = columns.scratch("engine.steered", cast.size);
    this.arrival = columns.scratch("engine.arrival", cast.byArrival ? cast.size : 0);
    this.messenger = new Messenger(this, this.clock.subarray(LAST_ARRIVAL));
    this.log = new EventLog(game.events);
    if (typeof backing === "string") {
      this.log.foldColumns(columns.fixedColumns);
      for (let i = 0; i < this.arrival.length; i++) this.arrival[i] = i;
    }
    this.foldsState = game.events === NO_EVENTS && columns.populations.length === 0;
    this.layoutLow = this.log.low;
    this.layoutHigh = this.log.high;
    this.source = sourceFor(this);
  }

  get tick(): number {
    return this.number;
  }

  get outcome(): string | null {
    return this.outcomeIndex === UNDECIDED ? null : this.outcomes[this.outcomeIndex];
  }

  get isQuiet(): boolean {
    return this.messenger.isQuiet;
  }

  /** Begins afresh, in the same memory. It is a closure so that V8 compiles this run's columns into it as constants. */
  readonly start = (seed: number): void => {
    this.seed = seed;
    this.dropCommands();
    this.source.reset();
    this.write(() => this.placePieces());
  };

  /** Plays one tick, with an intent for the player or else by its behaviour. It is a closure for the same reason. */
  readonly step = (intent?: number): Promise<void> | void => {
    if (intent !== undefined) this.steer(this.player, intent);
    return this.playTick(this.source);
  };

  /** Gives a creature its intent for the coming tick. */
  steer(creature: number, intent: number, byBot = false): void {
    this.steered[creature] = 1;
    this.commands.push([creature, intent, byBot]);
  }

  /** It returns a promise only if the decider does. */
  playTick(decider: Decider): Promise<void> | void {
    this.number++;
    this.round = 0;
    this.forgetNews();
    return this.playRounds(decider);
  }

  /** Has the game's rules, or some part of them, act on the round. */
  applyRules(part?: (world: unknown, tick: Tick) => number): number {
    this.dice.enterRound(this.number, this.round);
    this.dice.handTo(NOBODY);
    const result = part === undefined ? this.game.resolve(this.world, this) : part(this.world, this);
    return typeof result === "number" ? result : this.outcomeNamed(result);
  }

  renew(creature: number, isReused: boolean, state?: string): void {
    // The columns were cleared just before `start`, so what an unused place holds there was put in for its creature.
    if (isReused || this.number > 0) this.columns.clearPlace(creature);
    this.modes[creature] = state === undefined ? 0 : this.states.birthMode(creature, state);
    this.messenger.emptyInbox(creature);
    this.percepts[creature] = 0;
    this.intents[creature] = STAY;
    for (let word = 0; word < this.memoryWords; word++) this.memory[creature * this.memoryWords + word] = 0;
    this.log.fold(creature, -3);
  }

  overflow({ kind, capacity }: Population): never {
    const remedy =
      "capacity" in this.game.options ? "Raise it with --set capacity=N." : "Raise it in the game's `cast`.";
    const what = `The kind ${quote(kind)} outgrew its capacity of ${grouped(capacity)}`;
    const violation = { invariant: WITHIN_CAPACITY, detail: `${what}. ${remedy}`, tick: this.number };
    throw new Overflow(`${this.failure(what).message} ${remedy}`, violation);
  }

  emit(code: number, first = 0, second = 0, third = 0): void {
    this.log.add(code, first, second, third);
  }

  send(word: string, to?: number, sender: number = NOBODY): void {
    const message = { word, sender, to };
    this.messenger.check(message);
    if (sender !== NOBODY && !this.exists(sender))
      throw new RangeError(`there is no creature ${sender} to send a message`);
    this.messenger.send(message);
  }

  /** Drops the events and messages that were kept for viewers. */
  forgetNews(): void {
    this.log.clear();
    if (this.messenger.sent.length > 0) this.messenger.sent = [];
  }

  edit(values: readonly number[]): void {
    this.write(() => {
      this.forgetNews();
      this.dice.enterRound(this.number, -1);
      this.dice.handTo(NOBODY);
      this.game.commands.edit?.(this.world, values, this);
      this.log.foldColumns(this.columns.ruleWords());
    });
  }

  quit(): void {
    this.forgetNews();
    this.write(() => this.end(this.outcomes.length - 1));
  }

  /** False for a number that no creature has now. */
  exists(creature: number): boolean {
    const { populations } = this.columns;
    if (populations.length === 0) return creature >= 0 && creature < this.cast.size;
    for (const population of populations) if (population.has(creature)) return true;
    return false;
  }

  /** Between ticks: whether a creature, by default the player, still has moves to make. */
  isIn(creature: number = this.player): boolean {
    return this.outcomeIndex === UNDECIDED && creature !== NOBODY && this.game.isAsked(this.world, creature);
  }

  /** The commands that a creature may give now. */
  legalCommands(creature: number): string[] {
    const { commands } = this.game;
    const intents = this.isIn(creature) ? commands.legal(this.world, creature) : [];
    return intents.map((intent) => commands.spell(this.world, creature, intent));
  }

  /** The first of the game's invariants that does not hold now. */
  violation(): Violation | undefined {
    if (this.fault !== undefined) return this.fault;
    try {
      for (const invariant of this.game.invariants) {
        const detail = invariant.check(this.world);
        if (detail !== undefined) return { invariant: invariant.name, detail, tick: this.number };
      }
      return undefined;
    } catch (error) {
      throw this.failure("An invariant's check failed", error);
    }
  }

  /** Undefined in a game that has none. */
  metrics(): Record<string, number> | undefined {
    const { metrics } = this.game;
    if (metrics === undefined) return undefined;
    return Object.fromEntries(Object.entries(metrics).map(([name, read]) => [name, measure(this, name, read)]));
  }

  events(): GameEvent[] {
    return this.log.decode();
  }

  key(): string {
    return this.columns.key();
  }

  lastSentTo(creature: number, word: string): Heard | undefined {
    return this.messenger.heard(creature, word, this.number + 1);
  }

  save(into?: Int32Array): Int32Array {
    this.publish();
    return this.columns.save(into);
  }

  /** Takes up another seed's run from where it was saved. The source must be stateless, and on this thread. */
  switchTo(seed: number, saved: Int32Array): void {
    this.seed = seed;
    this.dice.reseed(seed);
    this.source.reset();
    this.columns.restore(saved);
    this.catchUp();
  }

  /** Exact when the source is stateless. Otherwise the actors' own context is not taken back. */
  restore(saved: Int32Array): void {
    this.fault = undefined;
    this.forgetNews();
    this.write(() => {
      this.columns.restore(saved);
      this.catchUp();
    });
  }

  /** Writes the tick, the outcome and the digest to the columns, where other threads and `save` find them. */
  publish(): void {
    this.clock[TICK] = this.number;
    this.clock[OUTCOME] = this.outcomeIndex;
    this.clock[DIGEST_LOW] = this.log.low;
    this.clock[DIGEST_HIGH] = this.log.high;
  }

  /** Reads what `publish` wrote. */
  catchUp(): void {
    this.number = this.clock[TICK];
    this.outcomeIndex = this.clock[OUTCOME];
    this.log.low = this.clock[DIGEST_LOW];
    this.log.high = this.clock[DIGEST_HIGH];
  }

  /** An error that says where in which run something went wrong. */
  failure(what: string, cause?: unknown): RunFailure {
    return failureAt(what, this.number, this.seed, cause);
  }

  /** What to throw for an error that came out of the game's rules. */
  rulesFailure(error: unknown): Error {
    const isExplained = error instanceof RunFailure || error instanceof InputError || error instanceof Overflow;
    return isExplained ? error : this.failure(`The rules of ${this.game.name} failed`, error);
  }

  private playRounds(decider: Decider): Promise<void> | void {
    do {
      const waiting = decider.decide();
      if (waiting !== undefined) return this.playOnAfter(waiting, decider);
    } while (this.source.exclusively === undefined ? this.resolveRound(decider) : this.resolveShared(decider));
  }

  private async playOnAfter(waiting: Promise<void>, decider: Decider): Promise<void> {
    await waiting;
    if (this.resolveShared(decider)) await this.playRounds(decider);
  }

  private resolveShared(decider: Decider): boolean {
    return this.write(() => this.resolveRound(decider));
  }

  private placePieces(): void {
    this.columns.clear();
    this.fault = undefined;
    this.number = 0;
    this.round = 0;
    this.outcomeIndex = UNDECIDED;
    this.log.low = this.layoutLow;
    this.log.high = this.layoutHigh;
    this.forgetNews();
    this.dice.reseed(this.seed);
    this.dice.enterRound(0, 0);
    this.dice.handTo(NOBODY);
    for (const network of this.columns.networks) network.draw(this.dice);
    this.game.start(this.world, this);
    this.log.foldColumns(this.columns.ruleWords());
  }

  /** True if the tick needs another round. */
  private resolveRound(decider: Decider): boolean {
    if (this.commands.length > 0 && this.round === 0) this.obeyCommands();
    let result: number;
    try {
      decider.commit?.();
      result = decider.resolve === undefined ? this.applyRules() : decider.resolve();
    } catch (error) {
      throw this.rulesFailure(error);
    } finally {
      this.vetted = undefined;
    }
    if (result === NEXT_ROUND) {
      if (++this.round < MAX_ROUNDS) return true;
      throw this.failure(`The rules of ${this.game.name} asked for more than ${MAX_ROUNDS} rounds`);
    }
    this.log.fold(this.number, -1);
    if (this.foldsState) this.log.foldColumns(this.columns.ruleWords());
    if (result !== NEXT_TICK) this.endByRules(result);
    else if (this.number >= this.maxTicks && !this.isAttended()) this.end(this.outcomes.length - 2);
    if (this.commands.length > 0) this.dropCommands();
    return false;
  }

  private obeyCommands(): void {
    for (const [creature, intent] of this.commands) this.intents[creature] = intent;
  }

  private dropCommands(): void {
    while (this.commands.length > 0) this.steered[(this.commands.pop() as Run["commands"][number])[0]] = 0;
  }

  private isAttended(): boolean {
    return !this.limitsSteered && this.commands.some(([creature, , byBot]) => !byBot && this.isIn(creature));
  }

  /** Changes the world, under the write lock if other threads can see it. */
  private write<Result>(change: () => Result): Result {
    try {
      if (this.source.exclusively === undefined) return change();
      return this.source.exclusively(() => {
        const result = change();
        this.publish();
        return result;
      });
    } catch (error) {
      throw this.rulesFailure(error);
    }
  }

  /** A game from `defineGame` may return the name of an outcome, or nothing. */
  private outcomeNamed(name: string | undefined): number {
    const { outcomes } = this.cast;
    if (name === undefined) return NEXT_TICK;
    if (outcomes.includes(name)) return outcomes.indexOf(name);
    throw new Error(unknownName("outcome in its cast called", String(name), outcomes));
  }

  private endByRules(result: number): void {
    if (!(result >= 0 && result < this.cast.outcomes.length)) {
      throw this.failure(`The rules of ${this.game.name} returned ${result}, which is no outcome,`);
    }
    this.end(result);
  }

  private end(outcomeIndex: number): void {
    this.outcomeIndex = outcomeIndex;
    this.log.foldColumns(this.columns.ruleWords());
    this.log.fold(outcomeIndex, -2);
  }
}
