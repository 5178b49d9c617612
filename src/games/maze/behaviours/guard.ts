import { createMachine } from "xstate";
import { type Role, type Self, STAY } from "../../../core/behaviour.js";
import { defineRole } from "../../../define/defaults.js";
import { ALARM } from "../rules/hearing.js";
import type { World } from "../rules/world.js";
import { NONE } from "../setup.js";
import { squad } from "./squad.js";
import { habit, passOrStay, Surroundings } from "./surroundings.js";
import { UNLIMITED } from "./wayfinder.js";

const PERCEPTS = ["following", "targetHere", "targetNear", "trailWarm", "trailCold", "quiet", "arrived"];
const [FOLLOWING, TARGET_HERE, TARGET_NEAR, TRAIL_WARM, TRAIL_COLD, QUIET, ARRIVED] = PERCEPTS.keys();

/** Memory: the tick of the last sighting, or 0 once the hunt is over; and one more than the room of it, or 0. */
const [SEEN_AT, SEEN_IN] = [0, 1];
/** Memory: the tick after the last one that it spent answering an alarm, or 0. */
const ANSWERING_UNTIL = 2;

/** A guard whose home is not among this many nearest rooms has lost its way. It keeps a step cheap in any world. */
export const ROOMS_KNOWN_BY_HEART = 4096;

function doorToTarget(view: Surroundings, self: Self): number {
  const { setup, now } = view;
  return view.doorTowards(self, now.room[setup.creatureTarget[self.id]], setup.sight);
}

function doorToAlarm(view: Surroundings, self: Self): number {
  return view.doorTowards(self, self.heard(ALARM)?.place ?? NONE, UNLIMITED);
}

function perceive(view: Surroundings, self: Self): number {
  const { setup, now } = view;
  const here = now.room[self.id];
  const there = now.room[setup.creatureTarget[self.id]];
  if (there === here || doorToTarget(view, self) !== NONE) {
    self.remember(SEEN_AT, self.tick);
    self.remember(SEEN_IN, there + 1);
    if (now.leader[self.id] !== NONE) return FOLLOWING;
    return there === here ? TARGET_HERE : TARGET_NEAR;
  }
  if (self.recall(ANSWERING_UNTIL) === self.tick && doorToAlarm(view, self) === NONE) {
    // It takes up the trail as if it had just lost its target here.
    self.remember(SEEN_AT, self.tick - 1);
    self.remember(SEEN_IN, 0);
    return ARRIVED;
  }
  if (self.recall(SEEN_AT) === 0) return QUIET;
  if (self.tick - self.recall(SEEN_AT) <= setup.patience) return TRAIL_WARM;
  if (here !== setup.creatureHome[self.id]) return TRAIL_COLD;
  self.remember(SEEN_AT, 0);
  return QUIET;
}

function patrol(view: Surroundings, self: Self): number {
  return view.stroll(self, view.setup.exit);
}

/** It waits while there is no unlocked way to its stop, and if it has no route. */
function rounds(view: Surroundings, self: Self): number {
  return passOrStay(view.doorTowards(self, view.routes.stopOf(self.id), UNLIMITED));
}

function roundsOrPatrol(view: Surroundings, self: Self): number {
  return view.routes.stopOf(self.id) === NONE ? patrol(view, self) : rounds(view, self);
}

/** Goes to where the target was last seen, and casts about from there. */
function search(view: Surroundings, self: Self): number {
  // One who has answered an alarm, and has no patience, does not stay to look round.
  if (view.setup.patience === 0 && self.recall(ANSWERING_UNTIL) === self.tick) return goHome(view, self);
  const door = view.doorTowards(self, self.recall(SEEN_IN) - 1, view.setup.sight);
  if (door !== NONE) return passOrStay(door);
  self.remember(SEEN_IN, 0);
  return patrol(view, self);
}

/** Makes for where the last alarm came from. Once it is there, or has no way, its next percept is `arrived`. */
function answer(view: Surroundings, self: Self): number {
  self.remember(ANSWERING_UNTIL, self.tick + 1);
  return passOrStay(doorToAlarm(view, self));
}

function goHome(view: Surroundings, self: Self): number {
  const door = view.doorTowards(self, view.setup.creatureHome[self.id], ROOMS_KNOWN_BY_HEART, ROOMS_KNOWN_BY_HEART);
  if (door === NONE) self.remember(SEEN_AT, 0);
  return passOrStay(door);
}

const hunter = createMachine({
  id: "hunter",
  initial: "patrolling",
  on: { following: ".shadowing" },
  states: {
    patrolling: {
      meta: { tactic: "roundsOrPatrol" },
      on: { targetNear: "hunting.chasing", targetHere: "hunting.cornering" },
    },
    hunting: {
      initial: "chasing",
      on: {
        targetNear: ".chasing",
        targetHere: ".cornering",
        trailWarm: ".searching",
        trailCold: "returning",
        quiet: "patrolling",
      },
      states: {
        chasing: { meta: { tactic: "chase" } },
        cornering: { meta: { tactic: "stay" } },
        searching: { meta: { tactic: "search" } },
      },
    },
    shadowing: {
      meta: { tactic: "stay" },
      on: {
        targetNear: "hunting.chasing",
        targetHere: "hunting.cornering",
        trailWarm: "hunting.searching",
        trailCold: "returning",
        quiet: "patrolling",
      },
    },
    returning: {
      meta: { tactic: "goHome" },
      on: { targetNear: "hunting.chasing", targetHere: "hunting.cornering", quiet: "patrolling" },
    },
  },
});

export const guard: Role<World, unknown> = defineRole<World, Surroundings>({
  name: "guard",
  view: (world) => new Surroundings(world),
  senses: { percepts: PERCEPTS, perceive },
  tactics: {
    stay: () => STAY,
    patrol,
    rounds,
    roundsOrPatrol,
    chase: (view, self) => passOrStay(doorToTarget(view, self)),
    search,
    goHome,
    answer,
  },
  behaviours: [
    habit("sentry", "stays where it is", "standing", "stay"),
    habit("patrol", "stays or takes an unlocked door, at random", "patrolling", "patrol"),
    habit("rounds", "walks its route, round and round", "walking", "rounds"),
    {
      name: "hunter",
      summary: "patrols or walks its route, chases its target on sight, searches, and walks home",
      machine: hunter,
    },
    {
      name: "squad",
      summary: "a hunter that shouts an alarm on sighting its target, and answers the alarms of others",
      machine: squad,
      givesWay: true,
    },
  ],
});
