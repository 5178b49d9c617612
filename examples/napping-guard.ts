// A guard of your own:
//
//   warren stress prison --load examples/napping-guard.ts --set guards=napper --runs 200
import { defineBehaviour, defineInvariant } from "warren-sim";
import { assign, createMachine } from "xstate";

/** Patrols, dozes off after five ticks, and wakes after three. Once it has been startled twice, it naps no more. */
export const napper = defineBehaviour({
  game: "maze",
  role: "guard",
  name: "napper",
  summary: "patrols, and naps until it has been startled twice",
  machine: createMachine({
    context: { frights: 0 },
    initial: "patrolling",
    states: {
      patrolling: {
        meta: { tactic: "neverRest" },
        after: { 5: { target: "napping", guard: ({ context }) => context.frights < 2 } },
        on: { targetNear: "chasing" },
      },
      napping: {
        after: { 3: "patrolling" },
        on: { targetHere: { target: "chasing", actions: assign({ frights: ({ context }) => context.frights + 1 }) } },
      },
      chasing: { meta: { tactic: "chase" }, on: { trailWarm: "patrolling", quiet: "patrolling" } },
    },
  }),
  // "chase" comes with the role. This one is new: it draws from the run's seed, so the run can be repeated.
  tactics: { neverRest: ({ legal, pick }) => pick(legal.filter((command) => command !== "wait")) },
});

export const fewCatches = defineInvariant<{ caught: number }>({
  game: "maze",
  name: "the player is caught at most five times",
  check: ({ caught }) => (caught > 5 ? `it has been caught ${caught} times` : undefined),
});
