import { NEXT_ROUND, NEXT_TICK, type Tick } from "../../../core/game.js";
import { AROUND, has, lowest, only } from "./cave.js";
import { dropRooms, flitRooms, settleRooms } from "./choices.js";
import { BY_ARROW, BY_GUESS, EATEN, EVENT, FELL, GUESSED_WRONG, SHOT_SELF } from "./events.js";
import { ATTACK, CARRY, GUESS, roomCount, roomOf, SHOOT, verbOf } from "./intents.js";
import {
  ARMED,
  ARROW_FELL,
  LAIRS,
  noteEntry,
  noteNoWumpus,
  noteSnatch,
  noteSurvival,
  noteWumpusLeft,
  OVER,
} from "./notebook.js";
import { warn } from "./placing.js";
import { ASKED, BLUNDERED, INTRUDED, MOVE, QUESTION, ROAM, SNATCH, SNATCHES, WOKEN } from "./turn.js";
import {
  ARROW,
  BATS1,
  BATS2,
  FIRST_BAT,
  HELD,
  PIT1,
  PIT2,
  PLAYER,
  pieceOfBat,
  SECOND_BAT,
  type World,
  WUMPUS,
} from "./world.js";

export const OUTCOMES: readonly string[] = ["won", "lost"];
const WON = 0;
const LOST = 1;

/**
 * After this many snatches in one tick the bats let go. Two bats written to toss the player to and fro would never
 * stop, while the built-in ones get this far once in 19^31 snatches.
 */
export const MAX_SNATCHES = 32;

/** The Wumpus is also asked as a tick begins, so that its machine can fall asleep again. That answer does nothing. */
export function isAsked({ turn }: World, creature: number): boolean {
  return creature === turn[ASKED] || (creature === WUMPUS && turn[QUESTION] === MOVE);
}

/** Applies one creature's answer, and goes on until another must choose or the tick is over. */
export function resolve(world: World, tick: Tick): number {
  const creature = world.turn[ASKED];
  const intent = tick.intents[creature];
  switch (world.turn[QUESTION]) {
    case MOVE:
      return move(world, intent, tick);
    case ROAM:
      return roam(world, creature, intent, tick);
    case SNATCH:
      return snatch(world, creature, intent, tick);
    case WOKEN:
      return wake(world, intent, tick);
    default:
      return confront(world, intent, tick);
  }
}

function ask({ turn }: World, creature: number, question: number): number {
  turn[ASKED] = creature;
  turn[QUESTION] = question;
  return NEXT_ROUND;
}

/** An intent that is no move, `STAY` among them, lets the tick pass. */
function move(world: World, intent: number, tick: Tick): number {
  const from = world.rooms[PLAYER];
  if (has(AROUND[from], intent)) {
    tick.emit(EVENT.walked, intent, from);
    return arrive(world, intent, tick);
  }
  const named = roomCount(intent);
  if (verbOf(intent) === GUESS && named === 1) return guess(world, roomOf(intent, 0), tick);
  if (verbOf(intent) === SHOOT) {
    if (world.rooms[ARROW] !== HELD) tick.emit(EVENT.noArrow);
    else if (named > 0) return shoot(world, intent, named, tick);
  }
  return letBatsRoam(world);
}

function guess(world: World, room: number, tick: Tick): number {
  tick.emit(EVENT.guessed, room);
  return room === world.rooms[WUMPUS] ? win(world, BY_GUESS, tick) : lose(world, GUESSED_WRONG, tick);
}

function shoot(world: World, intent: number, length: number, tick: Tick): number {
  const { rooms, notes } = world;
  notes[ARMED] = 0;
  let room = rooms[PLAYER];
  for (let position = 0; position < length; position++) {
    const aimed = roomOf(intent, position);
    room = towards(room, aimed);
    rooms[ARROW] = room;
    tick.emit(EVENT.arrowFlew, room, aimed);
    if (room === rooms[WUMPUS]) {
      tick.emit(EVENT.wumpusSlain, room);
      return win(world, BY_ARROW, tick);
    }
    if (room === rooms[PLAYER]) return die(world, SHOT_SELF, tick);
    noteNoWumpus(notes, room);
  }
  notes[ARROW_FELL] = room;
  tick.emit(EVENT.arrowFell, room);
  tick.emit(EVENT.wumpusWoke);
  return ask(world, WUMPUS, WOKEN);
}

/** Where an arrow, or a Wumpus that must move, ends up: in the wanted room if a tunnel leads there, else the lowest. */
function towards(from: number, wanted: number): number {
  return has(AROUND[from], wanted) ? wanted : lowest(AROUND[from]);
}

function moveWumpus({ rooms }: World, intent: number, tick: Tick): void {
  const from = rooms[WUMPUS];
  rooms[WUMPUS] = towards(from, intent);
  tick.emit(EVENT.wumpusMoved, rooms[WUMPUS], from);
}

function wake(world: World, intent: number, tick: Tick): number {
  const { rooms, notes } = world;
  moveWumpus(world, intent, tick);
  noteWumpusLeft(notes, notes[LAIRS]);
  if (rooms[WUMPUS] === rooms[PLAYER]) return meet(world, BLUNDERED, tick);
  noteNoWumpus(notes, rooms[PLAYER]);
  return letBatsRoam(world);
}

function meet(world: World, question: number, tick: Tick): number {
  tick.emit(EVENT.wumpusMet, world.rooms[PLAYER]);
  return ask(world, WUMPUS, question);
}

function confront(world: World, intent: number, tick: Tick): number {
  if (intent === ATTACK) return die(world, EATEN, tick);
  tick.emit(EVENT.wumpusFled);
  moveWumpus(world, intent, tick);
  noteWumpusLeft(world.notes, only(world.rooms[PLAYER]));
  return world.turn[QUESTION] === INTRUDED ? facePitsAndBats(world, tick) : letBatsRoam(world);
}

/** An arrival meets the Wumpus, a pit, a bat and the arrow, in that order. */
function arrive(world: World, room: number, tick: Tick): number {
  world.rooms[PLAYER] = room;
  noteEntry(world.notes, room);
  return room === world.rooms[WUMPUS] ? meet(world, INTRUDED, tick) : facePitsAndBats(world, tick);
}

function facePitsAndBats(world: World, tick: Tick): number {
  const { rooms, turn } = world;
  const room = rooms[PLAYER];
  if (room === rooms[PIT1] || room === rooms[PIT2]) return die(world, FELL, tick);
  noteSurvival(world.notes);
  if (turn[SNATCHES] < MAX_SNATCHES) {
    if (room === rooms[BATS1]) return ask(world, FIRST_BAT, SNATCH);
    if (room === rooms[BATS2]) return ask(world, SECOND_BAT, SNATCH);
  }
  return finishArriving(world, tick);
}

function snatch(world: World, bat: number, intent: number, tick: Tick): number {
  const { rooms } = world;
  const from = rooms[PLAYER];
  const drop = roomOf(intent, 0);
  const roost = roomOf(intent, 1);
  const carries = verbOf(intent) === CARRY && roomCount(intent) === 2;
  if (!(carries && has(dropRooms(rooms), drop) && has(settleRooms(rooms, bat, drop), roost))) {
    tick.emit(EVENT.batSpared, from, batNumber(bat));
    return finishArriving(world, tick);
  }
  world.turn[SNATCHES]++;
  rooms[pieceOfBat(bat)] = roost;
  tick.emit(EVENT.snatched, drop, from);
  tick.emit(EVENT.batSettled, roost, from, batNumber(bat));
  noteSnatch(world.notes);
  return arrive(world, drop, tick);
}

function finishArriving(world: World, tick: Tick): number {
  const { rooms, notes } = world;
  if (rooms[ARROW] === rooms[PLAYER]) {
    rooms[ARROW] = HELD;
    notes[ARMED] = 1;
    notes[ARROW_FELL] = 0;
    tick.emit(EVENT.pickedUp, rooms[PLAYER]);
  }
  return letBatsRoam(world);
}

function letBatsRoam(world: World): number {
  return ask(world, FIRST_BAT, ROAM);
}

function roam(world: World, bat: number, intent: number, tick: Tick): number {
  const { rooms } = world;
  if (has(flitRooms(rooms, bat), intent)) {
    tick.emit(EVENT.batFlitted, intent, rooms[pieceOfBat(bat)], batNumber(bat));
    rooms[pieceOfBat(bat)] = intent;
  }
  if (bat === FIRST_BAT) return ask(world, SECOND_BAT, ROAM);
  warn(world);
  return endTick(world, NEXT_TICK);
}

/** 1 or 2, as in `bats1` and `bats2`. */
function batNumber(bat: number): number {
  return bat - FIRST_BAT + 1;
}

function win(world: World, means: number, tick: Tick): number {
  tick.emit(EVENT.won, means);
  return endTick(world, WON);
}

function die(world: World, cause: number, tick: Tick): number {
  tick.emit(EVENT.died, world.rooms[PLAYER]);
  return lose(world, cause, tick);
}

function lose(world: World, cause: number, tick: Tick): number {
  tick.emit(EVENT.lost, cause);
  return endTick(world, LOST);
}

function endTick({ turn, notes }: World, result: number): number {
  turn[ASKED] = PLAYER;
  turn[QUESTION] = MOVE;
  turn[SNATCHES] = 0;
  if (result !== NEXT_TICK) notes[OVER] = 1;
  return result;
}
