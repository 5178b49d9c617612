import { activity, SQUARES, VISITS } from "./activity.js";
import type { Dice } from "./dice.js";
import type { Layer } from "./scene.js";

/** In place of a square. */
export const NOWHERE = -1;

const SHADES = 8;

/** Where creatures stand: what a grid and a network share. Its places are numbered from 0, and called squares in both. */
export abstract class Space {
  /** By square: how many creatures of any kind are there. Its last word counts the squares that hold any. */
  private readonly crowd: Int32Array;

  constructor(
    /** How many there are. */
    readonly squares: number,
    newColumn: (length: number) => Int32Array,
  ) {
    this.crowd = newColumn(squares + 1);
    activity.words[SQUARES] = Math.max(activity.words[SQUARES], squares);
  }

  /** The other squares of a neighbourhood, each once, in a list that is the caller's to sort or shuffle. */
  neighbours(square: number): number[] {
    const found: number[] = [];
    this.forEachNeighbour(square, (neighbour) => found.push(neighbour));
    return found;
  }

  /** The same squares, without the cost of a list. */
  abstract forEachNeighbour(square: number, visit: (neighbour: number) => void): void;

  /** The fewest steps from one square to another, or `Infinity` if there is no way. */
  abstract distance(from: number, to: number): number;

  /** By square: its distance from this one. */
  abstract distancesFrom(square: number): number[];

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
    const before = this.crowd[square];
    this.crowd[square] = before + change;
    this.crowd[this.squares] += +(before === 0) - +(before + change === 0);
  }

  protected has(square: number): boolean {
    return square >>> 0 === square && square < this.squares;
  }
}

/** The one that views draw: the first among a world's members. */
export function spaceOf(world: unknown): Space | undefined {
  return Object.values(Object(world)).find((member) => member instanceof Space);
}
