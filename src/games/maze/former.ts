import type { FormerScenario, Scenario } from "../../core/game.js";
import { behaviourOf, KINDS, PLAYER, type Setup } from "./setup.js";

/**
 * Warren 0.2 gave a level with routes and no `player` to the tactician, as if the player named it as its own behaviour.
 * Checkpoints and shards hold a hash of that very setup, so the order of its `behaviours` matters.
 */
export function formerly(scenario: Scenario): FormerScenario | undefined {
  const setup = scenario.setup as Setup;
  const followsOption = setup.routes !== undefined && setup.creatureBehaviour[setup.player] === PLAYER;
  if (!followsOption || !["planner", "tactician"].includes(setup.behaviours[PLAYER])) return undefined;
  const behaviours = setup.behaviours.slice(0, KINDS.length).with(PLAYER, "planner");
  const creatureBehaviour = setup.creatureBehaviour.map((index, creature) => {
    if (creature !== setup.player && index < KINDS.length) return index;
    const name = creature === setup.player ? "tactician" : behaviourOf(setup, creature);
    if (!behaviours.includes(name)) behaviours.push(name);
    return behaviours.indexOf(name);
  });
  const options = { ...scenario.options, player: "planner" };
  return {
    scenario: { ...scenario, options, setup: { ...setup, behaviours, creatureBehaviour } },
    option: "player",
    value: "tactician",
  };
}
