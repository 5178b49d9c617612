import { type AnyStateNodeConfig, createMachine } from "xstate";
import { type Behaviour, type Self, STAY, type Tactic } from "../../../core/behaviour.js";
import { NONE } from "../setup.js";
import { passOrStay } from "./surroundings.js";
import type { Nerve, Survey } from "./survey.js";

export interface PlayerBehaviour extends Behaviour<Survey> {
  /** The rules keep `Knowledge.diary` only for a player that asks for it. */
  readonly readsDiary?: boolean;
}

export const PLANNER_PERCEPTS: readonly string[] = [
  "exitOpen",
  "allyHere",
  "keyWanted",
  "unexplored",
  "allyKnown",
  "guardNear",
  "barred",
  "desperate",
  "stuck",
];
const [EXIT_OPEN, ALLY_HERE, KEY_WANTED, UNEXPLORED, ALLY_KNOWN, GUARD_NEAR, BARRED, DESPERATE, STUCK] =
  PLANNER_PERCEPTS.keys();

/** Memory: for how many ticks there has been nothing safe to do, and how often it had been caught when that began. */
const [TICKS_BARRED, CAUGHT] = [0, 1];
/** After so many, it stops hoping that the guards will move and finds out how many they are. */
const PATIENCE_TICKS = 30;

function fetchKey(view: Survey): number {
  return view.toKey(false) || view.toKey(true);
}

/** The next command towards any goal at all. */
function advance(view: Survey, self: Self, nerve: Nerve): number {
  view.look(self, nerve);
  return view.toExit() || view.toKey(false) || view.toFrontier() || view.toKey(true) || view.toRecruit(true);
}

function safeGoal(view: Survey, self: Self): number {
  view.look(self, "careful");
  if (view.toRecruit(false) !== STAY) return ALLY_HERE;
  if (view.toExit() !== STAY) return EXIT_OPEN;
  if (view.toKey(false) !== STAY) return KEY_WANTED;
  if (view.toFrontier() !== STAY) return UNEXPLORED;
  if (view.toKey(true) !== STAY) return KEY_WANTED;
  return view.toRecruit(true) === STAY ? NONE : ALLY_KNOWN;
}

/** A door at random among those behind which there are, or are not, more guards than the party can face. */
function doorWhere(view: Survey, self: Self, dangerous: boolean): number {
  const { here, told } = view;
  let choice = NONE;
  for (let nth = 0, found = 0; nth < view.doorCount(here); nth++) {
    const door = view.door(here, nth);
    const far = view.beyond(here, nth);
    if (door === view.exit || far === here || !told.seen.isUnlocked(door)) continue;
    if (told.guardsReported[far] >= told.strength === dangerous && self.below(++found) === 0) choice = door;
  }
  return choice;
}

export function perceive(view: Survey, self: Self): number {
  const goal = safeGoal(view, self);
  const { caught } = view.told.seen;
  const ticksBarred = goal !== NONE || caught !== self.recall(CAUGHT) ? 0 : self.recall(TICKS_BARRED) + 1;
  self.remember(TICKS_BARRED, ticksBarred);
  self.remember(CAUGHT, caught);
  if (goal !== NONE) return goal;
  if (ticksBarred > PATIENCE_TICKS && advance(view, self, "reckless") !== STAY) return DESPERATE;
  if (advance(view, self, "hopeful") !== STAY) return BARRED;
  return doorWhere(view, self, true) === NONE ? STUCK : GUARD_NEAR;
}

/** A tactic that takes the next step of a route that keeps clear of every reported guard. */
function carefully(step: (view: Survey) => number): Tactic<Survey> {
  return (view, self) => {
    view.look(self, "careful");
    return step(view);
  };
}

export const PLANNER_EVENTS: Readonly<Record<string, string>> = {
  exitOpen: ".leaving",
  unexplored: ".working.exploring",
  keyWanted: ".working.fetching",
  allyHere: ".working.recruiting",
  allyKnown: ".blocked.gathering",
  barred: ".blocked.probing",
  guardNear: ".blocked.evading",
  desperate: ".blocked.charging",
  stuck: ".waiting",
};

export const PLANNER_STATES: Readonly<Record<string, AnyStateNodeConfig>> = {
  working: {
    initial: "exploring",
    states: {
      exploring: { meta: { tactic: "explore" } },
      fetching: { meta: { tactic: "fetchKey" } },
      recruiting: { meta: { tactic: "recruit" } },
    },
  },
  blocked: {
    initial: "probing",
    states: {
      gathering: { meta: { tactic: "recruit" } },
      probing: { meta: { tactic: "probe" } },
      // Having backed off, it gives the guard a tick to move on before it tries again.
      evading: { meta: { tactic: "evade" }, on: { barred: "lurking" } },
      lurking: { meta: { tactic: "stay" } },
      charging: { meta: { tactic: "charge" } },
    },
  },
  leaving: { meta: { tactic: "leave" } },
  waiting: { meta: { tactic: "stay" } },
};

export const TACTICS: Readonly<Record<string, Tactic<Survey>>> = {
  stay: () => STAY,
  random: (view, self) => view.anyCommand(self),
  leave: carefully((view) => view.toExit()),
  explore: carefully((view) => view.toFrontier()),
  fetchKey: carefully(fetchKey),
  recruit: carefully((view) => view.toRecruit(true)),
  evade: (view, self) => passOrStay(doorWhere(view, self, false)),
  probe: (view, self) => advance(view, self, "hopeful"),
  charge: (view, self) => advance(view, self, "reckless"),
};

export const planner: Behaviour<Survey> = {
  name: "planner",
  summary: "explores, fetches keys, gathers followers, avoids guards, and leaves",
  machine: createMachine({ id: "planner", initial: "working", on: PLANNER_EVENTS, states: PLANNER_STATES }),
};
