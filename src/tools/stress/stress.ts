import type { Scenario } from "../../core/game.js";
import { loadGame } from "../../plugins/registry.js";
import { experiment } from "./experiment.js";
import type { ExperimentOptions } from "./options.js";
import type { Summary } from "./summary/summary.js";

/** An experiment on one scenario that is compiled already, and so has nothing to sweep. */
export async function stress(scenario: Scenario, options: Omit<ExperimentOptions, "sweep">): Promise<Summary> {
  const game = await loadGame({ game: scenario.game, load: options.load ?? [] });
  const summaries: Summary[] = [];
  const subject = { name: scenario.name, game, resolve: () => scenario };
  for await (const { summary } of experiment([subject], options)) summaries.push(summary);
  return summaries[0];
}
