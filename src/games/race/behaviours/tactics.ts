import { NOBODY, type Self, type Tactic } from "../../../core/behaviour.js";
import { FIRE, LAST_WAY, waysIn } from "../rules/compass.js";
import type { World } from "../rules/world.js";

/** The martian can step next to a runner who is nearer than this, and then catch it by moving first. */
const SAFE_DISTANCE = 3;

/** Where a runner should head: the mountain, or else the nearest carrot that it can get. -1 if there is none. */
export function goalOf(world: World, runner: number): number {
  return world.carried[runner] > 0 ? world.mountain[0] : nearestCarrot(world, runner);
}

/** Those of a runner's open ways that end nearest to a square. All of them, if that is -1. */
export function waysToward(world: World, runner: number, goal: number, open: number = world.openWays(runner)): number {
  if (goal < 0) return open;
  let best = 0;
  let least = world.board.length;
  for (let way = 1; way <= LAST_WAY; way++) {
    if (((open >> way) & 1) === 0) continue;
    const left = world.distance(world.at[runner] + world.stride[way], goal);
    if (left < least) best = 0;
    least = Math.min(least, left);
    if (left === least) best |= 1 << way;
  }
  return best;
}

/** Those of a runner's open ways that end out of the martian's reach or, failing that, furthest from him. To win is safe. */
function safestWays(world: World, runner: number): number {
  const { at, stride, martian } = world;
  const open = world.openWays(runner);
  if (martian === NOBODY || martian === runner) return open;
  const ways = waysIn(open);
  const safetyOf = (square: number): number =>
    square === world.mountain[0] ? SAFE_DISTANCE : Math.min(SAFE_DISTANCE, world.distance(square, at[martian]));
  const safety = ways.map((way) => safetyOf(at[runner] + stride[way]));
  const most = Math.max(...safety);
  return ways.reduce((safest, way, index) => (safety[index] === most ? safest | (1 << way) : safest), 0);
}

function seekSafely(world: World, self: Self): number {
  return world.randomWay(waysToward(world, self.id, goalOf(world, self.id), safestWays(world, self.id)), self);
}

/** For the martian, a carrot in another's hands is as good as one on the ground. */
function nearestCarrot(world: World, runner: number): number {
  const { at, carried, carrotAt } = world;
  let nearest = -1;
  for (let carrot = 0; carrot < carrotAt.length; carrot++)
    nearest = nearer(world, at[runner], nearest, carrotAt[carrot]);
  if (runner !== world.martian) return nearest;
  for (let rival = 0; rival < at.length; rival++) {
    if (rival !== runner && carried[rival] > 0) nearest = nearer(world, at[runner], nearest, at[rival]);
  }
  return nearest;
}

/** Of two squares, either of which may be -1. A tie goes by the square, so that no place in the roster is worse. */
function nearer(world: World, from: number, one: number, other: number): number {
  if (one < 0 || other < 0) return Math.max(one, other);
  const lead = world.distance(from, other) - world.distance(from, one);
  return lead > 0 || (lead === 0 && one < other) ? one : other;
}

/**
 * An open way at random. Most squares are open, so it tries one neighbour before it lists them all. A miss is shared
 * evenly among the open ways, which keeps the choice uniform.
 */
function anyOpenWay(world: World, self: Self): number {
  const here = world.at[self.id];
  // Without the lock, a runner can be eliminated while it is deciding.
  if (here < 0) return 0;
  const way = world.randomWay(world.exits[here], self);
  if ((world.board[here + world.stride[way]] & world.obstacles(self.id)) === 0) return way;
  return world.randomWay(world.openWays(self.id), self);
}

// A tactic and its firing twin are closures of one function, so that the engine's call to them can be inlined.
function wandering(fire: number): Tactic<World> {
  return (world, self) => anyOpenWay(world, self) | fire;
}

function heading(goal: (world: World, runner: number) => number, fire: number): Tactic<World> {
  return (world, self) => world.randomWay(waysToward(world, self.id, goal(world, self.id)), self) | fire;
}

const mountain = (world: World): number => world.mountain[0];

export const TACTICS: Readonly<Record<string, Tactic<World>>> = {
  wander: wandering(0),
  wanderAndFire: wandering(FIRE),
  seekCarrot: heading(nearestCarrot, 0),
  seekCarrotAndFire: heading(nearestCarrot, FIRE),
  seekMountain: heading(mountain, 0),
  seekMountainAndFire: heading(mountain, FIRE),
  seek: heading(goalOf, 0),
  seekSafely,
};
