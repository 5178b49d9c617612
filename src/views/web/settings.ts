// The options that a page shows, and the scenarios that it makes by changing them.
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Option } from "../../core/options.js";
import { unknownName } from "../../core/words.js";
import { startedRun } from "../../engine/local-run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import type { RemoteMatch, RemoteSeat } from "../../match/remote.js";
import { optionsOf, roleBehaviours, spelling } from "../../scenario/options.js";
import { keepOrigin, originOf, settingsOf } from "../../scenario/recipe.js";
import { compileDraft } from "../../scenario/resolve.js";
import type { OptionControl, Settings, Update } from "./protocol.js";

const RECORDED = "This run comes from a recording, which holds its own options.";
const SHARED = "The options of a game with several seats are settled by the command that started it.";

/** What a page is told of a match's options. */
export function optionsShown({ match, status }: RemoteSeat): Pick<Update, "options" | "settings" | "fixed"> {
  if (status.cannotSeeOptions !== undefined) return { options: [], settings: {}, fixed: status.cannotSeeOptions };
  const scenario = match.plan.template ?? match.plan.scenario;
  return { options: controlsOf(match.game, scenario), settings: settingsOf(scenario), fixed: whyFixed(match) };
}

/** The scenario of the match's next game. */
export function templateWith(match: RemoteMatch, settings: Settings, seed: number): Promise<Scenario> {
  const fixed = whyFixed(match);
  if (fixed !== undefined) throw new InputError(fixed);
  return withSettings(match.game, match.plan.template ?? match.plan.scenario, settings, seed);
}

function whyFixed({ plan, seats }: RemoteMatch): string | undefined {
  if (seats.length > 1) return SHARED;
  return originOf(plan.template ?? plan.scenario) === undefined ? RECORDED : undefined;
}

function controlsOf(game: Game, scenario: Scenario): OptionControl[] {
  const { options: usual } = originOf(scenario)?.scenario ?? scenario;
  const shown = (option: Option): OptionControl["option"] =>
    option.kind === "behaviour"
      ? { kind: "choice", choices: roleBehaviours(game, option.role), summary: option.summary }
      : option;
  return Object.entries(optionsOf(game)).map(([name, option]) => ({
    name,
    option: shown(option),
    value: scenario.files?.[name] ?? scenario.options[name],
    usual: scenario.files?.[name] ?? usual[name],
  }));
}

/** The scenario as it was written, with these settings in place of any that it had. It throws if they cannot be played. */
export async function withSettings(
  game: Game,
  template: Scenario,
  settings: Settings,
  seed: number,
): Promise<Scenario> {
  const origin = originOf(template);
  if (origin === undefined) throw new InputError(RECORDED);
  const { name, description, next } = template;
  const draft = { ...origin.recipe, game, name, description, next };
  const { scenario, faults } = await compileDraft(draft, setsFor(game, origin.scenario, settings));
  if (scenario === undefined) throw new InputError(faults.map(({ message }) => message).join(" "));
  keepOrigin(scenario, origin);
  // A world that cannot even start would end the match, and the run in hand with it.
  startedRun(game, scenarioForSeed(game, scenario, seed), seed, "tables");
  return scenario;
}

/** A page reaches only options, and never the name of a file. */
function setsFor(game: Game, usual: Scenario, settings: Settings): string[] {
  const options = optionsOf(game);
  return Object.entries(settings).flatMap(([typed, value]) => {
    const name = spelling(typed, Object.keys(options));
    if (name === undefined) throw new InputError(unknownName("option", typed, Object.keys(options)));
    if (options[name].kind === "file") throw new InputError(`${name} is a file, which a page cannot change.`);
    // In quotes it is a value, whatever it looks like.
    return value === String(usual.options[name]) ? [] : [`${name}="${value}"`];
  });
}
