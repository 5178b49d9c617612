import type { Tick } from "../../../core/game.js";
import { ESCAPEE, GUARD, NONE, OUTSIDE } from "../setup.js";
import { type Diary, MOST_NOTES_A_TICK } from "./diary.js";
import { EVENT } from "./events.js";
import { BEGAN_IN, ROOMS_SEEN, SHADOWS } from "./knowledge.js";
import { CARRIED, UNKNOWN } from "./position.js";
import type { World } from "./world.js";

/** Tells the player what it sees and hears where it now stands. This is the only way from the truth to the player. */
export function observe(world: World, tick: Tick, keysMoved: boolean): void {
  const { setup, now, told } = world;
  const here = now.room[setup.player];
  told.seen.caught = now.caught;
  observeCreatures(world, here);
  if (here === OUTSIDE) return;
  if (keysMoved || told.visited[here] === 0) told.seen.copyKeys(now, here);
  if (keysMoved) told.seen.copyKeys(now, CARRIED);
  told.lately[ROOMS_SEEN] += 1 - told.visited[here];
  told.visited[here] = 1;
  observeDoors(world, here, tick);
  if (told.diary !== undefined) keepDiary(world, told.diary, here);
}

/** In a room of very many doors, it notes the footsteps first. */
function keepDiary({ plan, told: { seen, guardsReported, lately } }: World, diary: Diary, here: number): void {
  if (lately[SHADOWS] > 0) diary.noteShadow(here);
  diary.note(here, guardsReported[here] > 0);
  let left = MOST_NOTES_A_TICK;
  for (const guarded of [true, false]) {
    for (let i = plan.doorsStart[here]; i < plan.doorsStart[here + 1] && left > 0; i++) {
      const far = plan.beyond[i];
      if (far === OUTSIDE || !seen.isUnlocked(plan.doors[i]) || guardsReported[far] > 0 !== guarded) continue;
      diary.note(far, guarded);
      left--;
    }
  }
}

function observeCreatures({ setup, now, told }: World, here: number): void {
  const { seen, metIn } = told;
  const before = seen.room[setup.player];
  let posted = 0;
  let shadows = 0;
  // The search ends with the last of those who are here, or were thought to be here or where the player has come from.
  let left = now.headsIn(here) + seen.headsIn(here) + (before === here ? 0 : seen.headsIn(before));
  for (let creature = 0; creature < metIn.length && (left > 0 || here === OUTSIDE); creature++) {
    const thought = seen.room[creature];
    const wasAbout = thought === here || (thought === before && before !== UNKNOWN);
    if (wasAbout) left--;
    if (now.room[creature] === here && here !== OUTSIDE) {
      left--;
      if (thought !== here) seen.place(creature, here);
      if (metIn[creature] === UNKNOWN) metIn[creature] = here;
      const leader = now.leader[creature];
      seen.follow(creature, leader);
      if (setup.creatureKind[creature] !== GUARD) continue;
      if (leader === setup.player || (leader !== NONE && now.leader[leader] === setup.player)) shadows++;
      else posted++;
    } else if (wasAbout) {
      const leftBehind = thought !== here && setup.creatureKind[creature] === ESCAPEE;
      if (!leftBehind || seen.leader[creature] !== NONE) seen.place(creature, UNKNOWN);
      seen.follow(creature, NONE);
    }
  }
  told.lately[SHADOWS] = shadows;
  if (here === OUTSIDE) seen.place(setup.player, OUTSIDE);
  else told.guardsReported[here] = posted;
}

function observeDoors({ plan, now, told }: World, here: number, tick: Tick): void {
  const { seen, guardsReported } = told;
  const stayed = told.lately[BEGAN_IN] === here;
  for (let i = plan.doorsStart[here]; i < plan.doorsStart[here + 1]; i++) {
    const door = plan.doors[i];
    const far = plan.beyond[i];
    seen.setUnlocked(door, now.isUnlocked(door));
    if (!now.isUnlocked(door) || far === OUTSIDE || far === here) continue;
    if (now.guardsIn[far] === 0) guardsReported[far] = 0;
    else if (guardsReported[far] === 0) {
      guardsReported[far] = 1;
      if (stayed) tick.emit(EVENT.heard, door);
    }
  }
}

/** The player, being caught in a room, counts the guards who were waiting there. */
export function noteAmbush({ setup, now, told }: World, room: number): void {
  let posted = 0;
  for (let creature = 0; creature < now.room.length; creature++) {
    const isPosted = setup.creatureKind[creature] === GUARD && now.leader[creature] === NONE;
    if (isPosted && now.room[creature] === room) posted++;
  }
  told.guardsReported[room] = posted;
  told.diary?.noteCatch(room, told.strength);
}

/** The player knows that its followers have been sent home, or that everyone has, and expects them where it met them. */
export function noteRecall({ setup, told: { seen, metIn, diary } }: World, everyone: boolean): void {
  diary?.noteNewLife(everyone);
  for (let creature = 0; creature < metIn.length; creature++) {
    if (setup.creatureKind[creature] !== ESCAPEE || (!everyone && seen.leader[creature] === NONE)) continue;
    seen.follow(creature, NONE);
    seen.place(creature, metIn[creature]);
  }
}
