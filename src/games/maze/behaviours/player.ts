import type { Role } from "../../../core/behaviour.js";
import type { Suggestion } from "../../../core/game.js";
import { defineRole } from "../../../define/defaults.js";
import type { World } from "../rules/world.js";
import { anyoneWalksRoute, behaviourOf, type Setup } from "../setup.js";
import { PLANNER_PERCEPTS, type PlayerBehaviour, perceive, planner, TACTICS } from "./planner.js";
import { habit } from "./surroundings.js";
import { Survey } from "./survey.js";
import { tactician } from "./tactician/tactician.js";

const BEHAVIOURS: readonly PlayerBehaviour[] = [
  planner,
  habit("random", "gives any command that is allowed, at random", "guessing", "random"),
  tactician,
];

export const player: Role<World, unknown> = defineRole<World, Survey>({
  name: "player",
  view: ({ setup, plan, told }) => new Survey(setup, plan, told),
  senses: { percepts: PLANNER_PERCEPTS, perceive },
  tactics: TACTICS,
  behaviours: BEHAVIOURS,
});

export function readsDiary(setup: Setup): boolean {
  return BEHAVIOURS.some(({ name, readsDiary }) => readsDiary && name === behaviourOf(setup, setup.player));
}

export function suggestPlayer(setup: Setup): Suggestion | undefined {
  if (behaviourOf(setup, setup.player) !== planner.name || !anyoneWalksRoute(setup)) return undefined;
  const reason = "The tactician learns guards' routes, and may do better or worse.";
  return { option: "player", value: tactician.name, reason };
}
