import { type AnyStateMachine, createMachine, emit } from "xstate";
import { ALARM } from "../rules/hearing.js";

/** A hunter that works with others. It shouts as its target comes into sight, and heeds shouts while it is not in sight. */
export const squad: AnyStateMachine = createMachine({
  id: "squad",
  initial: "watching",
  states: {
    watching: {
      initial: "patrolling",
      on: {
        [ALARM]: ".answering",
        targetNear: "hunting.chasing",
        targetHere: "hunting.cornering",
        following: "hunting.shadowing",
      },
      states: {
        patrolling: {
          meta: { tactic: "roundsOrPatrol" },
        },
        answering: {
          meta: { tactic: "answer" },
          on: { arrived: "searching" },
        },
        searching: {
          meta: { tactic: "search" },
          on: { trailCold: "returning", quiet: "patrolling" },
        },
        returning: {
          meta: { tactic: "goHome" },
          on: { quiet: "patrolling" },
        },
      },
    },
    hunting: {
      entry: emit({ type: ALARM }),
      initial: "chasing",
      on: {
        targetNear: ".chasing",
        targetHere: ".cornering",
        following: ".shadowing",
        trailWarm: "watching.searching",
        trailCold: "watching.returning",
        quiet: "watching.patrolling",
      },
      states: {
        chasing: { meta: { tactic: "chase" } },
        cornering: { meta: { tactic: "stay" } },
        shadowing: { meta: { tactic: "stay" } },
      },
    },
  },
});
