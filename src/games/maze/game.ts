import type { Game } from "../../core/game.js";
import { defineGame } from "../../define/extensions.js";
import { ablations } from "./ablations.js";
import { escapee } from "./behaviours/escapee.js";
import { guard } from "./behaviours/guard.js";
import { player, readsDiary, suggestPlayer } from "./behaviours/player.js";
import { format } from "./format/format.js";
import { formerly } from "./former.js";
import { vary } from "./generator/recipe.js";
import { EVENTS, type MazeEvent } from "./rules/events.js";
import { hearing } from "./rules/hearing.js";
import { INVARIANTS } from "./rules/invariants.js";
import { RESCUED, ROOMS_SEEN } from "./rules/knowledge.js";
import { OUTCOMES, resolve, start } from "./rules/tick.js";
import { open, type World } from "./rules/world.js";
import { seats } from "./seats/seating.js";
import { behaviourOf, countOf, OPTIONS, OUTSIDE, type Setup } from "./setup.js";
import { shrink } from "./shrink.js";
import { tallies } from "./tallies.js";
import { commands } from "./words/commands.js";
import { label } from "./words/names.js";
import { narrate } from "./words/narration.js";
import { scene } from "./words/scene.js";
import { tellShout } from "./words/shouts.js";
import { state, view, witness } from "./words/view.js";

export const game: Game = defineGame<Setup, World, MazeEvent>({
  name: "maze",
  summary: "escape from a maze of rooms, locked doors and guards, with keys and the followers that you gather",
  options: OPTIONS,
  format,
  events: EVENTS,
  roles: [guard, escapee, player],
  invariants: INVARIANTS,
  commands,
  telling: { view, state, witness, narrate, message: tellShout, scene },
  seats,
  cast: (setup) => ({
    size: countOf(setup, "creature"),
    player: setup.player,
    outcomes: OUTCOMES,
    // The tactician needs all four. The other behaviours keep to the first three.
    memoryWords: 4,
    name: (creature) => label(setup, "creature", creature),
    behaviour: (creature) => behaviourOf(setup, creature),
  }),
  open: (setup, columns) => open(setup, columns, readsDiary(setup)),
  start,
  isAsked: (world, creature) => world.now.room[creature] !== OUTSIDE,
  resolve,
  vet: ({ moves }, intents, ways, from, to) => moves.chooseWays(intents, ways, from, to),
  hearing,
  metrics: {
    catches: ({ now }) => now.caught,
    rescued: ({ told }) => told.lately[RESCUED],
    roomsSeen: ({ told }) => told.lately[ROOMS_SEEN],
  },
  values: {
    room: ({ now }, creature) => (now.room[creature] < 0 ? undefined : now.room[creature]),
  },
  tallies,
  ablations,
  suggestPlayer,
  formerly,
  shrink,
  vary,
  course: async () => (await import("./course/course.js")).course,
  analysis: async () => (await import("./solver/analysis.js")).analysis,
  authoring: async () => (await import("./format/authoring.js")).authoring,
  learning: async () => (await import("./learning.js")).learning,
});
