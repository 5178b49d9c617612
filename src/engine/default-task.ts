import { KeyedDice } from "../core/dice.js";
import { InputError, RunFailure } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import type { Task } from "../core/learning.js";
import type { Json } from "../core/telling.js";
import { listed, quote } from "../core/words.js";
import { localRun } from "./local-run.js";
import { scenarioForSeed } from "./seeds.js";

const SAMPLE = { seeds: 50, ticks: 100 };
const INT32 = { low: -(2 ** 31), high: 2 ** 31 - 1 };
/** JSON has no infinity, and agents cannot draw from a range that is as wide as a double's. */
const REAL = { low: -3.4e38, high: 3.4e38, real: true };

/**
 * A task for a game that defines none. Its actions are the commands, and its fields the parts of the player's view,
 * that turn up in a fixed sample of random play. A win scores 1, and the game's other outcomes -1. A seat, which
 * needs no score, names its own `creature`.
 */
export async function defaultTask(game: Game, scenario: Scenario, creature?: number): Promise<Task<unknown>> {
  const { commands, telling } = game;
  const { outcomes, player: usual = 0 } = game.cast(scenario.setup);
  const player = creature ?? usual;
  const winning = (await game.analysis?.())?.winningOutcome?.(scenario.setup) ?? "won";
  if (creature === undefined && !outcomes.includes(winning)) {
    const ends = `${game.name} ends in ${listed(outcomes.map(quote), "or")}, and never in ${quote(winning)}`;
    throw new InputError(
      `${ends}, so there is nothing to reward. Name the win with \`winningOutcome\` in its analysis, or give it \`learning\`.`,
    );
  }
  const { paths, names, isWhole } = sample(game, scenario, player);
  const places = new Map([...paths].map((path, place) => [path, place]));
  const intents = [...names.keys()].sort((a, b) => a - b);
  const actions = new Map(intents.map((intent, action) => [intent, action]));
  return {
    fields: [...paths].map((name) => ({ name, size: 1, ...(isWhole ? INT32 : REAL) })),
    actions: intents.map((intent) => names.get(intent) as string),
    observe(world, observation) {
      eachNumber(telling.view(world, player), "view", (path, value) => {
        const place = places.get(path);
        if (place === undefined) {
          const cure =
            "Have the view show the same members at every tick, with numbers or truth values in place of words";
          throw neverMet(game, `The observation has no field for ${quote(path)}`, cure);
        }
        if (isWhole && Number.isFinite(value) && !isInt32(value)) {
          const cure = "Have the view show a fraction from the start";
          throw neverMet(game, `The observation holds 32-bit integers, and ${quote(path)} is ${value}`, cure);
        }
        observation[place] = value;
      });
    },
    allow(world, mask) {
      for (const intent of commands.legal(world, player)) {
        const action = actions.get(intent);
        if (action === undefined) {
          const command = quote(commands.spell(world, player, intent));
          throw neverMet(game, `There is no action for ${command}`, "Have `legal` list it from the start");
        }
        mask[action] = 1;
      }
    },
    intent: (_, action) => intents[action],
    score: (_, outcome) => (outcome === winning ? 1 : outcomes.includes(outcome as string) ? -1 : 0),
  };
}

interface Sample {
  /** Of the parts of the view. */
  readonly paths: ReadonlySet<string>;
  /** By intent. */
  readonly names: ReadonlyMap<number, string>;
  readonly isWhole: boolean;
}

function sample(game: Game, scenario: Scenario, player: number): Sample {
  const { commands, telling } = game;
  const paths = new Set<string>();
  const names = new Map<number, string>();
  let isWhole = true;
  for (let seed = 0; seed < SAMPLE.seeds; seed++) {
    const run = localRun(game, scenarioForSeed(game, scenario, seed));
    const dice = KeyedDice.from(seed);
    const look = (): void =>
      eachNumber(telling.view(run.world, player), "view", (path, value) => {
        paths.add(path);
        isWhole &&= isInt32(value);
      });
    for (run.start(seed); run.isIn(player) && run.tick < SAMPLE.ticks; ) {
      look();
      const legal = commands.legal(run.world, player);
      for (const intent of legal) if (!names.has(intent)) names.set(intent, commands.spell(run.world, player, intent));
      run.steer(player, legal[dice.below(legal.length)] ?? 0);
      run.step();
    }
    // An agent also sees how a game ends, which may be some ticks after its player is out.
    while (run.outcome === null && !run.isIn(player)) run.step();
    look();
  }
  return { paths, names, isWhole };
}

function isInt32(value: number): boolean {
  return value === (value | 0);
}

function neverMet({ name }: Game, what: string, cure: string): RunFailure {
  const why = `The ${SAMPLE.seeds} random games of ${name} from which the environment was made never met that.`;
  return new RunFailure(`${what}. ${why} ${cure}, or give the game \`learning\`.`);
}

/** A word counts as a 1, under a path that ends in that word. */
function eachNumber(value: Json | undefined, path: string, take: (path: string, value: number) => void): void {
  if (typeof value === "string") take(`${path}=${value}`, 1);
  else if (typeof value === "number" || typeof value === "boolean") take(path, Number(value));
  else for (const [key, part] of Object.entries(value ?? {})) eachNumber(part, `${path}.${key}`, take);
}
