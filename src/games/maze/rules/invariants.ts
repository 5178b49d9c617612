import type { Invariant } from "../../../core/game.js";
import { ESCAPEE, GUARD, NONE, OUTSIDE } from "../setup.js";
import { CARRIED } from "./position.js";
import type { World } from "./world.js";

/** An invariant that holds of each creature by itself. */
function ofEachCreature(name: string, fault: (world: World, creature: number) => string | undefined): Invariant<World> {
  return {
    name,
    check(world) {
      for (let creature = 0; creature < world.now.room.length; creature++) {
        const detail = fault(world, creature);
        if (detail !== undefined) return `creature ${creature} ${detail}`;
      }
      return undefined;
    },
  };
}

function checkKeys({ setup, now }: World): string | undefined {
  let found = 0;
  for (let place = CARRIED; place < setup.rooms && now.keyPlace.length > 0; place++) {
    for (let key = now.firstKey(place); key !== NONE; key = now.nextKey(key)) {
      if (now.keyPlace[key] === place && ++found <= now.keyPlace.length) continue;
      return `key ${key} is in two places: ${placeName(place)} and ${placeName(now.keyPlace[key])}`;
    }
  }
  if (found !== now.keyPlace.length) return `only ${found} of ${now.keyPlace.length} keys are anywhere`;
  const carried = now.keysAt(CARRIED).length;
  return carried === now.carried ? undefined : `the player carries ${carried} keys, but counts ${now.carried}`;
}

function placeName(place: number): string {
  return place === CARRIED ? "the player's hands" : `room ${place}`;
}

function countLed({ setup, now }: World): number {
  let led = 0;
  for (let creature = 0; creature < now.leader.length; creature++) {
    if (setup.creatureKind[creature] === ESCAPEE && now.leader[creature] !== NONE) led++;
  }
  return led;
}

function checkCounts(world: World): string | undefined {
  const { setup, now } = world;
  const guards = new Int32Array(setup.rooms);
  const escapees = new Int32Array(setup.rooms);
  for (let creature = 0; creature < now.room.length; creature++) {
    if (now.room[creature] !== OUTSIDE)
      (setup.creatureKind[creature] === GUARD ? guards : escapees)[now.room[creature]]++;
  }
  for (let room = 0; room < setup.rooms; room++) {
    if (guards[room] === now.guardsIn[room] && escapees[room] === now.escapeesIn[room]) continue;
    const counted = `${now.guardsIn[room]} and ${now.escapeesIn[room]}`;
    return `room ${room} holds ${guards[room]} guards and ${escapees[room]} escapees, but counts ${counted}`;
  }
  return countLed(world) === now.led ? undefined : `the player leads ${countLed(world)}, but counts ${now.led}`;
}

function atMost(count: number, limit: number, what: string): string | undefined {
  return count > limit ? `${what} is ${count}, and the limit is ${limit}` : undefined;
}

export const INVARIANTS: readonly Invariant<World>[] = [
  ofEachCreature("only escapees leave the rooms", ({ setup, now }, creature) => {
    const room = now.room[creature];
    const lowest = setup.creatureKind[creature] === GUARD ? 0 : OUTSIDE;
    return room >= lowest && room < setup.rooms ? undefined : `is in ${room}, which is no room`;
  }),
  ofEachCreature("escapees follow only the player, and guards only their targets", ({ setup, now }, creature) => {
    const leader = now.leader[creature];
    const rightful = setup.creatureKind[creature] === ESCAPEE ? setup.player : setup.creatureTarget[creature];
    return leader === NONE || leader === rightful ? undefined : `follows creature ${leader}`;
  }),
  ofEachCreature("a follower is with its leader", ({ now: { room, leader } }, creature) => {
    if (leader[creature] === NONE) return undefined;
    if (room[creature] === OUTSIDE) return "has escaped, but still follows someone";
    const there = room[leader[creature]];
    return there === room[creature] ? undefined : `is in room ${room[creature]}, and its leader in room ${there}`;
  }),
  { name: "each key is in one place", check: checkKeys },
  {
    name: "capacity holds",
    check: ({ setup, now }) => atMost(now.carried, setup.capacity, "the number of keys carried"),
  },
  { name: "leadership holds", check: (world) => atMost(countLed(world), world.setup.leadership, "the number led") },
  {
    name: "catches stop at the last life",
    check: ({ setup, now }) => atMost(now.caught, setup.lives, "the number of catches"),
  },
  { name: "the head counts are right", check: checkCounts },
];
