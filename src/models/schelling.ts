// Schelling's model of segregation. To change it, copy this file and give the copy to --load.
import { type Columns, defineGame, defineRole, type Extension, type OptionValues } from "warren-sim";
import { createMachine } from "xstate";

const options = {
  size: { kind: "integer", min: 1, max: 1000, default: 20, summary: "squares along each side" },
  density: { kind: "chance", default: 0.8, summary: "the chance that a square starts with a resident" },
  minority: { kind: "chance", default: 0.5, summary: "the chance that a resident is of the minority" },
  homophily: { kind: "number", min: 0, max: 1, default: 0.4, summary: "the share of like neighbours that is enough" },
  radius: { kind: "integer", min: 1, max: 20, default: 1, summary: "how far a neighbourhood reaches" },
} as const;
const MOVE = 1;

function open({ size, radius, ...rest }: OptionValues<typeof options>, columns: Columns) {
  const grid = columns.grid({ width: size, height: size, radius, diagonals: true });
  const residents = columns.population("resident", grid);
  return { ...rest, grid, residents, group: columns.rules("group"), similarity: columns.real("similarity") };
}
type World = ReturnType<typeof open>;

const isContent = ({ similarity, homophily }: World, id: number) => similarity[id] >= homophily;
function survey({ residents, group, similarity }: World) {
  for (const id of residents.all()) similarity[id] = residents.meanNear(id, (other) => +(group[other] === group[id]));
}

const states = { staying: { on: { uneasy: "moving" } }, moving: { meta: { tactic: "move" }, on: { ok: "staying" } } };
const resident = defineRole<World>({
  name: "resident",
  senses: { percepts: ["uneasy", "ok"], perceive: (world, self) => +isContent(world, self.id) },
  tactics: { move: () => MOVE },
  behaviours: [{ name: "mover", summary: "moves when uneasy", machine: createMachine({ initial: "staying", states }) }],
});

export const schelling: Extension = defineGame<OptionValues<typeof options>, World>({
  name: "schelling",
  summary: "residents move until enough of their neighbours are like them",
  options,
  commands: ["stay", "move"],
  roles: [resident],
  cast: ({ size }) => ({ kinds: { resident: { capacity: size * size } }, outcomes: ["settled"] }),
  open,
  start(world, { dice }) {
    for (let square = 0; square < world.grid.squares; square++)
      if (dice.chance(world.density)) world.group[world.residents.add(square)] = +dice.chance(world.minority);
    survey(world);
  },
  resolve(world, { dice, intents }) {
    const { grid, residents } = world;
    residents.inRandomOrder(dice, (id) => intents[id] === MOVE && residents.moveTo(id, grid.randomEmptySquare(dice)));
    survey(world);
    return residents.all().every((id) => isContent(world, id)) ? "settled" : undefined;
  },
  metrics: {
    happy: (world) => 1 - world.residents.mean((id) => +!isContent(world, id)),
    similar: ({ residents, similarity }) => residents.mean((id) => similarity[id]),
  },
  layers: ({ residents, group }) => [residents.dots({ majority: "#0072b2", minority: "#e69f00" }, (id) => group[id])],
});
