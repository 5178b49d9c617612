import type { Columns } from "../../core/columns.js";
import { InputError, messageOf, RunFailure, thrownAt } from "../../core/errors.js";
import type { Cast, Game } from "../../core/game.js";
import { Grid, type GridShape } from "../../core/grid.js";
import { Network, type NetworkShape } from "../../core/network.js";
import { type Nursery, Population } from "../../core/population.js";
import type { DrawnShape } from "../../core/random-links.js";
import type { Space } from "../../core/space.js";
import type { States } from "../../core/states.js";
import { quote, unknownName } from "../../core/words.js";
import { unifyNaNs } from "./nan.js";

/** A world's columns by name. Sent to another thread, shared ones stay the same memory. */
export type ColumnSet = Readonly<Record<string, Int32Array>>;

/** "private" for one thread, "shared" for new shared memory, or the columns that another thread made. */
export type Backing = "private" | "shared" | ColumnSet;

/** Up to this length a loop beats a call to `fill` or `set`. */
const SHORT = 64;
const ASCII = new TextDecoder();
const GRID_KEYS: readonly (keyof GridShape)[] = ["width", "height", "wrap", "radius", "diagonals"];
const NETWORK_KEYS: readonly ("links" | keyof DrawnShape)[] = ["links", "nodes", "degree", "shape", "rewire"];

/** A page that is not allowed shared memory has no second thread to share with. */
export function sharedWords(length: number): Int32Array {
  return new Int32Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(length * Int32Array.BYTES_PER_ELEMENT));
}

export function copyWords(source: Int32Array, target: Int32Array, from: number, to: number): void {
  if (to - from > SHORT) target.set(source.subarray(from, to), from);
  else for (let i = from; i < to; i++) target[i] = source[i];
}

/** With a buffer of its own even a short array stays put, so V8 can compile its address into the code. */
export function privateWords(length: number): Int32Array {
  return new Int32Array(new ArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

/** Owns a world's columns, and can clear, save, restore and key them without knowing what they mean. */
export class ColumnStore implements Columns {
  readonly byName: Record<string, Int32Array> = {};
  readonly fixedColumns: Int32Array[] = [];
  readonly ruleColumns: Int32Array[] = [];
  readonly populations: Population[] = [];
  readonly networks: Network[] = [];
  /** The names of the columns of real numbers. */
  readonly realNames: string[] = [];
  /** The size of a saved copy. */
  mutableWords = 0;
  /** Whether the world can read creatures' states. */
  readsStates = false;
  private readonly mutable: Int32Array[] = [];
  /** The game's columns that were given no length. */
  private readonly wholeByCreature: Int32Array[] = [];
  private readonly realByCreature: Float64Array[] = [];
  private readonly reals: (readonly [Float64Array, Int32Array])[] = [];
  private isPortable = false;
  private setupKeys: readonly string[] = [];

  constructor(
    private readonly backing: Backing,
    private readonly cast: Cast,
    private readonly run: Nursery & { readonly states: States },
  ) {}

  /** Has the game ask for its columns, and returns the world that it makes of them. */
  open(game: Game, setup: unknown): unknown {
    this.isPortable = game.maths === "portable";
    this.setupKeys = Object.keys(Object(setup));
    try {
      const world = game.open(setup, this);
      const opened = this.populations.map(({ kind }) => kind);
      const unopened = Object.keys(this.cast.kinds ?? {}).find((kind) => !opened.includes(kind));
      if (unopened === undefined) return world;
      throw new Error(`its cast has the kind ${quote(unopened)}, so it must call columns.population for that`);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new RunFailure(`The world of ${game.name} cannot be opened: ${messageOf(error)}${thrownAt(error)}`);
    }
  }

  fixed(name: string, length: number, fill: (column: Int32Array) => void): Int32Array {
    const column = this.scratch(name, length);
    if (typeof this.backing === "string") fill(column);
    this.fixedColumns.push(column);
    return column;
  }

  rules(name: string, length?: number): Int32Array {
    const column = this.derived(name, length);
    this.ruleColumns.push(column);
    return column;
  }

  derived(name: string, length?: number): Int32Array {
    const column = this.saved(name, length ?? this.cast.size);
    if (length === undefined) this.wholeByCreature.push(column);
    return column;
  }

  told(name: string, length?: number): Int32Array {
    return this.derived(name, length);
  }

  real(name: string, length?: number): Float64Array {
    const words = this.rules(name, 2 * (length ?? this.cast.size));
    const column = new Float64Array(words.buffer);
    if (this.isPortable) this.reals.push([column, words]);
    if (length === undefined) this.realByCreature.push(column);
    this.realNames.push(name);
    return column;
  }

  grid(shape: GridShape): Grid {
    this.checkKeys("grid", shape, GRID_KEYS);
    return new Grid((length) => this.derived(`engine.grid ${this.mutable.length}`, length), shape);
  }

  network(shape: NetworkShape): Network {
    this.checkKeys("network", shape, NETWORK_KEYS);
    const network = new Network(this, `engine.network ${this.networks.length}`, shape);
    this.networks.push(network);
    return network;
  }

  population(kind: string, space?: Space): Population {
    const kinds = Object.entries(this.cast.kinds ?? {});
    const index = kinds.findIndex(([name]) => name === kind);
    if (index < 0) throw new Error(unknownName("kind in the cast called", kind, Object.keys(this.cast.kinds ?? {})));
    const first = kinds.slice(0, index).reduce((sum, [, { capacity }]) => sum + capacity, 0);
    const column = (name: string, length: number, isDerived?: boolean): Int32Array =>
      this[isDerived ? "derived" : "rules"](`${kind}.${name}`, length);
    const population = new Population(kind, first, kinds[index][1].capacity, space, this.run, column);
    this.populations.push(population);
    return population;
  }

  states(): States {
    this.readsStates = true;
    return this.run.states;
  }

  /** A column that is cleared, saved and restored with the world. */
  saved(name: string, length: number): Int32Array {
    const column = this.scratch(name, length);
    if (length > 0) this.mutable.push(column);
    this.mutableWords += length;
    return column;
  }

  /** A column that threads share, but that is no part of the run's state. */
  scratch(name: string, length: number): Int32Array {
    if (Object.hasOwn(this.byName, name)) throw new Error(`Two columns are named "${name}".`);
    const { backing } = this;
    if (typeof backing !== "string") this.byName[name] = backing[name];
    else this.byName[name] = backing === "shared" ? sharedWords(length) : privateWords(length);
    return this.byName[name];
  }

  clear(): void {
    for (const column of this.mutable) {
      if (column.length > SHORT) column.fill(0);
      else for (let i = 0; i < column.length; i++) column[i] = 0;
    }
  }

  /** Clears a creature's place in each column that has one for each creature. */
  clearPlace(creature: number): void {
    for (const column of this.wholeByCreature) column[creature] = 0;
    for (const column of this.realByCreature) column[creature] = 0;
  }

  save(copy: Int32Array = new Int32Array(this.mutableWords)): Int32Array {
    let offset = 0;
    for (const column of this.mutable) {
      if (column.length > SHORT) copy.set(column, offset);
      else for (let i = 0; i < column.length; i++) copy[offset + i] = column[i];
      offset += column.length;
    }
    return copy;
  }

  restore(copy: Int32Array): void {
    let offset = 0;
    for (const column of this.mutable) {
      if (column.length > SHORT) column.set(copy.subarray(offset, offset + column.length));
      else for (let i = 0; i < column.length; i++) column[i] = copy[offset + i];
      offset += column.length;
    }
  }

  /** The rule columns, fit for a digest or a key. */
  ruleWords(): readonly Int32Array[] {
    for (const [column, words] of this.reals) unifyNaNs(column, words);
    return this.ruleColumns;
  }

  /** The rule columns as a flat string, a byte for each small value. */
  key(): string {
    const bytes: number[] = [];
    for (const column of this.ruleWords()) {
      for (let i = 0; i < column.length; i++) {
        let zigzag = ((column[i] << 1) ^ (column[i] >> 31)) >>> 0;
        for (; zigzag > 63; zigzag >>>= 6) bytes.push((zigzag & 63) | 64);
        bytes.push(zigzag);
      }
    }
    return ASCII.decode(new Uint8Array(bytes));
  }

  /** A game may hand over its whole setup, as in `columns.grid({ ...options, wrap: true })`. Its other keys are no slips. */
  private checkKeys(method: string, shape: object, known: readonly string[]): void {
    const keys = Object.keys(Object(shape));
    const excused = this.setupKeys.every((key) => keys.includes(key)) ? this.setupKeys : [];
    const stray = keys.find((key) => !known.includes(key) && !excused.includes(key));
    if (stray !== undefined) throw new Error(unknownName(`key of columns.${method} called`, stray, known));
  }
}
