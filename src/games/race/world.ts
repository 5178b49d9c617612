import type { Columns } from "../../core/columns.js";
import { HEADINGS, LAST_WAY } from "./compass.js";
import type { Setup } from "./setup.js";

/** In place of a square: an eliminated runner, or a carrot that is carried. */
export const NOWHERE = -1;

/** A word of `board` says what is on a square: the number of its runner plus one, and two flags. */
export const RUNNER = 31;
export const CARROT = 32;
export const MOUNTAIN = 64;
export const CONTENT_BITS = 7;

/** The race has no secrets, so this is also what a runner's tactics see. */
export interface World {
  readonly setup: Setup;
  /** By runner: its square, and how many carrots it carries. */
  readonly at: Int32Array;
  readonly carried: Int32Array;
  /** By carrot: the square on which it lies. */
  readonly carrotAt: Int32Array;
  /** One word each: the mountain's square, and the ticks that must pass before the time machine may fire. */
  readonly mountain: Int32Array;
  readonly cooldown: Int32Array;
  /** By square: what is on it. */
  readonly board: Int32Array;
  /** By square: the ways that lead to a neighbour. */
  readonly exits: Int32Array;
  /** By way: what a step adds to the number of a square. */
  readonly stride: Int32Array;
}

export function open(setup: Setup, columns: Columns): World {
  const squares = setup.width * setup.height;
  return {
    setup,
    at: columns.rules("at", setup.runners.length),
    carried: columns.rules("carried", setup.runners.length),
    carrotAt: columns.rules("carrotAt", setup.carrots),
    mountain: columns.rules("mountain", 1),
    cooldown: columns.rules("cooldown", 1),
    board: columns.derived("board", squares),
    exits: columns.fixed("exits", squares, (exits) => linkSquares(setup, exits)),
    stride: Int32Array.from(HEADINGS, ({ dx, dy }) => dy * setup.width + dx),
  };
}

function linkSquares({ width, height, neighbours }: Setup, exits: Int32Array): void {
  for (const [way, { dx, dy }] of HEADINGS.entries()) {
    if (way === 0 || (neighbours === 4 && dx !== 0 && dy !== 0)) continue;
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

/** The moves from one square to another on an empty board. */
export function distance({ width, neighbours }: Setup, from: number, to: number): number {
  const across = Math.abs((from % width) - (to % width));
  const down = Math.abs(Math.floor(from / width) - Math.floor(to / width));
  return neighbours === 4 ? across + down : Math.max(across, down);
}

/** The runner in a word of `board`, or `NOBODY`. */
export function runnerIn(content: number): number {
  return (content & RUNNER) - 1;
}

export function isRacing(world: World, runner: number): boolean {
  return world.at[runner] !== NOWHERE;
}

/** The contents that close a square to a runner. */
export function obstacles(world: World, runner: number): number {
  return (world.carried[runner] > 0 ? 0 : MOUNTAIN) | (runner === world.setup.martian ? 0 : RUNNER);
}

/** The ways that lead a runner to an open square. */
export function openWays(world: World, runner: number): number {
  const { board, stride } = world;
  const here = world.at[runner];
  if (here === NOWHERE) return 0;
  const closed = obstacles(world, runner);
  let ways = world.exits[here];
  for (let way = 1; way <= LAST_WAY; way++) {
    if ((ways >> way) & 1 && (board[here + stride[way]] & closed) !== 0) ways ^= 1 << way;
  }
  return ways;
}

/** Whether a runner may fire the time machine in the coming tick. */
export function canFire(world: World, runner: number): boolean {
  return runner === world.setup.martian && world.cooldown[0] === 0 && world.setup.shiftEvery > 0;
}
