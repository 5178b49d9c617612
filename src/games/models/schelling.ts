// Schelling's model of segregation. To change it, copy this file and give the copy to --load.
import type { Columns, Game, OptionValues } from "warren-sim";
import { defineGame, defineRole, shuffle } from "warren-sim";
import { createMachine } from "xstate";

const options = {
  size: { kind: "integer", min: 1, max: 1000, default: 20, summary: "squares along each side" },
  density: { kind: "chance", default: 0.8, summary: "the chance that a square starts with a resident" },
  minority: { kind: "chance", default: 0.5, summary: "the chance that a resident is of the minority" },
  homophily: { kind: "number", min: 0, max: 1, default: 0.4, summary: "the share of like neighbours that is enough" },
  radius: { kind: "integer", min: 1, max: 20, default: 1, summary: "how far a neighbourhood reaches" },
  behaviour: { kind: "behaviour", role: "resident", default: "mover", summary: "how residents decide" },
} as const;
type Setup = OptionValues<typeof options>;

// An intent is a command's place in this list, and a percept's number is its place in the next.
const COMMANDS = ["stay", "move"];
const MOVE = 1;
const PERCEPTS = ["uneasy", "ok"];
const [UNEASY, OK] = [0, 1];

const mover = createMachine({
  initial: "staying",
  states: {
    staying: {
      on: { uneasy: "moving" },
    },
    moving: {
      meta: { tactic: "move" },
      on: { ok: "staying" },
    },
  },
});

const resident = defineRole<World>({
  name: "resident",
  senses: {
    percepts: PERCEPTS,
    perceive: (world, self) => (isContent(world, self.id) ? OK : UNEASY),
  },
  tactics: {
    move: () => MOVE,
  },
  behaviours: [{ name: "mover", summary: "moves when uneasy", machine: mover }],
});

function open({ size, radius, density, minority, homophily }: Setup, columns: Columns) {
  const grid = columns.grid({ width: size, height: size, radius, diagonals: true });
  return {
    density,
    minority,
    homophily,
    grid,
    residents: columns.population("resident", grid),
    /** By resident: 0 for the majority, and 1 for the minority. */
    group: columns.rules("group"),
    /** Two counts for each square: its neighbours of each group. */
    near: columns.derived("near", 2 * grid.squares),
  };
}
type World = ReturnType<typeof open>;

/** Counts a resident among the neighbours of the squares around it or, with -1, takes it off. */
function tally({ grid, residents, group, near }: World, id: number, change: number) {
  const own = group[id];
  grid.forEachNeighbour(residents.squareOf(id), (square) => {
    near[2 * square + own] += change;
  });
}

/** The share of its own group among a resident's neighbours. */
function similarity({ residents, group, near }: World, id: number) {
  const at = 2 * residents.squareOf(id);
  const neighbours = near[at] + near[at + 1];
  return near[at + group[id]] / Math.max(1, neighbours);
}

function isContent(world: World, id: number) {
  return similarity(world, id) >= world.homophily;
}

export const game: Game = defineGame<Setup, World>({
  name: "schelling",
  summary: "residents move until enough of their neighbours are like them",
  options,
  commands: COMMANDS,
  roles: [resident],
  open,

  cast: ({ size, behaviour }) => ({
    kinds: { resident: { capacity: size * size, behaviour } },
    outcomes: ["settled"],
  }),

  start(world, { dice }) {
    const { grid, residents, group, density, minority } = world;
    for (let square = 0; square < grid.squares; square++) {
      if (!dice.chance(density)) continue;
      const id = residents.add(square);
      group[id] = dice.chance(minority) ? 1 : 0;
    }
    for (const id of residents.all()) tally(world, id, 1);
  },

  resolve(world, { dice, intents }) {
    const { grid, residents } = world;
    const movers = residents.filter((id) => intents[id] === MOVE);
    for (const id of shuffle(movers, dice)) {
      tally(world, id, -1);
      residents.moveTo(id, grid.randomEmptySquare(dice));
      tally(world, id, 1);
    }
    const isSettled = residents.every((id) => isContent(world, id));
    return isSettled ? "settled" : undefined;
  },

  metrics: {
    happy: (world) => 1 - world.residents.mean((id) => (isContent(world, id) ? 0 : 1)),
    similar: (world) => world.residents.mean((id) => similarity(world, id)),
  },

  values: {
    group: ({ group }, id) => group[id],
    similarity,
    x: ({ grid, residents }, id) => grid.x(residents.squareOf(id)),
    y: ({ grid, residents }, id) => grid.y(residents.squareOf(id)),
  },

  telling: {
    view: (world, id) => ({ group: world.group[id], similarity: similarity(world, id) }),
  },

  layers: ({ residents, group }) => [residents.dots({ majority: "#0072b2", minority: "#e69f00" }, (id) => group[id])],
});
