import { createMachine, emit } from "xstate";
import { type Behaviour, NOBODY, type Senses } from "../../../core/behaviour.js";
import type { World } from "../rules/world.js";

/** A runner that is busy racing notices the martian only within this many steps. */
const NOTICED_WITHIN = 2;
/** For how many ticks it looks out for him after a warning, or after he was near. */
const ALERT_TICKS = 6;

const senses: Senses<World> = {
  percepts: ["clear", "martianNear", "emptyHandedAndCharged"],
  perceive(world, { id }) {
    const { at, martian } = world;
    if (world.canFire(id) && world.carried[id] === 0) return "emptyHandedAndCharged";
    if (martian === NOBODY || martian === id) return "clear";
    return world.distance(at[id], at[martian]) <= NOTICED_WITHIN ? "martianNear" : "clear";
  },
};

const machine = createMachine({
  id: "wary",
  initial: "seeking",
  on: { emptyHandedAndCharged: ".sabotaging" },
  states: {
    seeking: {
      meta: { tactic: "seek" },
      on: { martianNear: "evading", warning: "alert" },
    },
    alert: {
      meta: { tactic: "seekSafely" },
      after: { [ALERT_TICKS]: "seeking" },
      on: { martianNear: "evading", warning: { target: "alert", reenter: true } },
    },
    evading: {
      entry: emit({ type: "warning" }),
      meta: { tactic: "seekSafely" },
      on: { clear: "alert" },
    },
    sabotaging: {
      meta: { tactic: "seekCarrotAndFire" },
      on: { clear: "seeking" },
    },
  },
});

export const wary: Behaviour<World> = {
  name: "wary",
  summary: "a seeker that keeps out of Marvin's reach once it notices him or is warned, and warns the others",
  machine,
  senses,
  givesWay: true,
};
