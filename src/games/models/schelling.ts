// Schelling's model of segregation. To change it, copy this file and give the copy to --load.
import { type Columns, defineGame, defineRole, type Game, type OptionValues, shuffle } from "warren-sim";
import { createMachine } from "xstate";

const options = {
  size: { kind: "integer", min: 1, max: 1000, default: 20, summary: "squares along each side" },
  density: { kind: "chance", default: 0.8, summary: "the chance that a square starts with a resident" },
  minority: { kind: "chance", default: 0.5, summary: "the chance that a resident is of the minority" },
  homophily: { kind: "number", min: 0, max: 1, default: 0.4, summary: "the share of like neighbours that is enough" },
  radius: { kind: "integer", min: 1, max: 20, default: 1, summary: "how far a neighbourhood reaches" },
  behaviour: { kind: "behaviour", role: "resident", default: "mover", summary: "how residents decide" },
} as const;
const MOVE = 1;

function open({ size, radius, ...rest }: OptionValues<typeof options>, columns: Columns) {
  const grid = columns.grid({ width: size, height: size, radius, diagonals: true });
  const residents = columns.population("resident", grid);
  // `group` is 0 or 1, by resident. `near` holds, for each square, how many of each group neighbour it.
  return { ...rest, grid, residents, group: columns.rules("group"), near: columns.derived("near", 2 * grid.squares) };
}
type World = ReturnType<typeof open>;

function tally({ grid, residents, group, near }: World, id: number, change: number) {
  const own = group[id];
  for (const square of grid.neighbours(residents.squareOf(id))) near[2 * square + own] += change;
}
function similarity({ residents, group, near }: World, id: number) {
  const at = 2 * residents.squareOf(id);
  return near[at + group[id]] / Math.max(1, near[at] + near[at + 1]);
}
const isContent = (world: World, id: number) => similarity(world, id) >= world.homophily;

const mover = createMachine({
  initial: "staying",
  states: {
    staying: { on: { uneasy: "moving" } },
    moving: { meta: { tactic: "move" }, on: { ok: "staying" } },
  },
});

const resident = defineRole<World>({
  name: "resident",
  senses: { percepts: ["uneasy", "ok"], perceive: (world, self) => +isContent(world, self.id) },
  tactics: { move: () => MOVE },
  behaviours: [{ name: "mover", summary: "moves when uneasy", machine: mover }],
});

export const game: Game = defineGame<OptionValues<typeof options>, World>({
  name: "schelling",
  summary: "residents move until enough of their neighbours are like them",
  options,
  commands: ["stay", "move"],
  roles: [resident],
  cast: (o) => ({ kinds: { resident: { capacity: o.size ** 2, behaviour: o.behaviour } }, outcomes: ["settled"] }),
  open,
  start(world, { dice }) {
    for (let square = 0; square < world.grid.squares; square++)
      if (dice.chance(world.density)) world.group[world.residents.add(square)] = +dice.chance(world.minority);
    for (const id of world.residents.all()) tally(world, id, 1);
  },
  resolve(world, { dice, intents }) {
    const { grid, residents } = world;
    const movers = residents.all().filter((id) => intents[id] === MOVE);
    for (const id of shuffle(movers, dice)) {
      tally(world, id, -1);
      residents.moveTo(id, grid.randomEmptySquare(dice));
      tally(world, id, 1);
    }
    return residents.all().every((id) => isContent(world, id)) ? "settled" : undefined;
  },
  metrics: {
    happy: (world) => 1 - world.residents.mean((id) => +!isContent(world, id)),
    similar: (world) => world.residents.mean((id) => similarity(world, id)),
  },
  telling: { view: (world, id) => ({ group: world.group[id], similarity: similarity(world, id) }) },
  layers: ({ residents, group }) => [residents.dots({ majority: "#0072b2", minority: "#e69f00" }, (id) => group[id])],
});
