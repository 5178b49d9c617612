import { NOBODY, type Senses, STAY, type Tactic } from "../../core/behaviour.js";
import { KeyedDice } from "../../core/dice.js";
import type { Game } from "../../core/game.js";
import type { Population } from "../../core/population.js";
import { unknownName } from "../../core/words.js";
import { creatureLabel, failureAt } from "../failures.js";
import type { IntentSource } from "../intent-source.js";
import type { Run } from "../run.js";
import { HEARTBEAT_CREATURE, HEARTBEAT_TICK, newHeartbeat } from "../threads/heartbeat.js";
import { Actors } from "./actors.js";
import type { Chart, Table } from "./chart.js";
import { behavioursIn, compileBehaviour, type EngineName } from "./compile.js";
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
  /** The table's `next`, when no timer needs more than that. */
  readonly untimed: Int32Array | undefined;
  readonly countsTicks: boolean;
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

  constructor(
    private readonly run: Run,
    engine: EngineName,
    private readonly heartbeat: Int32Array = newHeartbeat(),
    { modes, memory }: BehaviourColumns = run,
  ) {
    const { game, cast, world } = run;
    const names = behavioursIn(cast);
    this.behaviours = names.map((name) => {
      const { role, senses, tactics, chart } = compileBehaviour(game, name);
      const table = engine === "tables" ? chart.table : undefined;
      return {
        view: role.view(world, run.player),
        senses,
        tactics,
        chart,
        perceptCount: senses.percepts.length,
        table,
        untimed: table?.later === undefined ? table?.next : undefined,
        countsTicks: maySetTimers(chart.machine),
      };
    });
    this.only = names.length === 1 ? this.behaviours[0] : undefined;
    this.behaviourOf = new Uint16Array(cast.size).map((_, creature) => names.indexOf(cast.behaviour(creature)));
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
  }

  decide(): void {
    const { cast, number, round } = this.run;
    this.decideFor(0, cast.size, number, round);
  }

  /** Writes the intents of creatures `from` up to `to`. One that is steered from outside gets `STAY`. */
  decideFor(from: number, to: number, tick: number, round: number): void {
    if (this.living === undefined) this.decideAmong(this.run.game, from, to, tick, round);
    else this.decideForLiving(this.living, from, to, tick, round);
    const { firstMoves } = this.run.cast;
    if (firstMoves !== undefined && round === 0) this.followScripts(firstMoves, from, to, tick);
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
        heartbeat[HEARTBEAT_CREATURE] = creature;
        self.handTo(creature);
        const behaviour = this.only ?? behaviours[behaviourOf[creature]];
        const sensed = behaviour.senses.perceive(behaviour.view, self);
        const percept = isIndex(sensed, behaviour.perceptCount) ? sensed : perceptNamed(sensed, behaviour.senses);
        const mode =
          behaviour.untimed === undefined
            ? this.advance(behaviour, creature, percept)
            : behaviour.untimed[modes[creature] * behaviour.perceptCount + percept];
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

  /** The next mode of a machine that runs as an actor, or has timers. */
  private advance(behaviour: BoundBehaviour, creature: number, percept: number): number {
    const { table } = behaviour;
    let mode = this.modes[creature];
    let ticks = behaviour.countsTicks ? this.self.ticksSinceAsked() : 0;
    if (table?.later === undefined) return this.actors.send(creature, behaviour.chart, mode, ticks, percept);
    for (; ticks > 0 && table.later[mode] !== mode; ticks--) mode = table.later[mode];
    return table.next[mode * behaviour.perceptCount + percept];
  }

  private followScripts(scripts: readonly (readonly number[])[], from: number, to: number, tick: number): void {
    const { game, world, intents, steered } = this.run;
    for (let creature = from; creature < to; creature++) {
      const intent = scripts[creature][tick - 1];
      if (intent !== undefined && steered[creature] === 0 && game.isAsked(world, creature)) intents[creature] = intent;
    }
  }
}

function isIndex(sensed: number | string, count: number): sensed is number {
  return typeof sensed === "number" && sensed >>> 0 === sensed && sensed < count;
}

function perceptNamed(sensed: unknown, { percepts }: Senses<unknown>): number {
  const percept = typeof sensed === "boolean" ? Number(sensed) : percepts.indexOf(sensed as string);
  if (percept < 0 || percept >= percepts.length) throw new Error(unknownName("percept", String(sensed), percepts));
  return percept;
}
