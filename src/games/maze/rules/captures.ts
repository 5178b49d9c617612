import type { Tick } from "../../../core/game.js";
import { GUARD, NONE } from "../setup.js";
import { EVENT } from "./events.js";
import { noteAmbush, noteRecall } from "./observation.js";
import type { World } from "./world.js";

/** Step 4 of a tick, with what it means for the player. Returns where a life was lost, or `NONE`. */
export function judgeCaptures(world: World, tick: Tick, moverCount: number): number {
  const { setup, now, encounters } = world;
  const first = encounters.findCaptures(tick, moverCount);
  if (first === NONE) return NONE;
  const here = now.room[setup.player];
  const playerIsTaken = encounters.hasCapture(here);
  const caughtIn = playerIsTaken ? here : setup.recall === "world" ? first : NONE;
  const everyone = caughtIn !== NONE && setup.recall !== "room";
  if (playerIsTaken) noteAmbush(world, here);
  if (caughtIn !== NONE) {
    now.caught++;
    tick.emit(EVENT.caught, catcherIn(world, caughtIn), caughtIn, now.caught);
    noteRecall(world, everyone);
  }
  encounters.sendHome(tick, everyone);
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
