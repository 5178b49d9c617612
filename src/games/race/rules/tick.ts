import { NOBODY } from "../../../core/behaviour.js";
import type { Dice } from "../../../core/dice.js";
import type { MovePlaces } from "../../../core/discipline.js";
import { NEXT_TICK, type Tick } from "../../../core/game.js";
import { NOWHERE } from "../../../core/space.js";
import { ANYWHERE, MAX_RUNNERS } from "../setup.js";
import { fires, wayOf } from "./compass.js";
import { EVENT } from "./events.js";
import { CARROT, CONTENT_BITS, MOUNTAIN, RUNNER, type World } from "./world.js";

/** From `check`: there is no move to make, or its square is not open. */
const NO_MOVE = -1;
const BLOCKED = -2;

/** The tick's order. It is filled and used up within one call of `resolve`. */
const turns = new Int32Array(MAX_RUNNERS);

export function start(world: World, { dice }: Tick): void {
  const { setup, board, at, carrotAt } = world;
  const { runners, placedCarrots } = setup;
  // What the scenario places goes down first, so that no random piece takes its square.
  if (setup.mountain !== ANYWHERE) board[setup.mountain] = MOUNTAIN;
  for (let carrot = 0; carrot < placedCarrots.length; carrot++) board[placedCarrots[carrot]] = CARROT;
  for (let runner = 0; runner < at.length; runner++) {
    if (runners[runner].start !== ANYWHERE) board[runners[runner].start] = runner + 1;
  }
  world.mountain[0] = put(board, MOUNTAIN, setup.mountain, dice);
  for (let carrot = 0; carrot < carrotAt.length; carrot++) {
    carrotAt[carrot] = put(board, CARROT, carrot < placedCarrots.length ? placedCarrots[carrot] : ANYWHERE, dice);
  }
  for (let runner = 0; runner < at.length; runner++) {
    for (let skip = 0; skip < runners[runner].skips; skip++) randomEmptySquare(board, dice);
    at[runner] = put(board, runner + 1, runners[runner].start, dice);
  }
  recharge(world);
}

export function resolve(world: World, tick: Tick): number {
  const count = takeTurns(world, tick);
  for (let turn = 0; turn < count; turn++) {
    const runner = turns[turn];
    const intent = tick.intents[runner];
    const finding = check(world, runner, intent);
    if (finding >= 0) {
      const result = apply(world, runner, intent, finding, tick);
      if (result !== NEXT_TICK) return result;
    } else drop(world, runner, intent, finding, tick);
  }
  return finish(world, tick);
}

/** What a move will find: its square, and in the low bits what is on it. Negative if the move is dropped. */
export function check(world: World, runner: number, intent: number): number {
  const here = world.at[runner];
  const way = wayOf(intent);
  if (here === NOWHERE || ((world.exits[here] >> way) & 1) === 0) return NO_MOVE;
  const square = here + world.stride[way];
  const content = world.board[square];
  return (content & world.obstacles(runner)) === 0 ? (square << CONTENT_BITS) | content : BLOCKED;
}

/** Makes a move as `check` found it. Without the lock the square may have changed since, and that is the lesson. */
export function apply(world: World, runner: number, _intent: number, finding: number, tick: Tick): number {
  const { at, board } = world;
  const square = finding >> CONTENT_BITS;
  const from = at[runner];
  lift(board, from);
  at[runner] = square;
  tick.emit(EVENT.moved, square, runner, from);
  if ((finding & RUNNER) !== 0) eliminate(world, (finding & RUNNER) - 1, runner, tick);
  board[square] = (board[square] & ~RUNNER) | (runner + 1);
  if ((finding & CARROT) !== 0 && world.carried[runner] === 0) pickUp(world, runner, square, tick);
  if ((finding & MOUNTAIN) === 0) return NEXT_TICK;
  tick.emit(EVENT.won, runner, square);
  return runner;
}

export function drop(world: World, runner: number, intent: number, finding: number, tick: Tick): void {
  if (finding === BLOCKED) tick.emit(EVENT.blocked, runner, world.at[runner] + world.stride[wayOf(intent)]);
}

/** The squares that a move reads and writes. Whoever else it touches stands on one of them. */
export function places(world: World, runner: number, intent: number): MovePlaces {
  const own = world.at[runner];
  const way = wayOf(intent);
  return { own, target: (world.exits[own] >> way) & 1 ? own + world.stride[way] : own };
}

/** After the moves, the time machine fires or charges. */
export function finish(world: World, tick: Tick): number {
  const { cooldown, martian } = world;
  if (cooldown[0] > 0) cooldown[0]--;
  else if (world.canFire(martian) && fires(tick.intents[martian])) shift(world, tick);
  return NEXT_TICK;
}

/** Puts the runners who are still racing into `turns`, and returns how many they are. */
function takeTurns(world: World, { dice, arrival }: Tick): number {
  const { shuffles, byArrival } = world;
  let count = 0;
  for (let index = 0; index < world.at.length; index++) {
    const runner = byArrival ? arrival[index] : index;
    if (!world.isRacing(runner)) continue;
    const turn = shuffles ? dice.below(count + 1) : count;
    turns[count++] = turns[turn];
    turns[turn] = runner;
  }
  return count;
}

/** Takes the runner off a square. It is `NOWHERE` only if another thread got there first. */
function lift(board: Int32Array, square: number): void {
  if (square !== NOWHERE) board[square] &= ~RUNNER;
}

function eliminate({ at, carried, board }: World, victim: number, martian: number, tick: Tick): void {
  lift(board, at[victim]);
  at[victim] = NOWHERE;
  tick.emit(EVENT.caught, at[martian], victim, martian);
  tick.emit(EVENT.eliminated, victim);
  const loot = carried[victim];
  if (loot === 0) return;
  carried[martian] += loot;
  carried[victim] = 0;
  tick.emit(EVENT.robbed, victim, martian, loot);
}

function pickUp({ carrotAt, carried, board }: World, runner: number, square: number, tick: Tick): void {
  for (let carrot = 0; carrot < carrotAt.length; carrot++) if (carrotAt[carrot] === square) carrotAt[carrot] = NOWHERE;
  board[square] &= ~CARROT;
  carried[runner] = 1;
  tick.emit(EVENT.pickedUp, runner, square);
}

function shift(world: World, tick: Tick): void {
  const { board, mountain } = world;
  const from = mountain[0];
  const square = randomEmptySquare(board, tick.dice);
  if (square !== NOWHERE) {
    board[from] &= ~MOUNTAIN;
    board[square] = MOUNTAIN;
    mountain[0] = square;
  }
  recharge(world);
  tick.emit(EVENT.shifted, mountain[0], from);
}

function recharge({ cooldown, setup }: World): void {
  cooldown[0] = setup.martian === NOBODY ? -1 : setup.shiftEvery - 1;
}

function put(board: Int32Array, content: number, wanted: number, dice: Dice): number {
  const square = wanted === ANYWHERE ? randomEmptySquare(board, dice) : wanted;
  board[square] = content;
  return square;
}

/** `NOWHERE` on a full board, which is looked for only after as many misses as there are squares. */
function randomEmptySquare(board: Int32Array, dice: Dice): number {
  for (let misses = 0; misses !== board.length || board.includes(0); misses++) {
    const square = dice.below(board.length);
    if (board[square] === 0) return square;
  }
  return NOWHERE;
}
