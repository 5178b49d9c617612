import type { Stepper } from "../core/analysis.js";
import type { GameEvent } from "../core/events.js";
import type { Game, Scenario } from "../core/game.js";
import type { EngineName } from "./minds/brains.js";
import { Minds, NOBODY } from "./minds/minds.js";
import { Simulation } from "./state/simulation.js";

/** Runs on the calling thread alone, as its own coordinator. Nobody else reads its columns, so it needs no lock. */
export class LocalRun<World = unknown> implements Stepper<World> {
  readonly simulation: Simulation;
  readonly minds: Minds;

  constructor(game: Game, scenario: Scenario, engine: EngineName = "tables", beacon?: Int32Array) {
    this.simulation = new Simulation(game, scenario);
    this.minds = new Minds(this.simulation, engine, beacon);
  }

  /** A run at its start that keeps each tick's events. */
  static started<World>(game: Game, scenario: Scenario, seed: number, engine?: EngineName): LocalRun<World> {
    const run = new LocalRun<World>(game, scenario, engine);
    run.simulation.log.keeping = true;
    run.start(seed);
    return run;
  }

  get world(): World {
    return this.simulation.world as World;
  }

  get tick(): number {
    return this.simulation.number;
  }

  get outcome(): string | null {
    return this.simulation.outcome;
  }

  /** A closure, because V8 then treats this run's columns as constants for as long as it is the thread's only run. */
  readonly start = (seed: number): void => {
    this.simulation.start(seed);
    this.minds.begin(seed);
  };

  /** A closure for the same reason. */
  readonly step = (intent?: number): void => {
    const { simulation, minds } = this;
    const { size, player } = simulation.cast;
    const human = intent === undefined ? NOBODY : player;
    simulation.beginTick(intent !== undefined);
    do {
      minds.decide(0, size, human);
      if (intent !== undefined && simulation.round === 0) simulation.intents[player] = intent;
    } while (simulation.resolveRound());
  };

  events(): GameEvent[] {
    return this.simulation.log.decode();
  }

  save(): Int32Array {
    return this.simulation.save();
  }

  /** Exact when `minds.stateless`. Otherwise the actors' own context is not taken back. */
  restore(saved: Int32Array): void {
    this.simulation.restore(saved);
  }

  key(): string {
    return this.simulation.columns.key();
  }
}
