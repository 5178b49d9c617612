import type { Game } from "../../core/game.js";
import { BAT_ROLE, WUMPUS_ROLE } from "./beasts.js";
import { commands } from "./commands.js";
import { EVENTS, TALLIES, type WumpusEvent } from "./events.js";
import { format, OPTIONS } from "./format.js";
import { PLAYER_ROLE } from "./hunters.js";
import { INVARIANTS } from "./invariants.js";
import { start } from "./placing.js";
import { isAsked, OUTCOMES, resolve } from "./rules.js";
import { telling } from "./telling.js";
import { CREATURE_NAMES, open, PLAYER, type Setup, type World } from "./world.js";

/** The logician needs one word. The rest are for users' own behaviours. */
const MEMORY_WORDS = 8;

export const game: Game<Setup, World, WumpusEvent> = {
  name: "wumpus",
  summary: "hunt a sleeping Wumpus through a dark cave of pits and bats",
  options: OPTIONS,
  format,
  events: EVENTS,
  roles: [PLAYER_ROLE, WUMPUS_ROLE, BAT_ROLE],
  invariants: INVARIANTS,
  commands,
  telling,
  cast: ({ behaviours }) => ({
    size: CREATURE_NAMES.length,
    player: PLAYER,
    outcomes: OUTCOMES,
    memoryWords: MEMORY_WORDS,
    name: (creature) => CREATURE_NAMES[creature],
    behaviour: (creature) => behaviours[creature],
  }),
  open,
  start,
  isAsked,
  resolve,
  tallies: () => TALLIES,
  analysis: async () => (await import("./analysis.js")).analysis,
};
