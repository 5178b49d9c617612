import type { Analysis, Stepper } from "../../../core/analysis.js";
import { NOBODY } from "../../../core/behaviour.js";
import { counted } from "../../../core/words.js";
import { goalOf, waysToward } from "../behaviours/tactics.js";
import { HEADINGS, waysIn } from "../rules/compass.js";
import { squareName, type World } from "../rules/world.js";
import { ANYWHERE, type Setup } from "../setup.js";

function warnings(setup: Setup): string[] {
  const { width, height, runners, carrots, martian, shiftEvery } = setup;
  const found: string[] = [];
  const shifts = martian !== NOBODY && shiftEvery > 0;
  if (runners.length === 1) found.push(`${runners[0].title} is the only runner, so there is nobody to race.`);
  if (martian === NOBODY && shiftEvery > 0) {
    found.push("No runner is the martian, so the mountain never moves. Set shiftEvery to 0 if that is meant.");
  }
  if (width * height === runners.length + carrots + 1) found.push("The board is full, so runners may start boxed in.");
  if (Math.min(width, height) === 1 && !shifts) found.push(...corridorWarnings(setup));
  return found;
}

/** In a corridor, a mountain that never moves is a wall to a runner with no carrot. */
function corridorWarnings({ runners, mountain, carrots, placedCarrots }: Setup): string[] {
  if (mountain === ANYWHERE || placedCarrots.length < carrots || runners.some(({ start }) => start === ANYWHERE)) {
    return ["The mountain never moves and may cut the runners off from the carrots, so some races cannot be won."];
  }
  return runners
    .filter(({ start }) => placedCarrots.every((carrot) => carrot < mountain !== start < mountain))
    .map(({ title }) => `${title} can never win: the mountain stands between it and every carrot.`);
}

/** The seeker's move, and of several the one that keeps furthest from the martian. It does not peek at the dice. */
function hint({ world }: Stepper<World>): string {
  const { setup, at, stride } = world;
  const { human, martian } = setup;
  if (!world.isRacing(human)) return "You are out of the race.";
  const goal = goalOf(world, human);
  const hunted = martian !== NOBODY && martian !== human;
  const lead = (way: number): number => (hunted ? world.distance(at[human] + stride[way], at[martian]) : 0);
  const [way] = waysIn(waysToward(world, human, goal)).sort((one, other) => lead(other) - lead(one));
  if (way === undefined) return 'You are boxed in. Try "wait".';
  const risk = hunted && lead(way) <= 1 ? ` Beware: ${setup.runners[martian].title} can reach that square.` : "";
  const advice = `Try "${HEADINGS[way].command}".${risk}`;
  if (goal < 0) return `Others hold every carrot, so you cannot win. ${advice}`;
  const what = world.carried[human] > 0 ? "The mountain" : "The nearest carrot";
  return `${what} is at ${squareName(setup, goal)}, ${counted(world.distance(at[human], goal), "move")} away. ${advice}`;
}

export const analysis: Analysis<Setup, World> = {
  warnings,
  winningOutcome: ({ runners, human }) => runners[human].letter,
  hint,
};
