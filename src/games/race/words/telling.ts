import type { Json, Telling } from "../../../core/telling.js";
import type { RaceEvent } from "../rules/events.js";
import { pointOf, type World } from "../rules/world.js";
import { news, picture } from "./narration.js";
import { scene } from "./scene.js";

function state(world: World): Record<string, Json> {
  const { setup, at, carried, carrotAt, mountain, cooldown } = world;
  const lying = carrotAt.filter((square) => square >= 0).sort();
  return {
    mountain: pointOf(setup, mountain[0]),
    carrots: Array.from(lying, (square) => pointOf(setup, square)),
    runners: setup.runners.map(({ letter }, runner) => ({
      id: letter,
      at: world.isRacing(runner) ? pointOf(setup, at[runner]) : null,
      carrots: carried[runner],
    })),
    shiftIn: cooldown[0] < 0 ? null : cooldown[0],
  };
}

/** Every runner sees the whole board. */
function view(world: World, runner: number): Json {
  const { runners, martian, width, height } = world.setup;
  return { you: runners[runner].letter, martian: runners[martian]?.letter ?? null, width, height, ...state(world) };
}

export const telling: Telling<World, RaceEvent> = { view, state, narrate: news, picture, scene };
