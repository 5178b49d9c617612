import { NEXT_TICK, type Tick } from "../../../core/game.js";
import { GUARD, NONE, OUTSIDE } from "../setup.js";
import { carriedKeyFor, objection } from "./allowed.js";
import { judgeCaptures } from "./captures.js";
import { EVENT } from "./events.js";
import { ABANDON, DROP, LEAD, LOCK, PASS, PICKUP, SHOUT, thingOf, UNLOCK, verbOf } from "./intents.js";
import { BEGAN_IN, CAME_TO, RESCUED } from "./knowledge.js";
import { observe } from "./observation.js";
import { CARRIED, UNKNOWN } from "./position.js";
import type { World } from "./world.js";

export const OUTCOMES: readonly string[] = ["won", "lost"];
const [WON, LOST] = [0, 1];

export function start(world: World, tick: Tick): void {
  const { setup, now, told } = world;
  now.room.fill(OUTSIDE);
  now.leader.fill(NONE);
  for (let creature = 0; creature < now.room.length; creature++) now.place(creature, setup.creatureHome[creature]);
  for (const guard of world.routes.guards) world.routes.begin(guard);
  for (let key = setup.keyRoom.length - 1; key >= 0; key--) now.addKey(key, setup.keyRoom[key]);
  for (let door = 0; door < setup.doorUnlocked.length; door++) now.setUnlocked(door, setup.doorUnlocked[door] === 1);
  told.seen.room.fill(UNKNOWN);
  told.seen.leader.fill(NONE);
  told.seen.keyPlace.fill(UNKNOWN);
  told.metIn.fill(UNKNOWN);
  told.lately[BEGAN_IN] = UNKNOWN;
  told.lately[CAME_TO] = now.room[setup.player];
  tick.emit(EVENT.visited, now.room[setup.player]);
  world.encounters.startShadowing(tick);
  observe(world, tick, false);
}

export function resolve(world: World, tick: Tick): number {
  const { setup, now, told } = world;
  const { player } = setup;
  const party = now.led;
  told.lately[BEGAN_IN] = now.room[player];
  told.diary?.nextTick();
  if (tick.commands.length > 0) raiseAlarms(world, tick);
  const keysMoved = obeyPlayer(world, tick);
  // Ways were vetted by the locks as they stood before the player's command.
  const verb = verbOf(tick.intents[player]);
  const movers = world.moves.moveEveryone(tick, verb === LOCK || verb === UNLOCK ? undefined : tick.vetted);
  told.lately[CAME_TO] = now.room[player];
  if (now.room[player] === OUTSIDE) {
    told.lately[RESCUED] = party;
    tick.emit(EVENT.won, party);
    observe(world, tick, false);
    return WON;
  }
  world.routes.advance(now.room);
  // Being caught may carry the player off before it has looked at the keys again.
  if (keysMoved) told.seen.copyKeys(now, now.room[player]);
  const caughtIn = judgeCaptures(world, tick, movers);
  if (movers > 0) world.encounters.startShadowing(tick);
  observe(world, tick, keysMoved);
  if (now.caught < setup.lives) return NEXT_TICK;
  tick.emit(EVENT.lost, caughtIn);
  return LOST;
}

/** It comes first, because who can hear is judged from the world as it stood when the tick began. */
function raiseAlarms({ setup, now }: World, tick: Tick): void {
  for (const [creature, intent] of tick.commands) {
    if (intent !== SHOUT || setup.creatureKind[creature] !== GUARD) continue;
    tick.emit(EVENT.shouted, creature, now.room[creature]);
    tick.send("alarm", undefined, creature);
  }
}

/** Carries out the player's command, unless it is `pass` or is not allowed. True if it moved a key. */
function obeyPlayer({ setup, now, told }: World, tick: Tick): boolean {
  const { player } = setup;
  const intent = tick.intents[player];
  const verb = verbOf(intent);
  const thing = thingOf(intent);
  if (verb === PASS || objection(setup, now, player, intent) !== undefined) return false;
  switch (verb) {
    case PICKUP:
    case DROP:
      now.moveKey(thing, verb === PICKUP ? CARRIED : now.room[player]);
      tick.emit(verb === PICKUP ? EVENT.pickedUp : EVENT.dropped, thing);
      return true;
    case UNLOCK:
    case LOCK:
      now.setUnlocked(thing, verb === UNLOCK);
      told.seen.setUnlocked(thing, verb === UNLOCK);
      told.diary?.noteLockTurned();
      tick.emit(verb === UNLOCK ? EVENT.unlocked : EVENT.locked, carriedKeyFor(setup, now, thing), thing);
      break;
    case LEAD:
    case ABANDON:
      now.follow(thing, verb === LEAD ? player : NONE);
      tick.emit(verb === LEAD ? EVENT.led : EVENT.abandoned, thing);
      break;
  }
  return false;
}
