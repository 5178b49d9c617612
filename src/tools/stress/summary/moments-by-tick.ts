import { Moments, type StoredMoments } from "./moments.js";

const BLOCK_BITS = 12;
const BLOCK_TICKS = 1 << BLOCK_BITS;
/** Between these sizes, a value's square and any sum of such squares are exactly the sum of a few doubles. */
const [TINY, HUGE] = [2 ** -480, 2 ** 480];
/** Splits a double into two halves whose products are exact (Veltkamp). */
const SPLITTER = 2 ** 27 + 1;

/** An exact sum for each tick. What one layer loses to rounding is added to the next, which is made when it is needed. */
type Layers = Float64Array<ArrayBuffer>[];

/** The values of some ticks. A batch of long runs often has only one run, and then `first` is all that it needs. */
interface Block {
  /** Each tick's first value, or NaN. */
  readonly first: Float64Array<ArrayBuffer>;
  later?: Sums;
}

interface Sums {
  readonly runs: Float64Array<ArrayBuffer>;
  readonly min: Float64Array<ArrayBuffer>;
  readonly max: Float64Array<ArrayBuffer>;
  readonly sums: Layers;
  readonly squares: Layers;
}

/** `MomentsByTick` as data that can be sent to a thread. */
export interface PackedMoments {
  /** How many ticks it spans. */
  readonly length: number;
  readonly blocks: readonly (Block | undefined)[];
  /** What is in no block: values of extreme size, and whatever was read from a file. */
  readonly rest: readonly (readonly [tick: number, moments: StoredMoments])[];
}

/** `Moments` for each tick, just as exact, in about 60 bytes a tick. An object with big integers takes ten times that. */
export class MomentsByTick {
  length = 0;
  private readonly blocks: (Block | undefined)[] = [];
  private readonly rest = new Map<number, Moments>();

  /** It shares the blocks of `packed`, so it is only for reading. */
  static over(packed: PackedMoments): Pick<MomentsByTick, "length" | "at"> {
    const moments = new MomentsByTick();
    moments.merge({ ...packed, blocks: [] });
    for (const [index, block] of packed.blocks.entries()) moments.blocks[index] = block;
    return moments;
  }

  add(tick: number, value: number): void {
    if (tick >= this.length) this.length = tick + 1;
    if (!Number.isFinite(value)) return;
    const block = this.block(tick >>> BLOCK_BITS);
    const cell = tick & (BLOCK_TICKS - 1);
    const size = Math.abs(value);
    if (Number.isNaN(block.first[cell])) block.first[cell] = value;
    else if (size > HUGE || (size < TINY && size > 0)) this.restAt(tick).add(value);
    else addValue(laterIn(block), cell, value);
  }

  merge({ length, blocks, rest }: PackedMoments): void {
    this.length = Math.max(this.length, length);
    for (const [tick, moments] of rest) this.restAt(tick).merge(moments);
    for (const [index, theirs] of blocks.entries()) {
      if (theirs === undefined) continue;
      const start = index * BLOCK_TICKS;
      const cells = Math.min(BLOCK_TICKS, length - start);
      for (let cell = 0; cell < cells; cell++) this.add(start + cell, theirs.first[cell]);
      if (theirs.later !== undefined) addSums(laterIn(this.block(index)), theirs.later, cells);
    }
  }

  /** Undefined if the tick has no value. */
  at(tick: number): StoredMoments | undefined {
    const { first, later } = this.blocks[tick >>> BLOCK_BITS] ?? {};
    const cell = tick & (BLOCK_TICKS - 1);
    const moments = new Moments();
    if (first !== undefined) moments.add(first[cell]);
    if (later !== undefined && later.runs[cell] > 0) {
      const partsOf = (layers: Layers): number[] => layers.map((layer) => layer[cell]);
      moments.mergeParts(
        later.runs[cell],
        partsOf(later.sums),
        partsOf(later.squares),
        later.min[cell],
        later.max[cell],
      );
    }
    const rest = this.rest.get(tick);
    if (rest !== undefined) moments.merge(rest.stored());
    return moments.runs === 0 ? undefined : moments.stored();
  }

  /** Its blocks are not copied, so it holds only until more is added. */
  packed(): PackedMoments {
    const rest = Array.from(this.rest, ([tick, moments]) => [tick, moments.stored()] as const);
    return { length: this.length, blocks: this.blocks, rest };
  }

  private block(index: number): Block {
    this.blocks[index] ??= { first: new Float64Array(BLOCK_TICKS).fill(Number.NaN) };
    return this.blocks[index];
  }

  private restAt(tick: number): Moments {
    if (!this.rest.has(tick)) this.rest.set(tick, new Moments());
    return this.rest.get(tick) as Moments;
  }
}

/** The memory of its blocks, which a thread can hand over without a copy. */
export function buffersOf({ blocks }: PackedMoments): ArrayBuffer[] {
  const arraysOf = ({ runs, min, max, sums, squares }: Sums): Layers => [runs, min, max, ...sums, ...squares];
  const arrays = blocks.flatMap((block) => (block ? [block.first, ...(block.later ? arraysOf(block.later) : [])] : []));
  return arrays.map(({ buffer }) => buffer);
}

function laterIn(block: Block): Sums {
  block.later ??= {
    runs: new Float64Array(BLOCK_TICKS),
    min: new Float64Array(BLOCK_TICKS).fill(Number.POSITIVE_INFINITY),
    max: new Float64Array(BLOCK_TICKS).fill(Number.NEGATIVE_INFINITY),
    sums: [],
    squares: [],
  };
  return block.later;
}

function addValue(ours: Sums, cell: number, value: number): void {
  countIn(ours, cell, 1, value, value);
  addExactly(ours.sums, cell, value);
  const square = value * value;
  addExactly(ours.squares, cell, square);
  if ((value << 6) >> 6 === value) return;
  // Dekker's product gives what rounding took from the square. A small whole number's has lost nothing.
  const high = SPLITTER * value - (SPLITTER * value - value);
  const low = value - high;
  addExactly(ours.squares, cell, high * high - square + 2 * high * low + low * low);
}

function addSums(ours: Sums, theirs: Sums, cells: number): void {
  for (let cell = 0; cell < cells; cell++) {
    countIn(ours, cell, theirs.runs[cell], theirs.min[cell], theirs.max[cell]);
    for (const layer of theirs.sums) addExactly(ours.sums, cell, layer[cell]);
    for (const layer of theirs.squares) addExactly(ours.squares, cell, layer[cell]);
  }
}

function countIn(ours: Sums, cell: number, runs: number, min: number, max: number): void {
  ours.runs[cell] += runs;
  if (min < ours.min[cell]) ours.min[cell] = min;
  if (max > ours.max[cell]) ours.max[cell] = max;
}

/** Knuth's two-sum gives exactly what an addition lost. */
function addExactly(layers: Layers, cell: number, value: number): void {
  for (let depth = 0, left = value; left !== 0; depth++) {
    if (depth === layers.length) layers.push(new Float64Array(BLOCK_TICKS));
    const layer = layers[depth];
    const before = layer[cell];
    const sum = before + left;
    const taken = sum - before;
    layer[cell] = sum;
    left = before - (sum - taken) + (left - taken);
  }
}
