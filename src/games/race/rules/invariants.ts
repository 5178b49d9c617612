import type { Invariant } from "../../../core/game.js";
import { counted } from "../../../core/words.js";
import { CARROT, MOUNTAIN, squareName, type World } from "./world.js";

function carrotsAddUp({ setup, carried, carrotAt }: World): string | undefined {
  let total = 0;
  for (let runner = 0; runner < carried.length; runner++) total += carried[runner];
  for (let carrot = 0; carrot < carrotAt.length; carrot++) if (carrotAt[carrot] >= 0) total++;
  if (total === setup.carrots) return undefined;
  const fate = total > setup.carrots ? "duplicated" : "lost";
  return `a carrot was ${fate}: the race began with ${counted(setup.carrots, "carrot")} and now has ${total}`;
}

function runnersStandApart({ setup, at }: World): string | undefined {
  for (let runner = 1; runner < at.length; runner++) {
    for (let other = 0; other < runner; other++) {
      if (at[runner] !== at[other] || at[runner] < 0) continue;
      const both = `${setup.runners[other].letter} and ${setup.runners[runner].letter}`;
      return `two runners on one square: ${both} are both on ${squareName(setup, at[runner])}`;
    }
  }
  return undefined;
}

function carrotsAreWhereDue({ setup, at, carried, mountain }: World): string | undefined {
  for (let runner = 0; runner < at.length; runner++) {
    let fault: string | undefined;
    if (carried[runner] === 0) fault = at[runner] === mountain[0] ? "is on the mountain with no carrot" : undefined;
    else if (at[runner] < 0) fault = "is eliminated but still has a carrot";
    else if (carried[runner] > 1 && runner !== setup.martian) fault = `has ${carried[runner]} carrots`;
    if (fault !== undefined) return `${setup.runners[runner].letter} ${fault}`;
  }
  return undefined;
}

function boardShowsEveryPiece(world: World): string | undefined {
  const { setup, at, carrotAt, mountain, board } = world;
  if ((board[mountain[0]] & MOUNTAIN) === 0) return missing(setup, "the mountain", mountain[0]);
  for (let runner = 0; runner < at.length; runner++) {
    const square = at[runner];
    if (square >= 0 && world.runnerOn(square) !== runner) {
      return missing(setup, setup.runners[runner].letter, square);
    }
  }
  for (let carrot = 0; carrot < carrotAt.length; carrot++) {
    const square = carrotAt[carrot];
    if (square >= 0 && (board[square] & CARROT) === 0) return missing(setup, "a carrot", square);
  }
  return undefined;
}

function missing(setup: World["setup"], piece: string, square: number): string {
  return `${piece} is on ${squareName(setup, square)}, but the board does not show it there`;
}

/** Two runners who grab one carrot also share its square, so carrots come first: only the first fault is reported. */
export const INVARIANTS: readonly Invariant<World>[] = [
  { name: "carrots are never made or lost", check: carrotsAddUp },
  { name: "each runner has a square to itself", check: runnersStandApart },
  { name: "each runner has the carrots that the rules allow", check: carrotsAreWhereDue },
  { name: "the board shows every piece", check: boardShowsEveryPiece },
];
