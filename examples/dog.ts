// A guard with two faults, which docs/inside-a-creature.md finds and mends:
//
//   warren stress prison --load examples/dog.ts --set guards=dog --runs 200 --states
import { defineBehaviour } from "warren-sim";
import { assign, createMachine } from "xstate";

/** It is meant to sleep, bark, give chase, tire, go home, and sleep again. */
export default defineBehaviour({
  game: "maze",
  role: "guard",
  name: "dog",
  machine: createMachine({
    context: { chases: 0 },
    initial: "asleep",
    states: {
      asleep: {
        meta: { tactic: "stay" },
        on: { targetNear: "barking" },
      },
      barking: {
        meta: { tactic: "stay" },
        after: { 1: "chasing" },
      },
      chasing: {
        meta: { tactic: "chase" },
        entry: assign({ chases: ({ context }) => Math.min(3, context.chases + 1) }),
        after: { 3: "tired" },
        on: { targetNear: { target: "chasing", reenter: true } },
      },
      tired: {
        meta: { tactic: "goHome" },
        on: { trailCold: "asleep" },
      },
      orphan: {
        meta: { tactic: "patrol" },
      },
    },
  }),
});
