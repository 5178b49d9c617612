// Creatures on a grid that talk in every way there is, and that are born and die.
import { defineGame, defineRole, NOBODY } from "warren-sim";
import { assign, createMachine, emit } from "xstate";

const states = {
  calm: { meta: { tactic: "roam" }, on: { rumour: "telling", whisper: "thinking" } },
  thinking: { meta: { tactic: "follow" }, after: { 2: "calm" }, on: { bell: "telling" } },
  telling: { meta: { tactic: "confide", birth: true }, entry: emit({ type: "rumour" }), after: { 2: "bored" } },
  bored: { meta: { tactic: "roam" }, on: { bell: "calm" } },
};
const tabled = createMachine({ initial: "calm", states });
/** It counts without end, so it has no table. */
const counting = createMachine({
  initial: "calm",
  context: { rumours: 0 },
  on: { rumour: { actions: assign({ rumours: ({ context }) => context.rumours + 1 }) } },
  states,
});

const villager = defineRole({
  name: "villager",
  tactics: {
    roam: (_, self) => 1 + self.below(4),
    follow: ({ states }, self) => (states.isIn(self.heard("whisper").sender, "telling") ? 1 : 2),
    confide({ people }, self) {
      self.send("whisper", self.pick(people.all()));
    },
  },
  behaviours: [
    { name: "tabled", machine: tabled },
    { name: "counting", machine: counting },
  ],
});

export default defineGame({
  name: "gossip",
  options: { behaviour: { kind: "behaviour", role: "villager", default: "tabled", summary: "" } },
  roles: [villager],
  messages: ["whisper", "bell"],
  cast: ({ behaviour }) => ({ kinds: { villager: { capacity: 12, behaviour } }, outcomes: ["over"] }),
  open(_, columns) {
    const grid = columns.grid({ width: 5, height: 5, wrap: true });
    return { grid, people: columns.population("villager", grid), states: columns.states() };
  },
  start({ people }, { dice }) {
    for (let i = 0; i < 10; i++) people.add(dice.below(25), i < 2 ? "telling" : undefined);
  },
  resolve({ grid, people, states }, tick) {
    for (const id of people.all()) people.moveTo(id, grid.step(people.squareOf(id), tick.intents[id]));
    const leaver = people.all().find((id) => states.isIn(id, "bored")) ?? NOBODY;
    if (leaver !== NOBODY && tick.dice.chance(0.3)) {
      people.remove(leaver);
      people.add(tick.dice.below(25), tick.dice.chance(0.3) ? "telling" : undefined);
    }
    if (tick.number % 5 === 0) tick.send("bell");
    return tick.number >= 12 && (tick.isQuiet || tick.number === 20) ? "over" : undefined;
  },
  metrics: { bored: ({ states }) => states.count("bored") },
});
