import { activity, VISITS } from "./activity.js";
import { NOWHERE, Space } from "./space.js";

export interface GridShape {
  readonly width: number;
  readonly height: number;
  /** Each edge joins the opposite one. Otherwise the edges are walls. */
  readonly wrap?: boolean;
  /** How far a neighbourhood reaches. The default is 1. */
  readonly radius?: number;
  /** Whether a diagonal step counts as one, which gives eight neighbours in place of four. */
  readonly diagonals?: boolean;
}

/** As a game's `commands`, these make each intent the direction that `Grid.step` takes. */
export const DIRECTIONS: readonly string[] = ["wait", "north", "east", "south", "west"];
/** The same for `Grid.compassStep`. */
export const COMPASS: readonly string[] = [...DIRECTIONS, "northeast", "southeast", "southwest", "northwest"];

const STEP_X = [0, 0, 1, 0, -1, 1, 1, -1, -1];
const STEP_Y = [0, -1, 0, 1, 0, -1, 1, 1, -1];
/** Past this many entries in all, neighbourhoods are worked out each time and not kept. */
const MAX_KEPT = 16_000_000;

/** Squares are numbered row by row, from 0 at the top left. */
export class Grid extends Space {
  readonly width: number;
  readonly height: number;
  private readonly wrap: boolean;
  private readonly radius: number;
  private readonly diagonals: boolean;
  private readonly offsets: (readonly [x: number, y: number])[] = [];
  /** Away from the edges, a square's neighbours lie these distances from it. Those of the others are kept by square. */
  private readonly strides: Int32Array;
  private readonly kept = new Map<number, readonly number[]>();

  constructor(
    newColumn: (length: number) => Int32Array,
    { width, height, wrap = false, radius = 1, diagonals = false }: GridShape,
  ) {
    if (![width, height, radius].every((size) => Number.isInteger(size) && size > 0))
      throw new RangeError("a grid's width, height and radius must be whole numbers from 1");
    super(width * height, newColumn);
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.radius = radius;
    this.diagonals = diagonals;
    for (let y = -radius; y <= radius; y++) {
      for (let x = -radius; x <= radius; x++) {
        if (diagonals || Math.abs(x) + Math.abs(y) <= radius) this.offsets.push([x, y]);
      }
    }
    this.strides = Int32Array.from(this.offsets, ([x, y]) => y * width + x).filter((stride) => stride !== 0);
  }

  x(square: number): number {
    return square % this.width;
  }

  y(square: number): number {
    return (square / this.width) | 0;
  }

  /** The square at a position, which wraps if the grid does. Beyond a wall it is `NOWHERE`. */
  at(x: number, y: number): number {
    const { width, height } = this;
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new RangeError(`the grid has no position ${x}, ${y}`);
    if (x >= 0 && x < width && y >= 0 && y < height) return y * width + x;
    return this.wrap ? (((y % height) + height) % height) * width + (((x % width) + width) % width) : NOWHERE;
  }

  /** Where a step leads: 1 north, 2 east, 3 south, 4 west. Any other, or one into a wall, stays put. */
  step(square: number, direction: number): number {
    return direction <= 4 ? this.compassStep(square, direction) : square;
  }

  /** The same with diagonal steps: 5 northeast, 6 southeast, 7 southwest, 8 northwest. */
  compassStep(square: number, direction: number): number {
    if (!(direction >= 1 && direction <= 8)) return square;
    const y = this.y(square);
    const next = this.at(square - y * this.width + STEP_X[direction], y + STEP_Y[direction]);
    return next === NOWHERE ? square : next;
  }

  /** The other squares within the grid's radius, each once. */
  forEachNeighbour(square: number, visit: (neighbour: number) => void): void {
    activity.words[VISITS]++;
    if (!this.has(square)) throw new RangeError(`the grid has no square ${square}`);
    const { width, height, radius, strides } = this;
    const y = this.y(square);
    const x = square - y * width;
    if (x >= radius && y >= radius && x < width - radius && y < height - radius) {
      for (let i = 0; i < strides.length; i++) visit(square + strides[i]);
      return;
    }
    const found = this.kept.get(square) ?? this.findNeighbours(square);
    for (let i = 0; i < found.length; i++) visit(found[i]);
  }

  /** It takes no notice of the grid's radius. */
  distance(from: number, to: number): number {
    for (const square of [from, to]) if (!this.has(square)) throw new RangeError(`the grid has no square ${square}`);
    const across = this.gap(this.x(from), this.x(to), this.width);
    const down = this.gap(this.y(from), this.y(to), this.height);
    return this.diagonals ? Math.max(across, down) : across + down;
  }

  distancesFrom(square: number): number[] {
    activity.words[VISITS]++;
    return Array.from({ length: this.squares }, (_, other) => this.distance(square, other));
  }

  private gap(one: number, other: number, length: number): number {
    const gap = Math.abs(one - other);
    return this.wrap ? Math.min(gap, length - gap) : gap;
  }

  private findNeighbours(square: number): readonly number[] {
    const all = this.offsets.map(([x, y]) => this.at(this.x(square) + x, this.y(square) + y));
    const found = (this.wrap ? [...new Set(all)] : all).filter((other) => other !== NOWHERE && other !== square);
    if (this.kept.size * this.offsets.length < MAX_KEPT) this.kept.set(square, found);
    return found;
  }
}
