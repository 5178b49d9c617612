// A toy game with two rounds in each tick: the caller names a number, and the echo answers whether it was odd.
import { existsSync, writeFileSync } from "node:fs";
import { defineBehaviour, defineGame, defineRole, NEXT_ROUND, NEXT_TICK } from "warren-sim";
import { assign, createMachine } from "xstate";

const [CALLER, ECHO] = [0, 1];
const [ASKED, CALL, ODDS] = [0, 1, 2];

const speaker = defineRole({
  name: "speaker",
  view: (world) => world,
  senses: { percepts: ["even", "odd"], perceive: ({ state }) => state[CALL] % 2 },
  tactics: { call: (_, self) => self.below(100), yes: () => 1 },
  behaviours: [
    { name: "caller", summary: "calls", machine: createMachine({ meta: { tactic: "call" } }) },
    {
      name: "echo",
      summary: "says whether the call was odd",
      machine: createMachine({
        initial: "no",
        states: { no: { on: { odd: "yes" } }, yes: { meta: { tactic: "yes" }, on: { even: "no" } } },
      }),
    },
  ],
});

export const relay = defineGame({
  name: "relay",
  summary: "a toy",
  options: {
    ticks: { kind: "integer", min: 1, max: 1e9, default: 20, summary: "how long it lasts" },
    stripe: { kind: "integer", min: 1, max: 1e6, default: 1, summary: "words that each tick paints with its number" },
    fault: {
      kind: "choice",
      choices: ["none", "rounds", "throw", "hang"],
      default: "none",
      summary: "a bug in the rules",
    },
    echo: { kind: "behaviour", role: "speaker", default: "echo", summary: "who answers" },
  },
  format: { compile: (_, { options }) => options },
  events: { called: { fields: ["number", "round"] }, answered: { fields: ["odd", "round"] } },
  roles: [speaker],
  invariants: [],
  cast: ({ echo }) => ({
    size: 2,
    player: CALLER,
    outcomes: ["won"],
    name: (id) => ["Caller", "Echo"][id],
    behaviour: (id) => ["caller", echo][id],
  }),
  open: (setup, columns) => ({
    setup,
    state: columns.rules("state", 3),
    stripe: columns.derived("stripe", setup.stripe),
  }),
  start() {},
  isAsked: ({ state }, id) => state[ASKED] === id,
  resolve({ setup, state, stripe }, tick) {
    if (setup.fault === "rounds") return NEXT_ROUND;
    if (setup.fault === "throw") throw new Error("a planted bug");
    while (setup.fault === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    if (state[ASKED] === CALLER) {
      state[CALL] = tick.intents[CALLER];
      state[ASKED] = ECHO;
      tick.emit(0, state[CALL], tick.round);
      return NEXT_ROUND;
    }
    state[ODDS] += tick.intents[ECHO];
    state[ASKED] = CALLER;
    tick.emit(1, tick.intents[ECHO], tick.round);
    for (let i = 0; i < stripe.length; i++) stripe[i] = tick.number;
    return tick.number === setup.ticks ? 0 : NEXT_TICK;
  },
  commands: {
    interpret: (_, line) => ({ kind: "move", intent: Number(line) }),
    legal: () => [0, 1],
    spell: (_world, _id, intent) => String(intent),
  },
  telling: {
    view: ({ state }) => ({ call: state[CALL] }),
    state: ({ state }) => ({ odds: state[ODDS] }),
    narrate: () => "",
    scene: ({ stripe }) => ({
      shape: "graph",
      places: [],
      links: [],
      tokens: [],
      actions: [],
      status: [...new Set(stripe)].map(String),
    }),
  },
});

const echoing = (name, machine, tactics = {}) =>
  defineBehaviour({ game: "relay", role: "speaker", name, machine, tactics });
const inTickThree = (name, act) =>
  echoing(name, createMachine({ meta: { tactic: "act" } }), {
    act: ({ tick }) => (tick === 3 && !isAudited() ? act() : undefined),
  });

/** Kills its own thread the first time, if WARREN_TEST_GRAVE names a file that is not there yet. */
/** The faults lie in wait for the real run, as one does that the audit's sample never reaches. */
const isAudited = () => process.argv[1].endsWith("audit.js");

function dieOnce() {
  if (isAudited()) return undefined;
  const grave = process.env.WARREN_TEST_GRAVE;
  if (grave === undefined || existsSync(grave)) return;
  writeFileSync(grave, "");
  process.exit(1);
}

export const behaviours = [
  inTickThree("thrower", () => {
    throw new Error("out of cheese");
  }),
  inTickThree("spinner", () => {
    for (;;);
  }),
  inTickThree("quitter", () => process.exit(1)),
  inTickThree("mortal", dieOnce),
  inTickThree("cheat", () => "7"),
  echoing(
    "counter",
    createMachine({
      context: { heard: 0 },
      initial: "no",
      on: { "*": { actions: assign({ heard: ({ context }) => context.heard + 1 }) } },
      states: {
        no: { meta: { tactic: "risk" }, always: { target: "yes", guard: ({ context }) => context.heard % 5 === 0 } },
        yes: { meta: { tactic: "yes" }, always: { target: "no", guard: ({ context }) => context.heard % 5 !== 0 } },
      },
    }),
    { risk: ({ tick }) => (tick === 8 ? dieOnce() : undefined) },
  ),
  echoing(
    "sleeper",
    createMachine({
      initial: "no",
      states: { no: { after: { 3: "yes" } }, yes: { meta: { tactic: "yes" }, after: { 1: "no" } } },
    }),
  ),
  echoing(
    "doubter",
    createMachine({
      on: {
        "*": {
          guard: () => {
            throw new Error("a guard that throws");
          },
        },
      },
    }),
  ),
];
