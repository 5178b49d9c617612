import type { Learning, Observation } from "../../core/learning.js";
import { FIRE, HEADINGS } from "./rules/compass.js";
import type { World } from "./rules/world.js";
import { ownsMachine, type Setup } from "./setup.js";

/** Writes the columns of some squares, then their rows, each from 1. A piece that is gone keeps its zeros. */
function locate(observation: Observation, at: number, squares: Int32Array, width: number): number {
  for (let i = 0; i < squares.length; i++) {
    if (squares[i] < 0) continue;
    observation[at + i] = (squares[i] % width) + 1;
    observation[at + squares.length + i] = ((squares[i] / width) | 0) + 1;
  }
  return at + 2 * squares.length;
}

export const learning: Learning<Setup, World> = {
  taskFor: (setup, human) => learning.task({ ...setup, human }),
  task(setup) {
    const { width, height, runners, carrots, human, shiftEvery } = setup;
    const squares = (name: string, size: number) => [
      { name: `${name}X`, size, high: width },
      { name: `${name}Y`, size, high: height },
    ];
    const ways = HEADINGS.map(({ command }) => command);
    return {
      alwaysFits: true,
      fields: [
        ...squares("runner", runners.length),
        ...squares("carrot", carrots),
        ...squares("mountain", 1),
        { name: "carried", size: runners.length, high: carrots },
        { name: "shiftIn", size: 1, high: Math.max(1, shiftEvery - 1) },
      ],
      actions: ownsMachine(setup) ? [...ways, ...ways.map((way) => `${way} shift`)] : ways,
      observe(world, observation) {
        let at = locate(observation, 0, world.at, width);
        at = locate(observation, at, world.carrotAt, width);
        at = locate(observation, at, world.mountain, width);
        for (let runner = 0; runner < runners.length; runner++) observation[at++] = world.carried[runner];
        observation[at] = Math.max(0, world.cooldown[0]);
      },
      allow(world, mask) {
        const open = world.openWays(human) | 1;
        const allowed = world.canFire(human) ? open | (open << ways.length) : open;
        for (let action = 0; action < mask.length; action++) mask[action] = (allowed >> action) & 1;
      },
      intent: (_, action) => (action < ways.length ? action : action - ways.length + FIRE),
      score(world, outcome) {
        if (outcome === runners[human].letter) return 1;
        return world.isRacing(human) && (outcome === null || outcome === "timeout") ? 0 : -1;
      },
    };
  },
};
