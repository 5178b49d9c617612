import type { Role } from "../../../core/behaviour.js";
import type { Suggestion } from "../../../core/game.js";
import type { World } from "../rules/world.js";
import { anyoneWalksRoute, behaviourOf, type Setup } from "../setup.js";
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

export function suggestPlayer(setup: Setup): Suggestion | undefined {
  if (behaviourOf(setup, setup.player) !== planner.name || !anyoneWalksRoute(setup)) return undefined;
  const reason = "The planner takes no account of guards' routes, and the tactician learns their timing.";
  return { option: "player", value: tactician.name, reason };
}
