/** A named stretch of an observation: `size` numbers, each from `low` (0 unless given) to `high`. */
export interface Field {
  readonly name: string;
  readonly size: number;
  readonly low?: number;
  readonly high: number;
  /** Its numbers may be fractions. */
  readonly real?: boolean;
}

/** Bytes if every field fits in them, and floats if any is real. */
export type Observation = Uint8Array | Int32Array | Float64Array;

/**
 * A scenario as a learning agent meets it: numbers in, a numbered action out, and a reward. The functions run at every
 * step, so they should allocate nothing. They may read only what the player has been told.
 */
export interface Task<World> {
  /** The parts of an observation, end to end. */
  readonly fields: readonly Field[];
  /** Every value is known to fit its field, so none is checked. */
  readonly alwaysFits?: boolean;
  /** The name of each action. */
  readonly actions: readonly string[];
  /** Fills in an observation that is all zeros. */
  observe(world: World, observation: Observation): void;
  /** In a mask that is all zeros, sets a 1 for each action that the player may take now. */
  allow(world: World, mask: Uint8Array): void;
  /** The player's intent for an action that is allowed. */
  intent(world: World, action: number): number;
  /** The sum of the rewards so far. A step's reward is what it adds to this. */
  score(world: World, outcome: string | null): number;
}

/** A scenario's task. For a scenario that is a new world for each seed, one task serves all of those worlds. */
export interface Learning<Setup, World> {
  task(setup: Setup): Task<World>;
  /** The same for a program in another creature's seat. */
  taskFor?(setup: Setup, creature: number): Task<World>;
}
