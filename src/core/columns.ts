import type { Grid, GridShape } from "./grid.js";
import type { Network, NetworkShape } from "./network.js";
import type { Population } from "./population.js";
import type { Space } from "./space.js";
import type { States } from "./states.js";

/**
 * Hands out a world's state as named columns of 32-bit integers in shared memory. Every thread opens the same columns
 * by name. All but the fixed ones are zero when a run starts. With no length, a column has a place for each creature.
 */
export interface Columns {
  /** Never changes. One thread calls `fill`, once, and all share the result. */
  fixed(name: string, length: number, fill: (column: Int32Array) => void): Int32Array;
  /** The state that the rules speak of. Two worlds with equal rule columns play on alike. */
  rules(name: string, length?: number): Int32Array;
  /** An index that follows from the rule columns, kept for speed. */
  derived(name: string, length?: number): Int32Array;
  /** What the player has been told. */
  told(name: string, length?: number): Int32Array;
  /** Rule state of real numbers. */
  real(name: string, length?: number): Float64Array;
  grid(shape: GridShape): Grid;
  network(shape: NetworkShape): Network;
  /** The creatures of one of the cast's `kinds`, of whom there are none when a run starts. */
  population(kind: string, space?: Space): Population;
  /** The states of the creatures' machines. They can be read once the world is open. */
  states(): States;
}
