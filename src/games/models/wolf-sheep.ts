// Wolves eat sheep, and sheep eat grass. To change it, copy this file and give the copy to --load.
import type { Columns, Game, OptionValues, Population, Tick } from "warren-sim";
import { DIRECTIONS, defineGame, defineRole, NOBODY } from "warren-sim";
import { createMachine } from "xstate";

const options = {
  size: { kind: "integer", min: 1, max: 1000, default: 20, summary: "squares along each side" },
  sheep: { kind: "integer", min: 0, max: 1e6, default: 100, summary: "sheep at the start" },
  wolves: { kind: "integer", min: 0, max: 1e6, default: 20, summary: "wolves at the start" },
  sheepGain: { kind: "number", min: 0, max: 1000, default: 4, summary: "the energy in a square of grass" },
  wolfGain: { kind: "number", min: 0, max: 1000, default: 20, summary: "the energy in a sheep" },
  sheepBirth: { kind: "chance", default: 0.04, summary: "the chance that a sheep has a lamb in a tick" },
  wolfBirth: { kind: "chance", default: 0.05, summary: "the chance that a wolf has a cub in a tick" },
  regrow: { kind: "integer", min: 1, max: 1e6, default: 10, summary: "ticks until eaten grass has grown again" },
  capacity: { kind: "integer", min: 1, max: 5e6, summary: "of each kind (default: sheep + wolves + 4 a square)" },
  sheepBehaviour: { kind: "behaviour", role: "sheep", default: "grazer", summary: "how sheep choose their steps" },
  wolfBehaviour: { kind: "behaviour", role: "wolf", default: "prowler", summary: "how wolves choose theirs" },
} as const;
type Setup = OptionValues<typeof options>;

/** Each kind has a statechart of its own. Both only roam. */
function roaming(name: string, behaviour: string) {
  const machine = createMachine({
    id: "roaming",
    meta: { tactic: "roam" },
  });
  return defineRole<World>({
    name,
    tactics: {
      // North, east, south and west are 1 to 4.
      roam: (_, self) => 1 + self.below(4),
    },
    behaviours: [{ name: behaviour, summary: "steps at random", machine }],
  });
}

const GROWN = 0;

function open(setup: Setup, columns: Columns) {
  const grid = columns.grid({ width: setup.size, height: setup.size, wrap: true });
  return {
    setup,
    grid,
    sheep: columns.population("sheep", grid),
    wolves: columns.population("wolf", grid),
    /** By square: the tick in which its grass grows again, or `GROWN`. */
    due: columns.rules("due", grid.squares),
    /** By animal. */
    energy: columns.real("energy"),
  };
}
type World = ReturnType<typeof open>;

/** Puts some animals on random squares. */
function release({ grid, energy }: World, { dice }: Tick, animals: Population, count: number, gain: number) {
  for (let i = 0; i < count; i++) {
    const id = animals.add(dice.below(grid.squares));
    energy[id] = 2 * gain * dice.real();
  }
}

/** A sheep's meal on a square, which returns the energy in it. */
function graze({ setup, due }: World, tick: Tick, square: number) {
  if (due[square] !== GROWN) return 0;
  due[square] = tick.number + setup.regrow;
  return setup.sheepGain;
}

/** A wolf's meal. */
function hunt({ setup, sheep }: World, tick: Tick, square: number) {
  const prey = sheep.randomOn(square, tick.dice);
  if (prey === NOBODY) return 0;
  sheep.remove(prey);
  return setup.wolfGain;
}

/** One kind's part of a tick: each steps and eats, and may then starve or breed. */
function live(world: World, tick: Tick, animals: Population, birth: number, eat: typeof graze) {
  const { grid, energy } = world;
  animals.inRandomOrder(tick.dice, (id) => {
    const square = grid.step(animals.squareOf(id), tick.intents[id]);
    animals.moveTo(id, square);
    energy[id] += eat(world, tick, square) - 1;
    if (energy[id] < 0) {
      animals.remove(id);
    } else if (tick.dice.chance(birth)) {
      const young = animals.add(square);
      energy[id] /= 2;
      energy[young] = energy[id];
    }
  });
}

function squareOf({ sheep, wolves }: World, id: number) {
  return (sheep.has(id) ? sheep : wolves).squareOf(id);
}

export const game: Game = defineGame<Setup, World>({
  name: "wolf-sheep",
  summary: "wolves eat sheep, sheep eat grass, and both breed and starve",
  options,
  commands: DIRECTIONS,
  roles: [roaming("sheep", "grazer"), roaming("wolf", "prowler")],
  open,

  cast(setup) {
    const capacity = setup.capacity ?? setup.sheep + setup.wolves + 4 * setup.size * setup.size;
    return {
      kinds: {
        sheep: { capacity, behaviour: setup.sheepBehaviour },
        wolf: { capacity, behaviour: setup.wolfBehaviour },
      },
      outcomes: ["extinct"],
    };
  },

  start(world, tick) {
    const { setup, grid, sheep, wolves, due } = world;
    release(world, tick, sheep, setup.sheep, setup.sheepGain);
    release(world, tick, wolves, setup.wolves, setup.wolfGain);
    for (let square = 0; square < grid.squares; square++) {
      due[square] = tick.dice.chance(0.5) ? GROWN : tick.dice.below(setup.regrow);
    }
  },

  resolve(world, tick) {
    const { setup, sheep, wolves, due } = world;
    live(world, tick, sheep, setup.sheepBirth, graze);
    live(world, tick, wolves, setup.wolfBirth, hunt);
    for (let square = 0; square < due.length; square++) {
      if (due[square] === tick.number) due[square] = GROWN;
    }
    return sheep.count + wolves.count === 0 ? "extinct" : undefined;
  },

  metrics: {
    sheep: ({ sheep }) => sheep.count,
    wolves: ({ wolves }) => wolves.count,
    grass: ({ due }) => due.reduce((grown, tick) => (tick === GROWN ? grown + 1 : grown), 0),
  },

  values: {
    energy: ({ energy }, id) => energy[id],
    x: (world, id) => world.grid.x(squareOf(world, id)),
    y: (world, id) => world.grid.y(squareOf(world, id)),
  },

  telling: {
    view: ({ energy }, id) => ({ energy: energy[id] }),
  },

  layers: ({ grid, due, sheep, wolves }) => [
    grid.colour({ bare: "#b59a6b", grass: "#5aa152" }, (square) => (due[square] === GROWN ? 1 : 0)),
    sheep.dots({ sheep: "#ffffff" }),
    wolves.dots({ wolf: "#1b1b1b" }),
  ],
});
