import type { Tick } from "../../../core/game.js";
import { GUARD, NONE } from "../setup.js";
import { EVENT } from "./events.js";
import { noteAmbush, noteRecall } from "./observation.js";
import type { World } from "./world.js";

// As in moves.ts, these loops build lists by arithmetic where a branch would be a coin toss.

/** Judges the rooms that were just entered or left, and sends people home. Returns where a life was lost, or `NONE`. */
export function judgeCaptures(world: World, tick: Tick, moverCount: number): number {
  const { setup, now, scratch } = world;
  const { captured, capturedRooms } = scratch;
  const { room, escapeesIn, guardsIn } = now;
  const count = markCaptures(world, moverCount);
  if (count === 0) return NONE;
  for (let i = 0; i < count; i++) {
    const place = capturedRooms[i];
    tick.emit(EVENT.captured, place, guardsIn[place], escapeesIn[place]);
  }

  const here = room[setup.player];
  const playerIsTaken = captured[here] === 1;
  const caughtIn = playerIsTaken ? here : setup.recall === "world" ? capturedRooms[0] : NONE;
  const everyone = caughtIn !== NONE && setup.recall !== "room";
  if (playerIsTaken) noteAmbush(world, here);
  if (caughtIn !== NONE) {
    now.caught++;
    tick.emit(EVENT.caught, catcherIn(world, caughtIn), caughtIn, now.caught);
    if (setup.mapsCatches) tick.emit(EVENT.caughtIn, caughtIn);
    noteRecall(world, everyone);
  }
  sendHome(world, everyone, tick);
  for (let i = 0; i < count; i++) captured[capturedRooms[i]] = 0;
  return caughtIn;
}

/** Marks and lists the rooms with a capture, each once, and returns how many there are. */
function markCaptures({ now: { room, escapeesIn, guardsIn }, scratch }: World, moverCount: number): number {
  const { movers, leftRooms, captured, capturedRooms } = scratch;
  let found = 0;
  for (let i = 0; i < moverCount; i++) {
    const from = leftRooms[i];
    const to = room[movers[i]];
    capturedRooms[found] = from;
    found += +(escapeesIn[from] > 0) & +(escapeesIn[from] <= guardsIn[from]);
    capturedRooms[found] = to;
    if (to >= 0) found += +(escapeesIn[to] > 0) & +(escapeesIn[to] <= guardsIn[to]);
  }
  let count = 0;
  for (let i = 0; i < found; i++) {
    const place = capturedRooms[i];
    capturedRooms[count] = place;
    count += 1 - captured[place];
    captured[place] = 1;
  }
  return count;
}

/** The guard who gets the credit: one that tipped the balance, sooner than one that was trailing along. */
function catcherIn({ setup, now }: World, room: number): number {
  let trailing = NONE;
  for (let creature = 0; creature < now.room.length; creature++) {
    if (now.room[creature] !== room || setup.creatureKind[creature] !== GUARD) continue;
    if (now.leader[creature] === NONE) return creature;
    if (trailing === NONE) trailing = creature;
  }
  return trailing;
}

function sendHome({ setup: { creatureHome }, now, routes, scratch }: World, everyone: boolean, tick: Tick): void {
  const { room, leader } = now;
  // The movers have been dealt with, so their list is free.
  const { captured, movers: going } = scratch;
  const all = +everyone;
  let count = 0;
  for (let creature = 0; creature < room.length; creature++) {
    going[count] = creature;
    if (room[creature] >= 0) count += captured[room[creature]] | all;
  }
  for (let i = 0; i < count; i++) {
    const creature = going[i];
    if (captured[room[creature]] === 1) tick.emit(EVENT.sentHome, creature, room[creature], creatureHome[creature]);
    if (leader[creature] !== NONE) now.follow(creature, NONE);
    if (routes.guards.length > 0) routes.begin(creature);
  }
  now.placeAll(going, count, creatureHome);
}
