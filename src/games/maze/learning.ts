import { STAY } from "../../core/behaviour.js";
import type { Field, Learning, Observation, Task } from "../../core/learning.js";
import { listAllowed } from "./rules/allowed.js";
import { ABANDON, intentOf, PASS, sortOf, spell, thingOf, verbOf } from "./rules/intents.js";
import { CARRIED } from "./rules/position.js";
import type { World } from "./rules/world.js";
import { countOf, GUARD, NONE, type Setup, type Sort } from "./setup.js";

/** By field: what it has a number for, and what bounds that number. One that names a thing gives its id plus 1. */
const FIELDS = {
  here: ["room", 1],
  visited: ["room", 1],
  guards: ["room", "creature"],
  doorFrom: ["door", "room"],
  doorTo: ["door", "room"],
  doorHere: ["door", 1],
  locked: ["door", 1],
  exit: ["door", 1],
  footsteps: ["door", 1],
  keyRoom: ["key", "room"],
  keyOpens: ["key", "door"],
  carried: ["key", 1],
  escapeeRoom: ["creature", "room"],
  guardHere: ["creature", 1],
  following: ["creature", "creature"],
} as const;

type Starts = Record<keyof typeof FIELDS, number>;

function task(setup: Setup): Task<World> {
  // Generated worlds differ in their number of doors, but their grid has fewer than two walls a room.
  const most = (sort: Sort): number => (sort === "door" && setup.recipe ? 2 * setup.rooms : countOf(setup, sort));
  const fields: Field[] = [];
  const starts = {} as Starts;
  let size = 0;
  for (const [name, [sort, bound]] of Object.entries(FIELDS)) {
    fields.push({ name, size: most(sort), high: bound === 1 ? 1 : most(bound) });
    starts[name as keyof Starts] = size;
    size += most(sort);
  }
  const intents = [STAY];
  const firstAction = [0];
  for (let verb = PASS; verb <= ABANDON; verb++) {
    firstAction[verb] = intents.length;
    for (let thing = 0; thing < most(sortOf(verb)); thing++) intents.push(intentOf(verb, thing));
  }
  const allowed: number[] = [];
  return {
    alwaysFits: true,
    fields: [...fields, { name: "caught", size: 1, high: setup.lives }],
    actions: intents.map(spell),
    observe(world, observation) {
      observeRooms(world, observation, starts);
      observeThings(world, observation, starts);
      observation[size] = world.told.seen.caught;
    },
    allow({ setup, plan, told }, mask) {
      const count = listAllowed(setup, plan, told.seen, setup.player, allowed);
      for (let i = 0; i < count; i++) mask[firstAction[verbOf(allowed[i])] + thingOf(allowed[i])] = 1;
    },
    intent: (_, action) => intents[action],
    score: ({ told }, outcome) => Number(outcome === "won") - told.seen.caught / setup.lives,
  };
}

/** The rooms that the player has been in, and their doors. */
function observeRooms({ setup, plan, told }: World, observation: Observation, at: Starts): void {
  const here = told.seen.room[setup.player];
  if (here >= 0) observation[at.here + here] = 1;
  for (let room = 0; room < setup.rooms; room++) {
    observation[at.guards + room] = told.guardsReported[room];
    if (told.visited[room] === 0) continue;
    observation[at.visited + room] = 1;
    for (let i = plan.doorsStart[room]; i < plan.doorsStart[room + 1]; i++) {
      const door = plan.doors[i];
      // Which end a file names first is nothing that the player is told.
      observation[at.doorFrom + door] = Math.min(room, plan.beyond[i]) + 1;
      observation[at.doorTo + door] = Math.max(room, plan.beyond[i]) + 1;
      observation[at.locked + door] = Number(!told.seen.isUnlocked(door));
      observation[at.exit + door] = Number(door === setup.exit);
      if (room !== here) continue;
      observation[at.doorHere + door] = 1;
      observation[at.footsteps + door] = Number(told.hears(door, here, plan.beyond[i]));
    }
  }
}

/** The keys and creatures, where the player last knew them to be. */
function observeThings({ setup, told: { seen } }: World, observation: Observation, at: Starts): void {
  for (let key = 0; key < seen.keyPlace.length; key++) {
    const place = seen.keyPlace[key];
    if (place === CARRIED) observation[at.carried + key] = 1;
    else if (place >= 0) observation[at.keyRoom + key] = place + 1;
    else continue;
    observation[at.keyOpens + key] = setup.keyDoor[key] + 1;
  }
  for (let creature = 0; creature < seen.room.length; creature++) {
    if (seen.room[creature] < 0) continue;
    if (setup.creatureKind[creature] === GUARD) observation[at.guardHere + creature] = 1;
    else observation[at.escapeeRoom + creature] = seen.room[creature] + 1;
    if (seen.leader[creature] !== NONE) observation[at.following + creature] = seen.leader[creature] + 1;
  }
}

export const learning: Learning<Setup, World> = { task };
