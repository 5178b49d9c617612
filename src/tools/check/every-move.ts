import type { Budget, Solution } from "../../core/analysis.js";
import { counted } from "../../core/words.js";
import type { Attempt } from "./attempt.js";

/** What a position costs beside its words: its objects and its key. */
const OVERHEAD_BYTES = 400;

interface Line {
  readonly before: Line | undefined;
  readonly move: number;
}

/**
 * Tries every legal move, breadth first, in any game whose runs can be restored exactly. With a win `inHand` it looks
 * only for shorter ones.
 */
export function tryEveryMove(attempt: Attempt, budget: Budget, inHand?: readonly number[]): Solution {
  const timeless = !attempt.timeMatters;
  const { run } = attempt;
  const { modes, memory, messenger, columns } = run;
  const seen = new Set<string>();
  let room = budget.bytes / (columns.mutableWords * Int32Array.BYTES_PER_ELEMENT + OVERHEAD_BYTES);
  let positions = 1;
  attempt.restart();
  let layer: [Line | undefined, Int32Array][] = attempt.isOver ? [] : [[undefined, run.save()]];
  for (let depth = 1; layer.length > 0 && depth !== inHand?.length; depth++) {
    const next: typeof layer = [];
    if (!timeless) seen.clear();
    for (const [before, saved] of layer) {
      run.restore(saved);
      for (const move of attempt.legal()) {
        if (room < 1 || !budget.allows(attempt.tickWork + saved.length)) return { verdict: "unknown" };
        run.restore(saved);
        attempt.play(move);
        if (timeless && attempt.timeMatters) return tryEveryMove(attempt, budget, inHand);
        if (attempt.isWon) return { verdict: "winnable", moves: movesOf({ before, move }), shortest: true };
        const key = `${modes} ${memory} ${messenger.inboxes} ${run.key()}`;
        if (attempt.isOver || seen.has(key)) continue;
        seen.add(key);
        next.push([{ before, move }, run.save()]);
        positions++;
        room--;
      }
    }
    layer = next;
  }
  if (inHand !== undefined) return { verdict: "winnable", moves: inHand, shortest: true };
  return {
    verdict: "unwinnable",
    reason: `With seed ${run.seed}, no command wins from any of the ${counted(positions, "position")} that can come up.`,
  };
}

function movesOf(last: Line): number[] {
  const moves: number[] = [];
  for (let line: Line | undefined = last; line !== undefined; line = line.before) moves.push(line.move);
  return moves.reverse();
}
