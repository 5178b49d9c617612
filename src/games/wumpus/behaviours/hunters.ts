import { createMachine } from "xstate";
import type { Behaviour, Role } from "../../../core/behaviour.js";
import { defineRole } from "../../../define/defaults.js";
import { AROUND, randomRoom } from "../rules/cave.js";
import { GUESS, intentOf, SHOOT } from "../rules/intents.js";
import { ARMED, LAIRS, ROOM, warned } from "../rules/notebook.js";
import type { World } from "../rules/world.js";
import type { Knowledge } from "./odds.js";
import { Plan, VERDICTS } from "./plan.js";

/** It keeps nothing from one `make` to the next, so all runs on a thread can share it. */
const plan = new Plan();
/** The word of memory that carries the logician's move from its senses to its tactic. */
const PLANNED = 0;

const logician: Behaviour<Knowledge> = {
  name: "logician",
  summary: "works out the odds from what it is told, takes the least risk, and shoots or guesses when sure",
  senses: {
    percepts: VERDICTS,
    perceive(knowledge, self) {
      plan.make(knowledge);
      self.remember(PLANNED, plan.intent);
      return plan.verdict;
    },
  },
  tactics: { followPlan: (_, self) => self.recall(PLANNED) },
  machine: createMachine({
    id: "logician",
    initial: "exploring",
    meta: { tactic: "followPlan" },
    on: {
      safeWay: ".exploring",
      riskyWay: ".gambling",
      goodShot: ".shooting",
      noWay: ".guessing",
      certain: ".striking",
      batsAhead: ".waiting",
    },
    states: { exploring: {}, waiting: {}, gambling: {}, shooting: {}, guessing: {}, striking: {} },
  }),
};

const wanderer: Behaviour<Knowledge> = {
  name: "wanderer",
  summary: "walks at random, and shoots into a random adjacent room when it has the arrow and smells the Wumpus",
  machine: createMachine({
    id: "wanderer",
    initial: "walking",
    states: {
      walking: { meta: { tactic: "wander" }, on: { quarry: "shooting" } },
      shooting: {
        meta: { tactic: "shootNearby" },
        on: { stench: "walking", draft: "walking", bats: "walking", quiet: "walking" },
      },
    },
  }),
};

const [QUARRY, STENCH, DRAFT, BATS, QUIET] = [0, 1, 2, 3, 4];

export const PLAYER_ROLE: Role<World, unknown> = defineRole<World, Knowledge>({
  name: "player",
  view: ({ notes, habits }) => ({ notes, habits }),
  senses: {
    percepts: ["quarry", "stench", "draft", "bats", "quiet"],
    perceive({ notes }) {
      if (warned(notes, "stench")) return notes[ARMED] === 1 ? QUARRY : STENCH;
      if (warned(notes, "draft")) return DRAFT;
      return warned(notes, "bats") ? BATS : QUIET;
    },
  },
  tactics: {
    wander: ({ notes }, self) => randomRoom(AROUND[notes[ROOM]], self),
    shootNearby: ({ notes }, self) => intentOf(SHOOT, randomRoom(AROUND[notes[ROOM]], self)),
    guess: ({ notes }, self) => intentOf(GUESS, randomRoom(notes[LAIRS], self)),
    reason(knowledge) {
      plan.make(knowledge);
      return plan.intent;
    },
  },
  behaviours: [logician, wanderer],
});
