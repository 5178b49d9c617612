import type { Game, Scenario } from "../core/game.js";

/** A seed for a run that was given none: short enough to read out and type again. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 1_000_000_000);
}

/** A seed that must be kept from players: there are too many of these to try them all against what has been seen. */
export function drawSecretSeed(): number {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * 2 ** 32 + low;
}

/** The scenario that a seed plays: itself, unless it is a new world for each seed. */
export function scenarioForSeed(game: Game, scenario: Scenario, seed: number): Scenario {
  const setup = game.vary?.(scenario.setup, seed);
  return setup === undefined ? scenario : { ...scenario, setup };
}
