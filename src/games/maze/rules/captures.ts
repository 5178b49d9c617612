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
  let count = 0;
  for (let i = 0; i < 2 * moverCount; i++) {
    const place = i & 1 ? room[movers[i >> 1]] : leftRooms[i >> 1];
    if (place < 0) continue;
    const escapees = escapeesIn[place];
    const isNew = +(escapees > 0) & +(escapees <= guardsIn[place]) & ~captured[place];
    captured[place] |= isNew;
    capturedRooms[count] = place;
    count += isNew;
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
  const { room } = now;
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
    now.follow(creature, NONE);
    now.place(creature, creatureHome[creature]);
    routes.begin(creature);
  }
}
