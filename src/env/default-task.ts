import { KeyedDice } from "../core/dice.js";
import { InputError } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import type { Task } from "../core/learning.js";
import type { Json } from "../core/telling.js";
import { listed, quote } from "../core/words.js";
import { localRun } from "../engine/local-run.js";
import { scenarioForSeed } from "../engine/seeds.js";

const SAMPLE = { seeds: 50, ticks: 100 };
const INT32 = { low: -(2 ** 31), high: 2 ** 31 - 1 };

/**
 * A task for a game that defines none. Its actions are the commands, and its fields the parts of the player's view,
 * that turn up in a fixed sample of random play. A win scores 1, and the game's other outcomes -1.
 */
export async function defaultTask(game: Game, scenario: Scenario): Promise<Task<unknown>> {
  const { commands, telling } = game;
  const { outcomes, player = 0 } = game.cast(scenario.setup);
  const winning = (await game.analysis?.())?.winningOutcome?.(scenario.setup) ?? "won";
  if (!outcomes.includes(winning)) {
    const ends = `${game.name} ends in ${listed(outcomes.map(quote), "or")}, and never in ${quote(winning)}`;
    throw new InputError(
      `${ends}, so there is nothing to reward. Name the win with \`winningOutcome\` in its analysis, or give it \`learning\`.`,
    );
  }
  const paths = new Set<string>();
  const names = new Map<number, string>();
  for (let seed = 0; seed < SAMPLE.seeds; seed++) {
    const [run, dice] = [localRun(game, scenarioForSeed(game, scenario, seed)), KeyedDice.from(seed)];
    for (run.start(seed); run.isIn() && run.tick < SAMPLE.ticks; ) {
      eachNumber(telling.view(run.world, player), "view", (path) => paths.add(path));
      const legal = commands.legal(run.world, player);
      for (const intent of legal) if (!names.has(intent)) names.set(intent, commands.spell(run.world, player, intent));
      run.step(legal[dice.below(legal.length)] ?? 0);
    }
  }
  const places = new Map([...paths].map((path, place) => [path, place]));
  const intents = [...names.keys()].sort((a, b) => a - b);
  return {
    fields: [...paths].map((name) => ({ name, size: 1, ...INT32 })),
    actions: intents.map((intent) => names.get(intent) as string),
    observe(world, observation) {
      eachNumber(telling.view(world, player), "view", (path, value) => {
        const place = places.get(path);
        if (place !== undefined) observation[place] = Math.round(value);
      });
    },
    allow(world, mask) {
      const legal = commands.legal(world, player);
      for (const [action, intent] of intents.entries()) mask[action] = Number(legal.includes(intent));
    },
    intent: (_, action) => intents[action],
    score: (_, outcome) => (outcome === winning ? 1 : outcomes.includes(outcome as string) ? -1 : 0),
  };
}

/** A word counts as a 1, under a path that ends in that word. */
function eachNumber(value: Json | undefined, path: string, take: (path: string, value: number) => void): void {
  if (typeof value === "string") take(`${path}=${value}`, 1);
  else if (typeof value === "number" || typeof value === "boolean") take(path, Number(value));
  else for (const [key, part] of Object.entries(value ?? {})) eachNumber(part, `${path}.${key}`, take);
}
