import type { Game, Scenario } from "../../../core/game.js";
import { listed } from "../../../core/words.js";
import { behavioursIn } from "../../../engine/behaviours/compile.js";

/** What to tell someone whose scenario leaves nothing to chance. It offers the behaviours that are not in it yet. */
export function alikeNote(title: string, game: Game, scenario: Scenario): string {
  const present = behavioursIn(game.cast(scenario.setup));
  const offers = Object.entries(game.options).flatMap(([name, option]) => {
    if (option.kind !== "behaviour") return [];
    const behaviours = game.roles.filter((role) => role.name === option.role).flatMap((role) => role.behaviours);
    const other = behaviours.find(
      (behaviour) => !present.includes(behaviour.name) && behaviour.name !== option.default,
    );
    return other === undefined ? [] : [`--set ${name}=${other.name}`];
  });
  const advice = offers.length > 0 ? `try ${listed(offers, "or")}` : "give a creature a behaviour that rolls dice";
  return `Nothing in ${title} is left to chance, so all its runs are alike. To bring it to life, ${advice}.`;
}
