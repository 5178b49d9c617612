import { capitalised, counted } from "../../../core/words.js";
import { joinedParts } from "../rules/floor-plan.js";
import type { World } from "../rules/world.js";
import { behaviourOf, countOf, routeOf, type Setup, type Sort, walksRoute } from "../setup.js";
import { called, doorCalled, MOST_LISTED, some } from "../words/names.js";
import { hasGuards, Reach, standsStill } from "./reach.js";

export function warnings(setup: Setup, start: World): string[] {
  const still = standsStill(setup);
  // A room that only guards keep the player out of is a trap, which a designer is likely to have meant.
  const reach = new Reach(start);
  const { doorFrom, doorTo, doorUnlocked, keyDoor, keyRoom, exit } = setup;
  const found = startWarnings(start, still ? new Reach(start, { guardsHold: true }) : reach);
  found.push(...routeWarnings(start, reach));
  const warn = (sort: Sort, test: (id: number) => boolean, ofOne: string, ofMany: string): void => {
    const ids: number[] = [];
    for (let id = 0; id < countOf(setup, sort); id++) if (test(id)) ids.push(id);
    if (ids.length === 0) return;
    const name = (id: number): string => (sort === "door" ? doorCalled(setup, id) : called(setup, sort, id));
    found.push(`${capitalised(some(ids, name))} ${ids.length === 1 ? ofOne : ofMany}.`);
  };
  const warnUseless = (test: (key: number) => boolean, ofOne: string, ofMany: string): void =>
    warn("key", test, `is useless: ${ofOne}`, `are useless: ${ofMany}`);

  // The lab format has long used a room beyond the exit to stand for outside.
  const standsForOutside = (room: number): boolean =>
    (room === doorTo[exit] && reach.rooms[doorFrom[exit]] === 1) ||
    (room === doorFrom[exit] && reach.rooms[doorTo[exit]] === 1);
  const unreachable = "can never be reached";
  warn("room", (room) => reach.rooms[room] === 0 && !standsForOutside(room), unreachable, unreachable);

  const hasKey = new Uint8Array(doorFrom.length);
  for (const door of keyDoor) hasKey[door] = 1;
  const isKeyless = (door: number): boolean => doorUnlocked[door] === 0 && hasKey[door] === 0;
  warn("door", isKeyless, "is locked and has no key", "are locked and have no key");

  if (setup.capacity === 0) {
    warnUseless(() => true, "the capacity is 0", "the capacity is 0");
    return found;
  }
  const atHand = (key: number): boolean => reach.rooms[keyRoom[key]] === 1;
  warnUseless((key) => !atHand(key), "it lies out of reach", "they lie out of reach");
  const fitsNothingNear = (key: number): boolean => atHand(key) && reach.doors[keyDoor[key]] === 0;
  warnUseless(fitsNothingNear, "its door is out of reach", "their doors are out of reach");
  // Where guards roam, a key is also for locking them out.
  if (still || !hasGuards(setup)) {
    const fitsOpenDoor = (key: number): boolean =>
      atHand(key) && !fitsNothingNear(key) && doorUnlocked[keyDoor[key]] === 1;
    warnUseless(fitsOpenDoor, "its door starts unlocked", "their doors start unlocked");
  }
  return found;
}

/** A guard can come to use the doors that start unlocked, and those that the player can unlock. */
function routeWarnings({ setup, now, routes }: World, reach: Reach): string[] {
  if (routes.guards.length === 0) return [];
  const partOf = joinedParts(setup, (door) => now.isUnlocked(door) || reach.doors[door] === 1);
  const found = routes.guards.flatMap((guard) => {
    const who = capitalised(called(setup, "creature", guard));
    if (!walksRoute(setup, guard))
      return `${who} has a route, which the behaviour "${behaviourOf(setup, guard)}" ignores.`;
    const lost = [...new Set(routeOf(setup, guard))].filter(
      (stop) => partOf(stop) !== partOf(setup.creatureHome[guard]),
    );
    if (lost.length === 0) return [];
    const stops = some(lost, (room) => called(setup, "room", room));
    return `${who} can never reach ${stops}, ${lost.length === 1 ? "a stop" : "stops"} on its route, and will wait for ever.`;
  });
  const more = found.length - MOST_LISTED;
  return more > 0
    ? [...found.slice(0, MOST_LISTED), `The routes of ${counted(more, "more guard")} have such faults.`]
    : found;
}

function startWarnings({ setup, now }: World, reach: Reach): string[] {
  const home = setup.creatureHome[setup.player];
  const where = called(setup, "room", home);
  if (!reach.includesExit && reach.rooms.indexOf(1) === reach.rooms.lastIndexOf(1)) {
    return [`The start is already lost: the player can never get out of ${where}.`];
  }
  if (now.guardsIn[home] < now.escapeesIn[home]) return [];
  const guards = counted(now.guardsIn[home], "guard");
  return [`The player starts in ${where} with ${guards}, so coming back without help is a capture.`];
}
