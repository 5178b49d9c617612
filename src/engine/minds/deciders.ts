import type { Simulation } from "../state/simulation.js";
import type { EngineName } from "./brains.js";
import { Minds } from "./minds.js";

/** Actors whose state was in no column have died with their thread, so the run must be played again from tick 0. */
export class ActorsLost extends Error {}

/** Those who decide for a run's creatures, wherever they are, and the lock that keeps them apart from the writer. */
export interface Deciders {
  /** Whether they can carry on from any saved state, or only from the start. */
  readonly stateless: boolean;
  /** A new run has started in this simulation. */
  begin(simulation: Simulation): void;
  /** The same run is about to be played again from its start. */
  forget(): void;
  /** Fills in the round's intents. */
  decide(human: number): void | Promise<void>;
  /** Makes the modes and memory that came with those intents, and the order in which they came, part of the world. */
  commit(human: number): void;
  /** Has the round resolved. True if the tick needs another. */
  resolve(): boolean;
  /** Changes the world while nobody reads it. */
  write<Result>(change: () => Result): Result;
  close(): Promise<void>;
}

/** Decides on the calling thread, which is the only one to touch the world. */
export class LocalDeciders implements Deciders {
  private simulation!: Simulation;
  private bound: Minds | undefined;

  private readonly beacon: Int32Array | undefined;

  constructor(
    private readonly engine: EngineName,
    beacon?: Int32Array,
  ) {
    this.beacon = beacon;
  }

  get stateless(): boolean {
    return this.minds().stateless;
  }

  begin(simulation: Simulation): void {
    if (simulation !== this.simulation) this.bound = undefined;
    this.simulation = simulation;
    this.forget();
  }

  forget(): void {
    this.bound?.begin(this.simulation.seed);
  }

  decide(human: number): void {
    this.minds().decide(0, this.simulation.cast.size, human);
  }

  commit(): void {}

  resolve(): boolean {
    return this.simulation.resolveRound();
  }

  write<Result>(change: () => Result): Result {
    return change();
  }

  async close(): Promise<void> {}

  /** Made on first use, since a recording replays without its behaviours. */
  private minds(): Minds {
    if (this.bound === undefined) {
      this.bound = new Minds(this.simulation, this.engine, this.beacon);
      this.bound.begin(this.simulation.seed);
    }
    return this.bound;
  }
}
