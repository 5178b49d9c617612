import { activity, SQUARES, VISITS } from "./activity.js";
import type { Dice } from "./dice.js";
import type { Layer } from "./scene.js";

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

/** In place of a square. */
export const NOWHERE = -1;
/** As a game's `commands`, these make each intent the direction that `Grid.step` takes. */
export const DIRECTIONS: readonly string[] = ["wait", "north", "east", "south", "west"];

const STEP_X = [0, 0, 1, 0, -1];
const STEP_Y = [0, -1, 0, 1, 0];
/** Past this many entries in all, neighbourhoods are worked out each time and not kept. */
const MAX_KEPT = 16_000_000;
const SHADES = 8;

/** Squares are numbered row by row, from 0 at the top left. */
export class Grid {
  readonly width: number;
  readonly height: number;
  /** How many there are. */
  readonly squares: number;
  private readonly wrap: boolean;
  private readonly offsets: (readonly [x: number, y: number])[] = [];
  private readonly kept: (readonly number[] | undefined)[] | undefined;
  /** By square: how many creatures of any kind are there. Its last word counts the squares that hold any. */
  private readonly crowd: Int32Array;

  constructor(
    newColumn: (length: number) => Int32Array,
    { width, height, wrap = false, radius = 1, diagonals }: GridShape,
  ) {
    if (![width, height, radius].every((size) => Number.isInteger(size) && size > 0))
      throw new RangeError("a grid's width, height and radius must be whole numbers from 1");
    [this.width, this.height, this.squares, this.wrap] = [width, height, width * height, wrap];
    for (let y = -radius; y <= radius; y++) {
      for (let x = -radius; x <= radius; x++) {
        if (diagonals || Math.abs(x) + Math.abs(y) <= radius) this.offsets.push([x, y]);
      }
    }
    this.kept = this.squares * this.offsets.length <= MAX_KEPT ? new Array(this.squares) : undefined;
    this.crowd = newColumn(this.squares + 1);
    activity.words[SQUARES] = Math.max(activity.words[SQUARES], this.squares);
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
    if (!(direction >= 1 && direction <= 4)) return square;
    const next = this.at(this.x(square) + STEP_X[direction], this.y(square) + STEP_Y[direction]);
    return next === NOWHERE ? square : next;
  }

  /** The other squares within the grid's radius, each once. It is a copy, since rules may sort or shuffle it. */
  neighbours(square: number): number[] {
    activity.words[VISITS]++;
    return (this.kept?.[square] ?? this.findNeighbours(square)).slice();
  }

  isEmpty(square: number): boolean {
    return this.crowd[square] === 0;
  }

  /** A square with no creature on it, or `NOWHERE` if there is none. */
  randomEmptySquare(dice: Dice): number {
    if (this.crowd[this.squares] === this.squares) return NOWHERE;
    for (;;) {
      const square = dice.below(this.squares);
      if (this.crowd[square] === 0) return square;
    }
  }

  /** A layer of a scene. `colours` gives "#rrggbb" by label, and `indexAt` picks one of them, or -1 for none. */
  colour(colours: Readonly<Record<string, string>>, indexAt: (square: number) => number): Layer {
    let taken = "";
    const paints = Object.entries(colours).map(([label, colour]) => {
      const glyph = [...label].find((letter) => /[!-~]/.test(letter) && !taken.includes(letter)) ?? "#";
      taken += glyph;
      return { label, colour, glyph };
    });
    return { shape: "square", paints, squares: Array.from({ length: this.squares }, (_, at) => Number(indexAt(at))) };
  }

  /** A layer that shades each square from white, for a value of 0, to `colour` for one of `most`. */
  shade(label: string, colour: string, most: number, valueAt: (square: number) => number): Layer {
    const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
    const paints = Array.from({ length: SHADES }, (_, shade) => {
      const share = shade / (SHADES - 1);
      const mixed = channels.map((full) =>
        Math.round(255 + (full - 255) * share)
          .toString(16)
          .padStart(2, "0"),
      );
      return {
        label: `${label} ${+(most * share).toPrecision(2)}`,
        colour: `#${mixed.join("")}`,
        glyph: " .:-=+*#"[shade],
      };
    });
    const shadeAt = (at: number): number =>
      Math.round(Math.max(0, Math.min(1, valueAt(at) / most || 0)) * (SHADES - 1));
    return { ...this.colour({}, shadeAt), paints };
  }

  /** For a `Population`: one of its creatures has come to a square, or has left it. */
  countAt(square: number, change: 1 | -1): void {
    activity.words[VISITS]++;
    this.crowd[square] += change;
    if (this.crowd[square] === (change === 1 ? 1 : 0)) this.crowd[this.squares] += change;
  }

  private findNeighbours(square: number): readonly number[] {
    if (!(square >= 0 && square < this.squares)) throw new RangeError(`the grid has no square ${square}`);
    const all = this.offsets.map(([x, y]) => this.at(this.x(square) + x, this.y(square) + y));
    const found = (this.wrap ? [...new Set(all)] : all).filter((other) => other !== NOWHERE && other !== square);
    if (this.kept !== undefined) this.kept[square] = found;
    return found;
  }
}
