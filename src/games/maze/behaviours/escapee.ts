import { createMachine } from "xstate";
import { type Role, type Self, STAY } from "../../../core/behaviour.js";
import { defineRole } from "../../../define/defaults.js";
import type { World } from "../rules/world.js";
import { NONE } from "../setup.js";
import { habit, passOrStay, Surroundings } from "./surroundings.js";

const PERCEPTS = ["led", "wayOpen", "guardNear", "alone", "company"];
const [LED, WAY_OPEN, GUARD_NEAR, ALONE, COMPANY] = PERCEPTS.keys();

/** The unlocked door to the room without guards that is nearest the exit, if that is nearer than this one. */
function doorTowardsExit({ setup, plan, now }: Surroundings, room: number): number {
  let best = NONE;
  let least = plan.remoteness[room];
  for (let i = plan.doorsStart[room]; i < plan.doorsStart[room + 1]; i++) {
    const door = plan.doors[i];
    if (!now.isUnlocked(door)) continue;
    if (door === setup.exit) return door;
    const far = plan.beyond[i];
    if (plan.remoteness[far] >= least || now.guardsIn[far] > 0) continue;
    best = door;
    least = plan.remoteness[far];
  }
  return best;
}

type RoomTest = (view: Surroundings, room: number) => boolean;

const isGuarded: RoomTest = ({ now }, room) => now.guardsIn[room] > 0;
const isQuiet: RoomTest = ({ now }, room) => now.guardsIn[room] === 0;
const isFriendly: RoomTest = ({ now }, room) => now.guardsIn[room] === 0 && now.escapeesIn[room] > 0;

/** An unlocked door to another room that passes the test: the first, or with dice one at random. */
function doorTo(view: Surroundings, room: number, test: RoomTest, dice?: Self): number {
  const { setup, plan, now } = view;
  let choice = NONE;
  for (let i = plan.doorsStart[room], found = 0; i < plan.doorsStart[room + 1]; i++) {
    const door = plan.doors[i];
    if (door === setup.exit || plan.beyond[i] === room || !now.isUnlocked(door) || !test(view, plan.beyond[i]))
      continue;
    if (dice === undefined) return door;
    if (dice.below(++found) === 0) choice = door;
  }
  return choice;
}

function doorToGuard(view: Surroundings, room: number): number {
  return doorTo(view, room, isGuarded);
}

function perceive(view: Surroundings, self: Self): number {
  const room = view.now.room[self.id];
  if (view.now.leader[self.id] !== NONE) return LED;
  if (view.ask(self, doorTowardsExit) !== NONE) return WAY_OPEN;
  if (view.ask(self, doorToGuard) !== NONE) return GUARD_NEAR;
  return view.now.escapeesIn[room] > 1 ? COMPANY : ALONE;
}

function seekCompany(view: Surroundings, self: Self): number {
  // Two who both set out at once would pass in the doorway for ever.
  if (self.chance(0.5)) return STAY;
  const room = view.now.room[self.id];
  const door = doorTo(view, room, isFriendly, self);
  return passOrStay(door === NONE ? doorTo(view, room, isQuiet, self) : door);
}

const runner = createMachine({
  id: "runner",
  initial: "running",
  on: {
    led: ".following",
    wayOpen: ".running",
    guardNear: ".evading",
    alone: ".lockedIn",
    company: ".lockedIn.huddling",
  },
  states: {
    running: { meta: { tactic: "run" } },
    evading: {
      initial: "fleeing",
      states: {
        // The way back looks open as soon as the guard is out of earshot, so it lies low for a tick first.
        fleeing: { meta: { tactic: "flee" }, on: { wayOpen: "hiding" } },
        hiding: { meta: { tactic: "stay" } },
      },
    },
    lockedIn: {
      initial: "seeking",
      states: { seeking: { meta: { tactic: "seekCompany" } }, huddling: { meta: { tactic: "stay" } } },
    },
    following: { meta: { tactic: "stay" } },
  },
});

export const escapee: Role<World, unknown> = defineRole<World, Surroundings>({
  name: "escapee",
  view: (world) => new Surroundings(world),
  senses: { percepts: PERCEPTS, perceive },
  tactics: {
    stay: () => STAY,
    wander: (view, self) => view.stroll(self, NONE),
    run: (view, self) => passOrStay(view.ask(self, doorTowardsExit)),
    flee: (view, self) => passOrStay(doorTo(view, view.now.room[self.id], isQuiet, self)),
    seekCompany,
  },
  behaviours: [
    habit("captive", "stays until it is led", "waiting", "stay"),
    habit("wanderer", "stays or takes an unlocked door, the exit too, at random", "wandering", "wander"),
    { name: "runner", summary: "makes for the exit, shuns guards, and seeks company when locked in", machine: runner },
  ],
});
