import type { Game } from "../../core/game.js";
import { defineGame } from "../../define/extensions.js";
import { BAT_ROLE, WUMPUS_ROLE } from "./behaviours/beasts.js";
import { PLAYER_ROLE } from "./behaviours/hunters.js";
import { format, OPTIONS } from "./format/format.js";
import { sizeOf } from "./rules/cave.js";
import { EVENTS, TALLIES, type WumpusEvent } from "./rules/events.js";
import { INVARIANTS } from "./rules/invariants.js";
import { ARMED, LAIRS, VISITED } from "./rules/notebook.js";
import { start } from "./rules/placing.js";
import { isAsked, OUTCOMES, resolve } from "./rules/tick.js";
import { CREATURE_NAMES, open, PLAYER, pieceOfBat, type Setup, type World, WUMPUS } from "./rules/world.js";
import { commands } from "./words/commands.js";
import { telling } from "./words/telling.js";

export const game: Game = defineGame<Setup, World, WumpusEvent>({
  name: "wumpus",
  summary: "hunt a sleeping Wumpus through a dark cave of pits and bats",
  options: OPTIONS,
  format,
  events: EVENTS,
  roles: [PLAYER_ROLE, WUMPUS_ROLE, BAT_ROLE],
  invariants: INVARIANTS,
  commands,
  telling,
  seats: { name: (_, creature) => (creature === PLAYER ? CREATURE_NAMES[PLAYER] : undefined) },
  cast: ({ behaviours }) => ({
    size: CREATURE_NAMES.length,
    player: PLAYER,
    outcomes: OUTCOMES,
    // The logician's senses leave their plan there for its tactic.
    memoryWords: 1,
    name: (creature) => CREATURE_NAMES[creature],
    behaviour: (creature) => behaviours[creature],
  }),
  open,
  start,
  isAsked,
  resolve,
  metrics: {
    roomsSeen: ({ notes }) => sizeOf(notes[VISITED]),
    suspectRooms: ({ notes }) => sizeOf(notes[LAIRS]),
    hasArrow: ({ notes }) => notes[ARMED],
  },
  values: {
    room: ({ rooms }, creature) => rooms[creature === PLAYER || creature === WUMPUS ? creature : pieceOfBat(creature)],
  },
  tallies: () => TALLIES,
  course: async () => (await import("./course/course.js")).course,
  analysis: async () => (await import("./solver/analysis.js")).analysis,
  learning: async () => (await import("./learning.js")).learning,
});
