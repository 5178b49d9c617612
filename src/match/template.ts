import type { Game, Scenario } from "../core/game.js";
import type { Recording } from "../engine/history/recording.js";
import type { Host } from "../engine/host.js";
import { scenarioForSeed } from "../engine/seeds.js";
import { fingerprint } from "../engine/state/scenario-data.js";

const AS_RECORDED = " (as recorded)";

/**
 * The scenario from which to make new games after a recording. A recording holds its own seed's world, and not the
 * recipe, so this is the candidate that makes that world. Failing that it is the world itself, and its name says so.
 */
export function templateOf(
  host: Host,
  game: Game,
  { scenario, seed }: Recording,
  candidates: readonly Scenario[],
): Scenario {
  const recorded = fingerprint(host, scenario);
  const makesIt = (candidate: Scenario): boolean =>
    candidate.game === scenario.game &&
    candidate.name.startsWith(scenario.name) &&
    fingerprint(host, scenarioForSeed(game, candidate, seed)) === recorded;
  const name = game.vary === undefined ? scenario.name : scenario.name.replace(AS_RECORDED, "") + AS_RECORDED;
  return candidates.find(makesIt) ?? { ...scenario, name };
}
