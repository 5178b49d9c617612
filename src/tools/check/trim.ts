import type { Budget } from "../../core/analysis.js";
import type { Attempt } from "./attempt.js";

/** In the units of `Budget.allows`: under a second. */
const MAX_WORK = 60_000_000;
const SPANS = [32, 16, 8, 6, 5, 4, 3, 2, 1];

/** A win without the stretches that it still wins without. Searches that improvise leave many. */
export function trimmed(attempt: Attempt, win: readonly number[], budget: Budget): readonly number[] {
  let moves = win;
  let work = 0;
  for (let before = Number.POSITIVE_INFINITY; moves.length < before; ) {
    before = moves.length;
    for (const span of SPANS) {
      for (let from = moves.length - 1 - span; from >= 0; from--) {
        // Each move is spelt and read back, which costs several ticks' worth in a small world.
        const cost = moves.length * (attempt.tickWork + 200) + attempt.run.columns.mutableWords;
        work += cost;
        if (work > MAX_WORK || !budget.allows(cost)) return moves;
        const fewer = [...moves.slice(0, from), ...moves.slice(from + span)];
        if (from + span < moves.length && attempt.verify(fewer) !== undefined) moves = fewer;
      }
    }
  }
  return moves;
}
