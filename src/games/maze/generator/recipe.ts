import type { Compiling } from "../../../core/format.js";
import { grouped } from "../../../core/words.js";
import { MAX_THINGS, type Recipe, type Setup, setupOf } from "../setup.js";
import { generateLayout } from "./generate.js";

export const MIN_ROOMS = 5;
export const MAX_ROOMS = 1_000_000;
const DEFAULT_ROOMS = 24;

/** A scenario that is a new world for each seed. */
export interface RecipeDocument {
  readonly generate: Partial<Recipe>;
  readonly capacity?: number;
  readonly leadership?: number;
}

/** The setup holds the world of seed 0, so that it is whole for whoever has no seed. */
export function compileRecipe({ generate, capacity = 2, leadership = 2 }: RecipeDocument, context: Compiling): Setup {
  const { rooms = DEFAULT_ROOMS } = generate;
  // A tick costs time for each creature, so they grow more slowly than the maze.
  const few = (share: number): number => Math.round(Math.sqrt(rooms) * share);
  const { keys = few(0.7), guards = few(0.6), escapees = few(0.4) } = generate;
  if (1 + guards + escapees > MAX_THINGS) {
    const found = `With the player, that makes ${grouped(1 + guards + escapees)} creatures.`;
    context.fail(["generate"], `${found} A world may have up to ${grouped(MAX_THINGS)}.`);
  }
  const allowances = {
    capacity: Number(context.options.capacity ?? capacity),
    leadership: Number(context.options.leadership ?? leadership),
  };
  if (keys > 0 && allowances.capacity === 0) {
    const path = context.options.capacity === undefined ? ["capacity"] : ["options", "capacity"];
    context.fail(path, "A world with keys cannot be won with a capacity of 0. Raise it, or ask for no keys.");
  }
  const recipe = { rooms, keys, guards, escapees };
  return { ...setupOf(generateLayout(recipe, allowances, 0), context), recipe };
}

/** Creatures are of the same kinds in the same order whatever the seed, so their behaviours carry over. */
export function vary({ recipe, ...setup }: Setup, seed: number): Setup | undefined {
  return recipe === undefined ? undefined : { ...setup, ...generateLayout(recipe, setup, seed) };
}
