import type { Seating } from "../../core/seating.js";
import type { RaceEvent } from "./rules/events.js";
import type { World } from "./rules/world.js";
import type { Setup } from "./setup.js";
import { commands } from "./words/commands.js";
import { telling } from "./words/telling.js";

/** The race has no secrets, so another runner's seat is the player's with the option `human` set to that runner. */
export const seats: Seating<Setup, World, RaceEvent> = {
  name: ({ runners }, runner) => runners[runner].letter,
  words(human) {
    const seated = (world: World): World => Object.create(world, { setup: { value: { ...world.setup, human } } });
    return {
      commands: {
        ...commands,
        interpret: (world, line) => commands.interpret(seated(world), line),
        completions: (world) => commands.completions?.(seated(world)) ?? [],
      },
      telling: {
        ...telling,
        narrate: (world, passage) => telling.narrate(seated(world), passage),
        picture: (world, passage) => telling.picture?.(seated(world), passage) ?? "",
        scene: (world, viewer, bounds) => telling.scene(seated(world), viewer, bounds),
      },
    };
  },
};
