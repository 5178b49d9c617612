import type { Budget } from "../../core/analysis.js";
import { type Dice, KeyedDice } from "../../core/dice.js";
import type { Attempt } from "./attempt.js";

const MAX_TRIES = 2000;
/** In the units of `Budget.allows`: a few seconds. It is counted, so that the same check gives the same answer. */
const MAX_WORK = 200_000_000;

/**
 * A win by the player's own behaviour. When that loses, it gets another try from some point on its way, after a few
 * moves at random. Each try starts at tick 0, so that machines with a context of their own come along too.
 */
export function botWin(attempt: Attempt, budget: Budget): number[] | undefined {
  const dice = KeyedDice.from(0);
  let moves: number[] = [];
  for (let tries = 0, work = 0; tries < MAX_TRIES && work < MAX_WORK && budget.allows(0); tries++) {
    const kept = moves.slice(0, dice.chance(0.2) ? 0 : dice.below(moves.length));
    moves = playOn(attempt, kept, tries === 0 ? 0 : 1 + dice.below(3), dice, budget);
    if (attempt.isWon) return moves;
    work += moves.length * attempt.tickWork + attempt.run.columns.mutableWords;
  }
  return undefined;
}

function playOn(attempt: Attempt, kept: readonly number[], atRandom: number, dice: Dice, budget: Budget): number[] {
  const maxTicks = Number(attempt.run.scenario.options.maxTicks);
  const moves: number[] = [];
  const choose = (): number | undefined => {
    if (moves.length < kept.length) return kept[moves.length];
    const own = moves.length < kept.length + atRandom ? undefined : attempt.botMove();
    if (own !== undefined && attempt.command(own) !== undefined) return own;
    const legal = attempt.legal();
    return legal[dice.below(legal.length)];
  };
  attempt.restart();
  // A bot's thinking may cost far more than a tick does, so the clock is read at each move.
  while (!attempt.isOver && moves.length < maxTicks && budget.allows(Number.POSITIVE_INFINITY)) {
    const move = choose();
    if (move === undefined) break;
    attempt.play(move);
    moves.push(move);
  }
  return moves;
}
