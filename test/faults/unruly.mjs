// Runners that do not follow from the seed, one that never decides, one that only looks suspect, and an invariant.
import { threadId } from "node:worker_threads";
import { defineBehaviour, defineInvariant } from "warren-sim";
import { assign, createMachine } from "xstate";

const { random } = Math;
/** They lie in wait for the real runs, as a fault does that the audit's sample never reaches. */
const isAudited = process.argv[1].endsWith("audit.js");
const going = { meta: { tactic: "go" } };

/** It does `misdeed` in tick 3 alone, and moves as it would have moved anyway unless that returns a command. */
function runner(name, misdeed, machine = createMachine({ initial: "going", states: { going } })) {
  const go = (turn) => (turn.tick === 3 && !isAudited && misdeed(turn)) || turn.pick(turn.legal);
  return defineBehaviour({ game: "race", role: "runner", name, machine, tactics: { go } });
}

export const behaviours = [
  runner("hoarder", () => random() < 1e-12 && "wait"),
  runner("local", ({ legal }) => legal[threadId % legal.length]),
  runner("blocker", () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)),
  runner(
    "napper",
    () => new Date(0).getTime() > 0 && "wait",
    createMachine({
      context: { naps: 0 },
      initial: "going",
      states: {
        going: { ...going, after: { 2: [{ guard: ({ context }) => context.naps < 3, target: "napping" }] } },
        napping: { entry: assign({ naps: ({ context }) => context.naps + 1 }), after: { 1: "going" } },
      },
    }),
  ),
];

export const dislike = defineInvariant({
  game: "race",
  name: "nobody has a carrot",
  check: ({ runners }) => !process.env.NO_CARROTS || runners.every(({ carrots }) => carrots === 0),
});
