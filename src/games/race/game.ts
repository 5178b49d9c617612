import type { Cast, Game } from "../../core/game.js";
import { defineGame } from "../../define/extensions.js";
import { runnerRole } from "./behaviours/runner.js";
import { EVENTS, type RaceEvent, tallies } from "./rules/events.js";
import { hearing } from "./rules/hearing.js";
import { INVARIANTS } from "./rules/invariants.js";
import { METRICS, VALUES } from "./rules/metrics.js";
import { apply, check, drop, finish, places, resolve, start } from "./rules/tick.js";
import { World } from "./rules/world.js";
import { seats } from "./seats.js";
import { compile, OPTIONS, type Setup } from "./setup.js";
import { shrink } from "./shrink.js";
import { commands } from "./words/commands.js";
import { stepWords } from "./words/steps.js";
import { telling } from "./words/telling.js";

function cast({ runners, human, order }: Setup): Cast {
  return {
    size: runners.length,
    player: human,
    outcomes: runners.map(({ letter }) => letter),
    ownThreads: true,
    byArrival: order === "arrival",
    firstMoves: runners.some(({ moves }) => moves) ? runners.map(({ moves = [] }) => moves) : undefined,
    name: (runner) => runners[runner].title,
    behaviour: (runner) => runners[runner].behaviour,
  };
}

export const game: Game = defineGame<Setup, World, RaceEvent>({
  name: "race",
  summary: "the Planet X race: be the first to carry a carrot to the mountain",
  options: OPTIONS,
  format: { schema: async () => (await import("./format/schema.js")).schema, compile },
  events: EVENTS,
  roles: [runnerRole],
  invariants: INVARIANTS,
  commands,
  telling,
  seats,
  cast,
  open: (setup, columns) => new World(setup, columns),
  start,
  isAsked: (world, runner) => world.isRacing(runner),
  resolve,
  hearing,
  moves: { check, apply, drop, finish, places, words: stepWords },
  metrics: METRICS,
  values: VALUES,
  tallies,
  shrink,
  analysis: async () => (await import("./solver/analysis.js")).analysis,
  learning: async () => (await import("./learning.js")).learning,
});
