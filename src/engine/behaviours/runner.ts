import { NO_SENSES, NOBODY, type Senses, STAY, type Tactic } from "../../core/behaviour.js";
import { KeyedDice } from "../../core/dice.js";
import type { Game } from "../../core/game.js";
import type { Message } from "../../core/messages.js";
import type { Population } from "../../core/population.js";
import { unknownName } from "../../core/words.js";
import { creatureLabel, failureAt } from "../failures.js";
import type { IntentSource } from "../intent-source.js";
import type { Run } from "../run.js";
import { HEARTBEAT_CREATURE, HEARTBEAT_TICK, newHeartbeat } from "../threads/heartbeat.js";
import { Actors } from "./actors.js";
import type { Chart, Table } from "./chart.js";
import { compileBehaviour, type EngineName } from "./compile.js";
import { DecisionContext } from "./decision-context.js";
import { maySetTimers } from "./states.js";

/** A behaviour, bound to one world and one engine. */
interface BoundBehaviour {
  readonly view: unknown;
  readonly senses: Senses<unknown>;
  readonly tactics: readonly Tactic<unknown>[];
  readonly chart: Chart;
  readonly perceptCount: number;
  /** Undefined when it runs as an actor. */
  readonly table: Table | undefined;
  /** The table's `next`, when no timer and no message needs more than that. */
  readonly simple: Int32Array | undefined;
  readonly countsTicks: boolean;
  /** By mode: 1 if only a message can make a creature do anything. Most of a crowd is usually in such a mode. */
  readonly idle: Uint8Array | undefined;
  /** For each word that it takes: its index among the roster's. */
  readonly inbox: readonly number[];
}

/** Asks only those of a population who are alive. */
class Living {
  constructor(
    readonly population: Population,
    private readonly game: Game,
  ) {}

  isAsked(world: unknown, creature: number): boolean {
    return this.population.has(creature) && this.game.isAsked(world, creature);
  }
}

/** Where modes and memory are written: the run's own columns, or a proposal for the coordinator to commit. */
export interface BehaviourColumns {
  readonly modes: Int32Array;
  readonly memory: Int32Array;
}

/** Runs creatures' behaviours: percept, machine, tactic, intent. It reads the world and never writes to it. */
export class BehaviourRunner implements IntentSource {
  readonly stateless: boolean;
  readonly self: DecisionContext;
  private readonly behaviours: readonly BoundBehaviour[];
  /** Set when all creatures behave alike, which saves two look-ups for each. */
  private readonly only: BoundBehaviour | undefined;
  private readonly behaviourOf: Uint16Array;
  private readonly modes: Int32Array;
  private readonly living: readonly Living[] | undefined;
  private readonly dice = new KeyedDice();
  private readonly actors = new Actors();
  /** Working space: the events of the decision in hand, as indexes into its chart's. */
  private readonly events: number[] = [];

  constructor(
    private readonly run: Run,
    engine: EngineName,
    private readonly heartbeat: Int32Array = newHeartbeat(),
    { modes, memory }: BehaviourColumns = columnsFor(run),
  ) {
    const { game, cast, world, scenario, roster } = run;
    const { names } = roster;
    this.behaviours = names.map((name) => {
      const { role, senses, tactics, chart } = compileBehaviour(game, name, scenario.options);
      const table = engine === "tables" ? chart.table : undefined;
      const hears = chart.words.length > 0;
      return {
        view: role.view(world, run.player),
        senses,
        tactics,
        chart,
        perceptCount: senses.percepts.length,
        table,
        simple: hears || table?.later || table?.sends ? undefined : table?.next,
        countsTicks: hears || maySetTimers(chart.machine),
        idle: hears && table !== undefined && senses === NO_SENSES ? idleModes(chart, table) : undefined,
        inbox: chart.words.map((word) => roster.words.indexOf(word)),
      };
    });
    this.only = names.length === 1 ? this.behaviours[0] : undefined;
    this.behaviourOf = roster.indexOf;
    this.stateless = this.behaviours.every(({ chart }) => chart.table !== undefined);
    this.modes = modes;
    this.living = cast.kinds && run.columns.populations.map((population) => new Living(population, game));
    this.self = new DecisionContext(run, this.dice, memory);
  }

  get usedDice(): boolean {
    return this.dice.used;
  }

  reset(): void {
    this.dice.reseed(this.run.seed);
    this.actors.forget();
    this.self.takeSent();
  }

  decide(): void {
    const { run } = this;
    const sent = this.decideHere(0, run.cast.size, run.number, run.round);
    if (sent !== undefined) run.messenger.sendAll(sent);
  }

  /** Between ticks: the intent of one creature's behaviour, to steer it by. Nobody hears what it sends. */
  tryDeciding(creature: number): number {
    this.decideHere(creature, creature + 1, this.run.number + 1, 0);
    return this.run.intents[creature];
  }

  /** Writes the intents of creatures `from` up to `to`. One that is steered from outside gets `STAY`. */
  decideFor(from: number, to: number, tick: number, round: number): void {
    if (this.living === undefined) this.decideAmong(this.run.game, from, to, tick, round);
    else this.decideForLiving(this.living, from, to, tick, round);
    const { firstMoves } = this.run.cast;
    if (firstMoves !== undefined && round === 0) this.followScripts(firstMoves, from, to, tick);
  }

  /** Has the new modes go into the run itself, and returns what was sent. */
  private decideHere(from: number, to: number, tick: number, round: number): Message[] | undefined {
    const { run, modes } = this;
    if (modes !== run.modes) modes.set(run.modes);
    this.decideFor(from, to, tick, round);
    if (modes !== run.modes) run.modes.set(modes);
    return this.self.takeSent();
  }

  /** Most of a population's capacity is usually unused, and is passed over. */
  private decideForLiving(living: readonly Living[], from: number, to: number, tick: number, round: number): void {
    this.run.intents.fill(STAY, from, to);
    for (const asker of living) {
      const { first, end } = asker.population;
      this.decideAmong(asker, Math.max(from, first), Math.min(to, end), tick, round);
    }
  }

  private decideAmong(asker: Pick<Game, "isAsked">, from: number, to: number, tick: number, round: number): void {
    const { run, self, behaviours, behaviourOf, modes, heartbeat } = this;
    const { world, intents, percepts, steered } = run;
    self.enterRound(tick, round);
    heartbeat[HEARTBEAT_TICK] = tick;
    let creature = from;
    try {
      for (; creature < to; creature++) {
        if (steered[creature] === 1 || !asker.isAsked(world, creature)) {
          intents[creature] = STAY;
          continue;
        }
        const behaviour = this.only ?? behaviours[behaviourOf[creature]];
        if (behaviour.idle !== undefined && behaviour.idle[modes[creature]] === 1 && self.passOver(creature)) {
          percepts[creature] = 1;
          intents[creature] = STAY;
          continue;
        }
        heartbeat[HEARTBEAT_CREATURE] = creature;
        self.handTo(creature);
        const sensed = behaviour.senses.perceive(behaviour.view, self);
        const percept = isIndex(sensed, behaviour.perceptCount) ? sensed : perceptNamed(sensed, behaviour.senses);
        const mode =
          behaviour.simple === undefined
            ? this.advance(behaviour, creature, percept)
            : behaviour.simple[modes[creature] * behaviour.perceptCount + percept];
        modes[creature] = mode;
        percepts[creature] = percept + 1;
        const choice = behaviour.tactics[mode](behaviour.view, self);
        intents[creature] = typeof choice === "number" && (choice | 0) === choice ? choice : self.intentOf(choice);
      }
    } catch (error) {
      throw failureAt(`${creatureLabel(run.cast, creature)} failed`, tick, run.seed, error);
    }
    heartbeat[HEARTBEAT_CREATURE] = NOBODY;
  }

  /** Gives a machine its timers, then its messages, then its percept. Returns the mode that this leads to. */
  private advance(behaviour: BoundBehaviour, creature: number, percept: number): number {
    const { self, events, actors } = this;
    const { chart, table, inbox } = behaviour;
    const lastAsked = behaviour.countsTicks ? self.noteAsked() : 0;
    const ticks = lastAsked === 0 ? 0 : self.tick - lastAsked;
    let count = 0;
    for (let word = 0; word < inbox.length; word++) {
      const arrival = this.run.messenger.arrivalOf(creature, inbox[word], self.tick);
      if (arrival > lastAsked) events[count++] = behaviour.perceptCount + word;
    }
    events[count++] = percept;
    const mode = this.modes[creature];
    if (table !== undefined) return this.lookUp(table, chart.events.length, mode, ticks, count);
    return actors.send(creature, chart, mode, ticks, events.slice(0, count), self.send);
  }

  private lookUp({ next, later, sends }: Table, width: number, from: number, ticks: number, count: number): number {
    const { self, events } = this;
    let mode = from;
    for (let left = ticks; left > 0 && later !== undefined; left--) {
      if (sends !== undefined) for (const word of sends.later[mode]) self.send(word);
      if (later[mode] === mode) break;
      mode = later[mode];
    }
    for (let i = 0; i < count; i++) {
      const at = mode * width + events[i];
      if (sends !== undefined) for (const word of sends.next[at]) self.send(word);
      mode = next[at];
    }
    return mode;
  }

  private followScripts(scripts: readonly (readonly number[])[], from: number, to: number, tick: number): void {
    const { game, world, intents, steered } = this.run;
    for (let creature = from; creature < to; creature++) {
      const intent = scripts[creature][tick - 1];
      if (intent !== undefined && steered[creature] === 0 && game.isAsked(world, creature)) intents[creature] = intent;
    }
  }
}

/** Where a creature may look at another's state, the new states are kept apart until all have decided, as on workers. */
function columnsFor({ columns, modes, memory }: Run): BehaviourColumns {
  return { modes: columns.readsStates ? modes.slice() : modes, memory };
}

/** For a machine with one percept: the modes that have no tactic, and that neither it nor time changes. */
function idleModes({ modes, events }: Chart, { next, later, sends }: Table): Uint8Array {
  return Uint8Array.from(modes, ({ tactic }, mode) => {
    const at = mode * events.length;
    const isSilent = sends === undefined || sends.next[at].length + sends.later[mode].length === 0;
    return Number(tactic === undefined && next[at] === mode && (later?.[mode] ?? mode) === mode && isSilent);
  });
}

function isIndex(sensed: number | string, count: number): sensed is number {
  return typeof sensed === "number" && sensed >>> 0 === sensed && sensed < count;
}

function perceptNamed(sensed: unknown, { percepts }: Senses<unknown>): number {
  const percept = typeof sensed === "boolean" ? Number(sensed) : percepts.indexOf(sensed as string);
  if (percept < 0 || percept >= percepts.length) throw new Error(unknownName("percept", String(sensed), percepts));
  return percept;
}
