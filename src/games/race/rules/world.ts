import type { Columns } from "../../../core/columns.js";
import type { Dice } from "../../../core/dice.js";
import type { Setup } from "../setup.js";
import { HEADINGS, waysIn, waysOn } from "./compass.js";

/** A word of `board` says what is on a square: the number of its runner plus one, and two flags. */
export const RUNNER = 31;
export const CARROT = 32;
export const MOUNTAIN = 64;
export const CONTENT_BITS = 7;

/** For every set of ways: how many it holds, and those ways packed four bits each. */
const WAY_SETS = Array.from({ length: 1 << HEADINGS.length }, (_, mask) => waysIn(mask & ~1));
const WAY_COUNTS = Uint8Array.from(WAY_SETS, (ways) => ways.length);
const WAY_LISTS = Int32Array.from(WAY_SETS, (ways) => ways.reduceRight((packed, way) => (packed << 4) | way, 0));

/** The race has no secrets, so this is also what a runner's tactics see. */
export class World {
  /** By runner: its square, or -1 once it is eliminated; and how many carrots it carries. */
  readonly at: Int32Array;
  readonly carried: Int32Array;
  /** By carrot: the square on which it lies, or -1 once it is carried. */
  readonly carrotAt: Int32Array;
  /** One word: the mountain's square. */
  readonly mountain: Int32Array;
  /** One word: the ticks that must pass before the time machine may fire, or -1 in a race without one. */
  readonly cooldown: Int32Array;
  /** By square: what is on it. */
  readonly board: Int32Array;
  /** By square: the set of ways that lead to a neighbour. */
  readonly exits: Int32Array;
  /** By way: what a step adds to the number of a square. */
  readonly stride: Int32Array;
  readonly martian: number;
  /** The setup's `order`, so that no tick compares strings. */
  readonly shuffles: boolean;
  readonly byArrival: boolean;

  constructor(
    readonly setup: Setup,
    columns: Columns,
  ) {
    const squares = setup.width * setup.height;
    this.at = columns.rules("at", setup.runners.length);
    this.carried = columns.rules("carried", setup.runners.length);
    this.carrotAt = columns.rules("carrotAt", setup.carrots);
    this.mountain = columns.rules("mountain", 1);
    this.cooldown = columns.rules("cooldown", 1);
    this.board = columns.derived("board", squares);
    this.exits = columns.fixed("exits", squares, (exits) => linkSquares(setup, exits));
    this.stride = columns.fixed("stride", HEADINGS.length, (stride) => {
      stride.set(HEADINGS.map(({ dx, dy }) => dy * setup.width + dx));
    });
    this.martian = setup.martian;
    this.shuffles = setup.order === "shuffled";
    this.byArrival = setup.order === "arrival";
  }

  isRacing(runner: number): boolean {
    return this.at[runner] >= 0;
  }

  /** Whether a runner may fire the time machine in the coming tick. */
  canFire(runner: number): boolean {
    return runner === this.martian && this.cooldown[0] === 0;
  }

  /** The runner on a square, or -1. */
  runnerOn(square: number): number {
    return (this.board[square] & RUNNER) - 1;
  }

  /** The contents that close a square to a runner. */
  obstacles(runner: number): number {
    // Arithmetic in place of two branches that no processor could predict.
    return (+(this.carried[runner] === 0) * MOUNTAIN) | (+(runner !== this.martian) * RUNNER);
  }

  /** The set of ways that lead a runner to an open square. */
  openWays(runner: number): number {
    const here = this.at[runner];
    if (here < 0) return 0;
    const closed = this.obstacles(runner);
    let open = 0;
    for (let ways = WAY_LISTS[this.exits[here]]; ways !== 0; ways = (ways >>> 4) | 0) {
      const way = ways & 15;
      open |= +((this.board[here + this.stride[way]] & closed) === 0) << way;
    }
    return open;
  }

  /** One of a set of ways at random, or 0 if it is empty. */
  randomWay(ways: number, dice: Dice): number {
    return (WAY_LISTS[ways] >> (dice.below(WAY_COUNTS[ways]) << 2)) & 15;
  }

  /** The moves from one square to another on an empty board. */
  distance(from: number, to: number): number {
    const { width, neighbours } = this.setup;
    const across = Math.abs((from % width) - (to % width));
    const down = Math.abs(Math.floor(from / width) - Math.floor(to / width));
    return neighbours === 4 ? across + down : Math.max(across, down);
  }
}

function linkSquares(setup: Setup, exits: Int32Array): void {
  const { width, height } = setup;
  for (const way of waysOn(setup)) {
    const { dx, dy } = HEADINGS[way];
    for (let y = Math.max(0, -dy); y < Math.min(height, height - dy); y++) {
      for (let x = Math.max(0, -dx); x < Math.min(width, width - dx); x++) exits[y * width + x] |= 1 << way;
    }
  }
}

export function pointOf({ width }: Setup, square: number): [x: number, y: number] {
  return [square % width, Math.floor(square / width)];
}

/** "[2,0]" */
export function squareName(setup: Setup, square: number): string {
  return `[${pointOf(setup, square)}]`;
}
