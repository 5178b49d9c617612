import { aligned, capitalised, counted } from "../../../core/words.js";
import { doorsOf } from "../rules/floor-plan.js";
import { ESCAPEE, farSide, GUARD, NONE, OUTSIDE } from "../setup.js";
import { firstLines, listDoors } from "../words/describe.js";
import { called, label, some } from "../words/names.js";
import { othersWith } from "../words/view.js";
import type { Post } from "./post.js";

const MOST_ROOMS = 60;

export function aim(post: Post): string[] {
  const { setup } = post.world;
  const self = called(setup, "creature", post.creature);
  const rule = "A room with as many guards as escapees is a capture.";
  if (!post.isGuard) return [`You are ${self}, an escapee. You win if you leave by the exit.`, rule];
  const times = setup.lives === 1 ? "once" : counted(setup.lives, "time");
  const target = post.whom(setup.creatureTarget[post.creature]);
  return [
    `You are ${self}, guarding ${target}. You win when ${post.whom(setup.player)} has been caught ${times}.`,
    rule,
  ];
}

/** Its percept in words, where that tells more than a look around does. */
export function sensed(post: Post): string[] {
  const { setup } = post.world;
  switch (post.percept) {
    case "targetNear": {
      const target = capitalised(post.whom(setup.creatureTarget[post.creature]));
      return [`${target} is near: no more than ${counted(setup.sight, "door")} away.`];
    }
    case "wayOpen":
      return ["A way towards the exit is clear."];
    default:
      return [];
  }
}

/** A scenario's own descriptions of rooms are left out, since they speak to its player. */
export function describeRoom(post: Post): string[] {
  const { world, here, memory } = post;
  const { setup, now } = world;
  if (here === OUTSIDE) return ["You are outside, and free."];
  const leader = now.leader[post.creature];
  const remarkOn = (door: number, far: number): string => {
    if (!now.isUnlocked(door)) return " (locked)";
    if (post.hearsFootsteps(door)) return " (you hear footsteps)";
    return door === setup.exit || memory.visited.includes(far) ? "" : " (unexplored)";
  };
  return [
    `You are in ${called(setup, "room", here)}.`,
    ...(leader === NONE ? [] : [`You are ${post.isGuard ? "shadowing" : "following"} ${post.whom(leader)}.`]),
    ...firstLines(othersWith(now, post.creature), (other) => describeOther(post, other), "creature"),
    ...firstLines(now.keysAt(here), (key) => `${capitalised(called(setup, "key", key))} lies here.`, "key"),
    ...sensed(post),
    ...listDoors(world, here, remarkOn),
  ];
}

/** "guarding Mara", "following you", or nothing. */
export function doingOf(post: Post, other: number): string | undefined {
  const { setup, now } = post.world;
  const leader = now.leader[other];
  if (setup.creatureKind[other] === GUARD)
    return `${leader === NONE ? "guarding" : "shadowing"} ${post.whom(setup.creatureTarget[other])}`;
  return setup.creatureKind[other] === ESCAPEE && leader !== NONE ? `following ${post.whom(leader)}` : undefined;
}

function describeOther(post: Post, other: number): string {
  const doing = doingOf(post, other);
  return `${capitalised(post.whom(other))} is here${doing === undefined ? "" : `, ${doing}`}.`;
}

export function describeMap({ world: { setup, plan }, here, memory: { visited, locked } }: Post): string[] {
  const way = (door: number, room: number): string => {
    const far = farSide(setup, door, room);
    const where = door === setup.exit ? "EXIT" : `${label(setup, "room", far)}${visited.includes(far) ? "" : "?"}`;
    return locked.includes(door) ? `${where} (locked)` : where;
  };
  const rows = visited
    .slice(-MOST_ROOMS)
    .map((room) => [
      `${room === here ? "@" : " "} ${label(setup, "room", room)}`,
      `-> ${some(doorsOf(plan, room), (door) => way(door, room)) || "no doors"}`,
    ]);
  return ["What you have seen (@ is where you are, ? is unexplored):", ...aligned(rows)];
}
