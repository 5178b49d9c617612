import type { Role } from "../../../core/behaviour.js";
import type { World } from "../rules/world.js";
import { PLANNER_PERCEPTS, perceive, planner, TACTICS } from "./planner.js";
import { habit } from "./surroundings.js";
import { Survey } from "./survey.js";
import { tactician } from "./tactician/tactician.js";

export const player: Role<World, Survey> = {
  name: "player",
  view: ({ setup, plan, told }) => new Survey(setup, plan, told),
  senses: { percepts: PLANNER_PERCEPTS, perceive },
  tactics: TACTICS,
  behaviours: [
    planner,
    habit("random", "gives any command that is allowed, at random", "guessing", "random"),
    tactician,
  ],
};
