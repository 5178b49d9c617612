// A user's guard with context, guards and `after`, and only its role's tactics.
import { defineBehaviour } from "warren-sim";
import { assign, createMachine } from "xstate";

const hasBreath = ({ context }) => context.chases < 3;

export default defineBehaviour({
  game: "maze",
  role: "guard",
  name: "wary",
  machine: createMachine({
    context: { chases: 0 },
    initial: "patrolling",
    states: {
      patrolling: {
        meta: { tactic: "patrol" },
        on: { targetNear: [{ guard: hasBreath, target: "chasing" }, { target: "resting" }] },
      },
      chasing: {
        meta: { tactic: "chase" },
        entry: assign({ chases: ({ context }) => context.chases + 1 }),
        after: { 6: "patrolling" },
        on: { trailWarm: "searching" },
      },
      searching: { meta: { tactic: "search" }, after: { 4: "patrolling" } },
      resting: { after: { 3: { target: "patrolling", actions: assign({ chases: 0 }) } } },
    },
  }),
});
