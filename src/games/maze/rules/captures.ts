import type { Tick } from "../../../core/game.js";
import { GUARD, NONE, OUTSIDE } from "../setup.js";
import { EVENT } from "./events.js";
import { noteAmbush, noteRecall } from "./observation.js";
import type { World } from "./world.js";

/** Judges the rooms that were just entered or left, and sends people home. Returns where a life was lost, or `NONE`. */
export function judgeCaptures(world: World, tick: Tick): number {
  const { setup, now, scratch } = world;
  let first = NONE;
  for (let creature = 0; creature < now.room.length; creature++) {
    if (scratch.door[creature] === NONE) continue;
    if (judge(world, scratch.from[creature], tick) && first === NONE) first = scratch.from[creature];
    if (judge(world, now.room[creature], tick) && first === NONE) first = now.room[creature];
  }
  if (first === NONE) return NONE;

  const here = now.room[setup.player];
  const playerIsTaken = scratch.captured[here] === 1;
  const caughtIn = playerIsTaken ? here : setup.recall === "world" ? first : NONE;
  const everyone = caughtIn !== NONE && setup.recall !== "room";
  if (playerIsTaken) noteAmbush(world, here);
  if (caughtIn !== NONE) {
    now.caught++;
    tick.emit(EVENT.caught, catcherIn(world, caughtIn), caughtIn, now.caught);
    noteRecall(world, everyone);
  }
  sendHome(world, everyone, tick);
  return caughtIn;
}

/** Marks a room if it has a capture. True the first time that it does. */
function judge({ now, scratch }: World, room: number, tick: Tick): boolean {
  if (room === OUTSIDE) return false;
  const escapees = now.escapeesIn[room];
  if (escapees === 0 || now.guardsIn[room] < escapees || scratch.captured[room] === 1) return false;
  scratch.captured[room] = 1;
  tick.emit(EVENT.captured, room, now.guardsIn[room], escapees);
  return true;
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

function sendHome({ setup: { creatureHome }, now, scratch }: World, everyone: boolean, tick: Tick): void {
  for (let creature = 0; creature < now.room.length; creature++) {
    const room = now.room[creature];
    scratch.from[creature] = room;
    if (room === OUTSIDE) continue;
    if (scratch.captured[room] === 1) tick.emit(EVENT.sentHome, creature, room, creatureHome[creature]);
    else if (!everyone) continue;
    now.follow(creature, NONE);
    now.place(creature, creatureHome[creature]);
  }
  for (let creature = 0; creature < now.room.length; creature++) {
    if (scratch.from[creature] !== OUTSIDE) scratch.captured[scratch.from[creature]] = 0;
  }
}
