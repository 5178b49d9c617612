import type { Cast, Game } from "../../core/game.js";
import { runnerRole } from "./behaviours.js";
import { commands } from "./commands.js";
import { EVENTS, type RaceEvent, tallies } from "./events.js";
import { INVARIANTS } from "./invariants.js";
import { apply, check, finish, resolve, start } from "./rules.js";
import { compile, OPTIONS, type Setup } from "./setup.js";
import { shrink } from "./shrink.js";
import { telling } from "./telling.js";
import { World } from "./world.js";

function cast({ runners, human, order }: Setup): Cast {
  return {
    size: runners.length,
    player: human,
    outcomes: runners.map(({ letter }) => letter),
    ownThreads: true,
    byArrival: order === "arrival",
    name: (runner) => runners[runner].title,
    behaviour: (runner) => runners[runner].behaviour,
  };
}

export const game: Game<Setup, World, RaceEvent> = {
  name: "race",
  summary: "the Planet X race: be the first to carry a carrot to the mountain",
  options: OPTIONS,
  format: { schema: async () => (await import("./schema.js")).schema, compile },
  events: EVENTS,
  roles: [runnerRole],
  invariants: INVARIANTS,
  commands,
  telling,
  cast,
  open: (setup, columns) => new World(setup, columns),
  start,
  isAsked: (world, runner) => world.isRacing(runner),
  resolve,
  moves: { check, apply, finish },
  tallies,
  shrink,
  analysis: async () => (await import("./analysis.js")).analysis,
};
