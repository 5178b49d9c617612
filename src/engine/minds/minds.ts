import { type Self, type Senses, STAY, type Tactic } from "../../core/behaviour.js";
import { KeyedDice } from "../../core/dice.js";
import { creatureLabel, type Simulation } from "../state/simulation.js";
import { Actors } from "./actors.js";
import { behavioursIn, brainOf, type EngineName } from "./brains.js";
import type { Chart } from "./chart.js";

/** The words of a beacon, in which a thread notes whom it is deciding for, so that a watchdog can name a hang. */
export const BEACON_CREATURE = 0;
export const BEACON_TICK = 1;
export const BEACON_WORDS = 2;
/** In `BEACON_CREATURE`: no behaviour is running. */
export const NOBODY = -1;

// V8 folds a file's own constants into the code, but looks an exported or imported name up at every use.
const [WHOM, WHEN, NO_INTENT] = [BEACON_CREATURE, BEACON_TICK, STAY];

class Deciding extends KeyedDice implements Self {
  id = 0;
  tick = 0;

  constructor(
    private readonly memory: Int32Array,
    private readonly memoryWords: number,
  ) {
    super();
  }

  recall(slot: number): number {
    return this.memory[this.id * this.memoryWords + slot];
  }

  remember(slot: number, value: number): void {
    if (slot >= this.memoryWords)
      throw new RangeError(`it has ${this.memoryWords} words of memory, so no slot ${slot}`);
    this.memory[this.id * this.memoryWords + slot] = value;
  }
}

/** A brain, bound to one world and one engine. */
interface Mind {
  readonly view: unknown;
  readonly senses: Senses<unknown>;
  readonly tactics: readonly Tactic<unknown>[];
  readonly chart: Chart;
  readonly perceptCount: number;
  /** Undefined when it runs as an actor. */
  readonly table: Int32Array | undefined;
}

/** Where modes and memory are written: the simulation's own columns, or a proposal for the coordinator to commit. */
export interface MindColumns {
  readonly modes: Int32Array;
  readonly memory: Int32Array;
}

/** Runs creatures' behaviours: percept, machine, tactic, intent. It reads the world and never writes to it. */
export class Minds {
  /** Whether the columns hold all that these minds know, so that they can carry on from any saved state. */
  readonly stateless: boolean;
  private readonly self: Deciding;
  private readonly minds: readonly Mind[];
  /** Set when all creatures behave alike, which saves two look-ups for each. */
  private readonly only: Mind | undefined;
  private readonly mindOf: Uint16Array;
  private readonly modes: Int32Array;
  private readonly actors = new Actors();

  constructor(
    private readonly simulation: Simulation,
    engine: EngineName,
    private readonly beacon: Int32Array = new Int32Array(BEACON_WORDS),
    { modes, memory }: MindColumns = simulation,
  ) {
    const { game, cast, world } = simulation;
    const names = behavioursIn(cast);
    this.minds = names.map((name) => {
      const { role, senses, tactics, chart } = brainOf(game, name);
      const table = engine === "tables" ? chart.table?.next : undefined;
      return {
        view: role.view(world, cast.player),
        senses,
        tactics,
        chart,
        perceptCount: senses.percepts.length,
        table,
      };
    });
    this.only = names.length === 1 ? this.minds[0] : undefined;
    this.mindOf = new Uint16Array(cast.size).map((_, creature) => names.indexOf(cast.behaviour(creature)));
    this.stateless = this.minds.every(({ chart }) => chart.table !== undefined);
    this.modes = modes;
    this.self = new Deciding(memory, cast.memoryWords ?? 0);
  }

  /** Whether any behaviour has left something to chance since `begin`. */
  get usedDice(): boolean {
    return this.self.used;
  }

  /** Starts a run, with no actor left from the one before. */
  begin(seed: number): void {
    this.self.reseed(seed);
    this.actors.forget();
  }

  /** Writes the intents of creatures `from` up to `to` for the simulation's round. The human, if any, gets `STAY`. */
  decide(from: number, to: number, human: number): void {
    const { simulation, self, minds, mindOf, modes, beacon } = this;
    const { game, world, intents, percepts, number: tick } = simulation;
    self.tick = tick;
    self.enterRound(tick, simulation.round);
    beacon[WHEN] = tick;
    let creature = from;
    try {
      for (; creature < to; creature++) {
        if (creature === human || !game.isAsked(world, creature)) {
          intents[creature] = NO_INTENT;
          continue;
        }
        beacon[WHOM] = creature;
        self.id = creature;
        self.handTo(creature);
        const mind = this.only ?? minds[mindOf[creature]];
        const percept = mind.senses.perceive(mind.view, self);
        const mode =
          mind.table === undefined
            ? this.actors.send(creature, mind.chart, modes[creature], percept, tick)
            : mind.table[modes[creature] * mind.perceptCount + percept];
        modes[creature] = mode;
        percepts[creature] = percept + 1;
        intents[creature] = mind.tactics[mode](mind.view, self);
      }
    } catch (error) {
      throw simulation.failure(`${creatureLabel(simulation.cast, creature)} failed`, error);
    }
    beacon[WHOM] = NOBODY;
  }
}
