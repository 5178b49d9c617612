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

function open(setup: Setup, columns: Columns) {
  const grid = columns.grid({ width: setup.size, height: setup.size, wrap: true });
  const [sheep, wolves] = [columns.population("sheep", grid), columns.population("wolf", grid)];
  // `due` is by square: the tick in which its grass grows, or 0 if it is grown. `energy` is by animal.
  return { setup, grid, sheep, wolves, due: columns.rules("due", grid.squares), energy: columns.real("energy") };
}
type World = ReturnType<typeof open>;

/** Each kind has a statechart of its own. Both only roam. */
function roaming(name: string, behaviour: string) {
  const machine = createMachine({ id: "roaming", meta: { tactic: "roam" } });
  const behaviours = [{ name: behaviour, summary: "steps at random", machine }];
  return defineRole<World>({ name, tactics: { roam: (_, self) => 1 + self.below(4) }, behaviours });
}

/** One kind's part of a tick. `eat` returns the energy that an animal finds on a square. */
function live({ grid, energy }: World, tick: Tick, animals: Population, birth: number, eat: (at: number) => number) {
  animals.inRandomOrder(tick.dice, (id) => {
    const square = animals.moveTo(id, grid.step(animals.squareOf(id), tick.intents[id]));
    energy[id] += eat(square) - 1;
    if (energy[id] < 0) animals.remove(id);
    else if (tick.dice.chance(birth)) {
      energy[id] /= 2;
      energy[animals.add(square)] = energy[id];
    }
  });
}

export const game: Game = defineGame<Setup, World>({
  name: "wolf-sheep",
  summary: "wolves eat sheep, sheep eat grass, and both breed and starve",
  options,
  commands: DIRECTIONS,
  roles: [roaming("sheep", "grazer"), roaming("wolf", "prowler")],
  cast: ({ size, sheep, wolves, sheepBehaviour, wolfBehaviour, capacity = sheep + wolves + 4 * size * size }) => ({
    kinds: { sheep: { capacity, behaviour: sheepBehaviour }, wolf: { capacity, behaviour: wolfBehaviour } },
    outcomes: ["extinct"],
  }),
  open,
  start({ setup, grid, sheep, wolves, due, energy }, { dice }) {
    const release = (animals: Population, count: number, gain: number) => {
      for (let i = 0; i < count; i++) energy[animals.add(dice.below(grid.squares))] = 2 * gain * dice.real();
    };
    release(sheep, setup.sheep, setup.sheepGain);
    release(wolves, setup.wolves, setup.wolfGain);
    for (let square = 0; square < grid.squares; square++) due[square] = dice.chance(0.5) ? 0 : dice.below(setup.regrow);
  },
  resolve(world, tick) {
    const { setup, sheep, wolves, due } = world;
    live(world, tick, sheep, setup.sheepBirth, (square) => {
      if (due[square] !== 0) return 0;
      due[square] = tick.number + setup.regrow;
      return setup.sheepGain;
    });
    live(world, tick, wolves, setup.wolfBirth, (square) => {
      const prey = sheep.randomOn(square, tick.dice);
      if (prey === NOBODY) return 0;
      sheep.remove(prey);
      return setup.wolfGain;
    });
    for (let square = 0; square < due.length; square++) if (due[square] === tick.number) due[square] = 0;
    return sheep.count + wolves.count === 0 ? "extinct" : undefined;
  },
  metrics: {
    sheep: ({ sheep }) => sheep.count,
    wolves: ({ wolves }) => wolves.count,
    grass: ({ due }) => due.reduce((grown, tick) => grown + +(tick === 0), 0),
  },
  telling: { view: ({ energy }, id) => ({ energy: energy[id] }) },
  layers: ({ grid, due, sheep, wolves }) => [
    grid.colour({ bare: "#b59a6b", grass: "#5aa152" }, (square) => +(due[square] === 0)),
    sheep.dots({ sheep: "#ffffff" }),
    wolves.dots({ wolf: "#1b1b1b" }),
  ],
});
