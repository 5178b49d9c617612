import type { Tick } from "../../../core/game.js";
import { GUARD, NONE } from "../setup.js";
import { EVENT } from "./events.js";
import { noteAmbush, noteRecall } from "./observation.js";
import type { World } from "./world.js";

/** Judges the rooms that were just entered or left, and sends people home. Returns where a life was lost, or `NONE`. */
export function judgeCaptures(world: World, tick: Tick, moverCount: number): number {
  const { setup, now, scratch } = world;
  const { movers, leftRooms, captured, capturedRooms } = scratch;
  const { room, escapeesIn, guardsIn } = now;
  let count = 0;
  for (let i = 0; i < moverCount; i++) {
    for (let end = 0; end < 2; end++) {
      const place = end === 0 ? leftRooms[i] : room[movers[i]];
      // As an unsigned number, one less than no escapees exceeds any number of guards.
      if (place < 0 || (escapeesIn[place] - 1) >>> 0 >= guardsIn[place] || captured[place] === 1) continue;
      captured[place] = 1;
      capturedRooms[count++] = place;
      tick.emit(EVENT.captured, place, guardsIn[place], escapeesIn[place]);
    }
  }
  if (count === 0) return NONE;

  const here = room[setup.player];
  const playerIsTaken = captured[here] === 1;
  const caughtIn = playerIsTaken ? here : setup.recall === "world" ? capturedRooms[0] : NONE;
  const everyone = caughtIn !== NONE && setup.recall !== "room";
  if (playerIsTaken) noteAmbush(world, here);
  if (caughtIn !== NONE) {
    now.caught++;
    tick.emit(EVENT.caught, catcherIn(world, caughtIn), caughtIn, now.caught);
    noteRecall(world, everyone);
  }
  sendHome(world, everyone, tick);
  for (let i = 0; i < count; i++) captured[capturedRooms[i]] = 0;
  return caughtIn;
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
  const { room: rooms } = now;
  const { captured } = scratch;
  for (let creature = 0; creature < rooms.length; creature++) {
    const room = rooms[creature];
    if (room < 0) continue;
    if (captured[room] === 1) tick.emit(EVENT.sentHome, creature, room, creatureHome[creature]);
    else if (!everyone) continue;
    now.follow(creature, NONE);
    now.place(creature, creatureHome[creature]);
  }
}
