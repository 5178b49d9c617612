import type { MoveWords } from "../../../core/discipline.js";
import { listed } from "../../../core/words.js";
import { wayOf } from "../rules/compass.js";
import { places } from "../rules/tick.js";
import { CARROT, CONTENT_BITS, MOUNTAIN, RUNNER, squareName, type World } from "../rules/world.js";

function letterOf({ setup }: World, runner: number): string {
  return setup.runners[runner].letter;
}

function check(world: World, runner: number, intent: number): string {
  const who = letterOf(world, runner);
  if (!world.isRacing(runner)) return `${who} is out of the race`;
  const { own, target } = places(world, runner, intent);
  if (own === target) return wayOf(intent) === 0 ? `${who} chose to stay` : "no square lies that way";
  const content = world.board[target];
  const things = [
    ...(content & RUNNER ? [letterOf(world, (content & RUNNER) - 1)] : []),
    ...(content & CARROT ? ["a carrot"] : []),
    ...(content & MOUNTAIN ? ["the mountain"] : []),
  ];
  return `${squareName(world.setup, target)} ${things.length === 0 ? "is empty" : `has ${listed(things)} on it`}`;
}

function apply(world: World, runner: number, finding: number): string {
  return listed([
    `moves to ${squareName(world.setup, finding >> CONTENT_BITS)}`,
    ...(finding & RUNNER ? [`eliminates ${letterOf(world, (finding & RUNNER) - 1)}`] : []),
    ...(finding & CARROT && world.carried[runner] === 0 ? ["takes the carrot"] : []),
    ...(finding & MOUNTAIN ? ["wins"] : []),
  ]);
}

/** What a runner's thread reads and writes, for a trace. */
export const stepWords: MoveWords<World> = {
  thread: letterOf,
  place: ({ setup }, square) => squareName(setup, square),
  check,
  apply,
};
