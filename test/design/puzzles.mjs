// A game for one, and two guards that misbehave.
import { defineBehaviour, defineGame, defineRole, NEXT_TICK } from "warren-sim";
import { createMachine } from "xstate";

const doing = (tactic) => createMachine({ initial: "on", states: { on: { meta: { tactic } } } });
const guard = (name, tactic) =>
  defineBehaviour({ game: "maze", role: "guard", name, machine: doing("own"), tactics: { own: tactic } });

export const spinner = guard("spinner", () => {
  for (;;);
});

export const thrower = guard("thrower", () => {
  throw new Error("tripped");
});

const STEPS = ["wait", "two", "four"];

/** Turn a dial of ten by twos and fours to `goal`. With `opens`, that counts only from that tick on. */
export const dial = defineGame({
  name: "dial",
  summary: "turn a dial",
  options: {
    goal: { kind: "integer", min: 1, max: 9, default: 8, summary: "where to stop" },
    opens: { kind: "integer", min: 0, max: 99, default: 0, summary: "the first tick that can win" },
  },
  format: { compile: (_, { options }) => ({ ...options }) },
  events: {},
  roles: [
    defineRole({
      name: "turner",
      view: (world) => world,
      senses: { percepts: ["tick"], perceive: () => 0 },
      tactics: { idle: () => 0 },
      behaviours: [{ name: "idler", summary: "waits", machine: doing("idle") }],
    }),
  ],
  invariants: [],
  cast: () => ({ size: 1, player: 0, outcomes: ["won"], name: () => "you", behaviour: () => "idler" }),
  open: (setup, columns) => ({ ...setup, at: columns.rules("at", 1) }),
  start() {},
  isAsked: () => true,
  resolve({ at, goal, opens }, tick) {
    at[0] = (at[0] + 2 * (tick.intents[0] & 3)) % 10;
    return at[0] === goal && (opens === 0 || tick.number >= opens) ? 0 : NEXT_TICK;
  },
  commands: {
    interpret: (_, line) => ({ kind: "move", intent: STEPS.indexOf(line) }),
    legal: () => [0, 1, 2],
    spell: (_world, _creature, intent) => STEPS[intent],
  },
  telling: { view: () => null, state: () => null, narrate: () => "", scene: () => ({}) },
});
