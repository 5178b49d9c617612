import { createMachine } from "xstate";
import type { Behaviour, Role, Senses } from "../../../core/behaviour.js";
import { defineRole } from "../../../define/defaults.js";
import type { World } from "../rules/world.js";
import { TACTICS } from "./tactics.js";
import { wary } from "./wary.js";

/** Only the martian's time machine is ever charged. */
const senses: Senses<World> = {
  percepts: ["emptyHanded", "carrying", "emptyHandedAndCharged", "carryingAndCharged"],
  perceive: (world, { id }) => (world.carried[id] > 0 ? 1 : 0) + (world.canFire(id) ? 2 : 0),
};

const walker: Behaviour<World> = {
  name: "walker",
  summary: "steps to a random open square; as Marvin, fires the time machine as soon as it is charged",
  machine: createMachine({
    id: "walker",
    initial: "walking",
    states: {
      walking: { meta: { tactic: "wander" }, on: { emptyHandedAndCharged: "firing", carryingAndCharged: "firing" } },
      firing: { meta: { tactic: "wanderAndFire" }, on: { emptyHanded: "walking", carrying: "walking" } },
    },
  }),
};

const found = { carrying: "climbing", carryingAndCharged: "climbing" };

const seeker: Behaviour<World> = {
  name: "seeker",
  summary: "heads for the nearest carrot, then the mountain; as Marvin, fires only until he has a carrot",
  machine: createMachine({
    id: "seeker",
    initial: "foraging",
    states: {
      foraging: { meta: { tactic: "seekCarrot" }, on: { ...found, emptyHandedAndCharged: "sabotaging" } },
      sabotaging: { meta: { tactic: "seekCarrotAndFire" }, on: { ...found, emptyHanded: "foraging" } },
      climbing: { meta: { tactic: "seekMountain" } },
    },
  }),
};

export const runnerRole: Role<World, unknown> = defineRole<World>({
  name: "runner",
  senses,
  tactics: TACTICS,
  behaviours: [walker, seeker, wary],
});
