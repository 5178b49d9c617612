import { NOBODY } from "../../core/behaviour.js";
import type { LockName, MoveWords } from "../../core/discipline.js";
import { type MoveRules, NEXT_TICK, type Tick } from "../../core/game.js";
import type { Run } from "../run.js";
import type { Action } from "./thread-table.js";

// What `check` and `apply` do, whether a scheduler runs them or real threads do.

/** The rules that threads can break besides the game's own invariants. */
export const NO_DEADLOCK = "no thread waits for ever";
export const NO_STALE_MOVE = "a move is made only if its check still holds";
export const NO_MOVE_OUT_OF_TURN = "threads that take turns move in the roster's order";

/** Why a move is stale that ends the game when another has ended it already: no order of whole moves makes both. */
export const ENDED_TWICE = "now the game is over, and it cannot end twice";

const DROPPED = -1;

function movesOf(run: Run): MoveRules<unknown> {
  return run.game.moves as MoveRules<unknown>;
}

/** A game ends at once, so whether it has ended is one more thing that a check must read. */
export function checkMove(run: Run, creature: number, resultSoFar: number, world: unknown = run.world): number {
  return resultSoFar === NEXT_TICK ? movesOf(run).check(world, creature, run.intents[creature]) : DROPPED;
}

/**
 * Just before an apply: what is wrong, if the check would now find something else. Where no move is stale, the tick is
 * the same as its moves made one at a time. A move that was checked before another ended the game counts as the earlier.
 */
export function whyStale(run: Run, creature: number, finding: number, world: unknown = run.world): string | undefined {
  const now = checkMove(run, creature, NEXT_TICK, world);
  return now === finding ? undefined : `now ${wordsOf(run).check(run.world, creature, run.intents[creature], now)}`;
}

export function applyMove(run: Run, creature: number, finding: number, world: unknown = run.world): number {
  return play(run, "apply", (_, tick) => {
    run.dice.handTo(creature);
    return movesOf(run).apply(world, creature, run.intents[creature], finding, tick);
  });
}

/** In place of an apply, for a thread that takes turns. Nothing else gives a dropped move a place among the others. */
export function dropMove(run: Run, creature: number, finding: number, resultSoFar: number): void {
  if (resultSoFar === NEXT_TICK) movesOf(run).drop?.(run.world, creature, run.intents[creature], finding, run);
}

/** Gives `NEXT_TICK` or an outcome's index. Anything else would pass for the end of the game, and cut a search short. */
function play(run: Run, name: string, part: (world: unknown, tick: Tick) => unknown): number {
  const result = run.applyRules(part as () => number);
  if (result === NEXT_TICK || run.cast.outcomes[result] !== undefined) return result;
  throw new Error(`\`moves.${name}\` returned ${result}, which is no outcome`);
}

/** Ends a tick whose threads are all done, and sets `run.fault`. */
export function finishMoves(run: Run, resultSoFar: number, stale: StaleMove | undefined): number {
  const result =
    resultSoFar === NEXT_TICK ? play(run, "finish", (world, tick) => movesOf(run).finish(world, tick)) : resultSoFar;
  run.fault = undefined;
  run.fault = run.violation();
  if (stale === undefined) return result;
  const detail = `${threadName(run, stale.creature)} acted on a check that was out of date: ${stale.why}`;
  run.fault ??= { invariant: NO_STALE_MOVE, detail, tick: run.number };
  return result;
}

export interface StaleMove {
  readonly creature: number;
  readonly why: string;
}

/** The game's own words, or plain ones. */
export function wordsOf(run: Run): MoveWords<unknown> {
  return (
    movesOf(run).words ?? {
      thread: (_, creature) => run.cast.name(creature),
      place: (_, place) => `place ${place}`,
      check: (_, __, ___, finding) => `it finds ${finding}`,
      apply: (_, __, finding) => `acts on ${finding}`,
    }
  );
}

export function threadName(run: Run, creature: number): string {
  return wordsOf(run).thread(run.world, creature);
}

export function lockLabel(run: Run, lock: LockName): string {
  return typeof lock === "string" ? lock : wordsOf(run).place(run.world, lock);
}

/** "it is B's turn" */
export function whoseTurn(run: Run, thread: number): string {
  return `it is ${thread === NOBODY ? "nobody" : threadName(run, thread)}'s turn`;
}

/** "check", "lock [1,0]" */
export function stepLabel(run: Run, step: Action): string {
  if (typeof step === "string") return step === "pass" ? "pass turn" : step;
  if ("lock" in step) return `lock ${lockLabel(run, step.lock)}`;
  if ("unlock" in step) return `unlock ${lockLabel(run, step.unlock)}`;
  if ("wait" in step) return `wait (${step.test ?? "while"})`;
  return "wakeAll" in step ? "wake all" : "wake one";
}
