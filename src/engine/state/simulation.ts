import { KeyedDice } from "../../core/dice.js";
import { messageOf, RunFailure, thrownAt } from "../../core/errors.js";
import { type Cast, type Game, NEXT_ROUND, NEXT_TICK, type Scenario, type Tick } from "../../core/game.js";
import { type Backing, ColumnStore } from "./column-store.js";
import { EventLog } from "./event-log.js";

const MAX_ROUNDS = 1000;
const UNDECIDED = -1;
/** The words of the clock column. */
const [TICK, OUTCOME, DIGEST_LOW, DIGEST_HIGH] = [0, 1, 2, 3];

/** An invariant that does not hold. */
export interface Violation {
  readonly invariant: string;
  readonly detail: string;
  readonly tick: number;
}

/** The scenario that a seed plays: itself, unless it is a new world for each seed. */
export function scenarioForSeed(game: Game, scenario: Scenario, seed: number): Scenario {
  const setup = game.vary?.(scenario.setup, seed);
  return setup === undefined ? scenario : { ...scenario, setup };
}

/**
 * One world and the rules that move it on: the code that play, watch, stress, replay and the solver all step.
 * It knows nothing of behaviours or threads. A tick is `beginTick`, then filling `intents` and calling `resolveRound`
 * until that returns false.
 */
export class Simulation implements Tick {
  readonly world: unknown;
  readonly cast: Cast;
  readonly columns: ColumnStore;
  readonly log: EventLog;
  /** The game's outcomes, then "timeout" and "quit". */
  readonly outcomes: readonly string[];
  readonly dice: KeyedDice = new KeyedDice();
  readonly intents: Int32Array;
  readonly arrival: Int32Array;
  /** By creature: the state of its machine, and its memory. */
  readonly modes: Int32Array;
  readonly memory: Int32Array;
  /** By creature: what it was last told, for inspectors. */
  readonly percepts: Int32Array;
  seed = 0;
  number = 0;
  round = 0;
  /** An index into `outcomes`, or -1 while the run goes on. */
  outcomeIndex: number = UNDECIDED;
  /** A run with a human in it has no time limit. */
  private attended = false;
  private readonly clock: Int32Array;
  private readonly maxTicks: number;
  private readonly layoutLow: number;
  private readonly layoutHigh: number;

  constructor(
    readonly game: Game,
    readonly scenario: Scenario,
    backing: Backing = "private",
  ) {
    const columns = new ColumnStore(backing);
    const cast = game.cast(scenario.setup);
    this.columns = columns;
    this.cast = cast;
    this.world = game.open(scenario.setup, columns);
    this.outcomes = [...cast.outcomes, "timeout", "quit"];
    this.maxTicks = Number(scenario.options.maxTicks);
    this.clock = columns.saved("engine.clock", 4);
    this.modes = columns.saved("engine.modes", cast.size);
    this.memory = columns.saved("engine.memory", cast.size * (cast.memoryWords ?? 0));
    this.intents = columns.scratch("engine.intents", cast.size);
    this.percepts = columns.scratch("engine.percepts", cast.size);
    this.arrival = columns.scratch("engine.arrival", cast.byArrival ? cast.size : 0);
    this.log = new EventLog(game.events);
    if (typeof backing === "string") {
      this.log.foldColumns(columns.fixedColumns);
      for (let i = 0; i < this.arrival.length; i++) this.arrival[i] = i;
    }
    this.layoutLow = this.log.low;
    this.layoutHigh = this.log.high;
  }

  get outcome(): string | null {
    return this.outcomeIndex === UNDECIDED ? null : this.outcomes[this.outcomeIndex];
  }

  /** Begins a run afresh, in the same memory. */
  start(seed: number): void {
    this.columns.clear();
    this.seed = seed;
    this.number = 0;
    this.round = 0;
    this.outcomeIndex = UNDECIDED;
    this.log.low = this.layoutLow;
    this.log.high = this.layoutHigh;
    this.log.clear();
    this.dice.reseed(seed);
    this.dice.enterRound(0, 0);
    this.dice.handTo(-1);
    this.game.start(this.world, this);
    this.log.foldColumns(this.columns.ruleColumns);
  }

  /** `attended`: a human steers the player in this tick. */
  beginTick(attended: boolean): void {
    this.attended = attended;
    this.number++;
    this.round = 0;
    this.log.clear();
  }

  /** Applies `intents`. True if the tick needs another round. */
  resolveRound(): boolean {
    this.dice.enterRound(this.number, this.round);
    this.dice.handTo(-1);
    return this.settle(this.game.resolve(this.world, this));
  }

  /** Acts on what the rules returned for a round. True if the tick needs another. */
  settle(result: number): boolean {
    if (result === NEXT_ROUND) {
      if (++this.round < MAX_ROUNDS) return true;
      throw this.failure(`The rules of ${this.game.name} asked for more than ${MAX_ROUNDS} rounds`);
    }
    this.log.fold(this.number, -1);
    if (result !== NEXT_TICK) this.endByRules(result);
    else if (this.number >= this.maxTicks && !(this.attended && this.playerIsIn())) this.timeOut();
    return false;
  }

  emit(code: number, first = 0, second = 0, third = 0): void {
    this.log.add(code, first, second, third);
  }

  edit(values: readonly number[]): void {
    this.log.clear();
    this.dice.enterRound(this.number, -1);
    this.dice.handTo(-1);
    this.game.commands.edit?.(this.world, values, this);
    this.log.foldColumns(this.columns.ruleColumns);
  }

  timeOut(): void {
    this.end(this.outcomes.length - 2);
  }

  quit(): void {
    this.log.clear();
    this.end(this.outcomes.length - 1);
  }

  /** Between ticks: whether the player still has moves to make. */
  playerIsIn(): boolean {
    return this.outcomeIndex === UNDECIDED && this.game.isAsked(this.world, this.cast.player);
  }

  /** The first of the game's invariants that does not hold now. */
  violation(): Violation | undefined {
    for (const invariant of this.game.invariants) {
      const detail = invariant.check(this.world);
      if (detail !== undefined) return { invariant: invariant.name, detail, tick: this.number };
    }
    return undefined;
  }

  /** An error that says where in which run something went wrong. */
  failure(what: string, cause?: unknown): RunFailure {
    return failureAt(what, this.number, this.seed, cause);
  }

  /** What to report when the game's own code has thrown. */
  rulesFailure(error: unknown): RunFailure {
    return error instanceof RunFailure ? error : this.failure(`The rules of ${this.game.name} failed`, error);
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

  save(): Int32Array {
    this.publish();
    return this.columns.save();
  }

  restore(saved: Int32Array): void {
    this.columns.restore(saved);
    this.catchUp();
    this.log.clear();
  }

  private endByRules(result: number): void {
    if (!(result >= 0 && result < this.cast.outcomes.length)) {
      throw this.failure(`The rules of ${this.game.name} returned ${result}, which is no outcome,`);
    }
    this.end(result);
  }

  private end(outcomeIndex: number): void {
    this.outcomeIndex = outcomeIndex;
    this.log.foldColumns(this.columns.ruleColumns);
    this.log.fold(outcomeIndex, -2);
  }
}

export function failureAt(what: string, tick: number, seed: number, cause?: unknown): RunFailure {
  const place = `${what} in tick ${tick} of seed ${seed}`;
  return new RunFailure(cause === undefined ? `${place}.` : `${place}: ${messageOf(cause)}${thrownAt(cause)}`);
}

/** "Warden (hunter)" */
export function creatureLabel(cast: Cast, creature: number): string {
  return `${cast.name(creature)} (${cast.behaviour(creature)})`;
}

export function describeViolation({ invariant, detail, tick }: Violation, game: string, seed: number): string {
  return `An invariant of ${game} broke in tick ${tick} of seed ${seed}. Rule: ${invariant}. Found: ${detail}.`;
}
