import { Finding, InputError, messageOf, RunFailure, thrownAt } from "../core/errors.js";
import type { Cast, Game } from "../core/game.js";
import { type LockWait, type TraceStep, traceTable } from "./disciplines/trace.js";

/** An invariant that does not hold. */
export interface Violation {
  readonly invariant: string;
  readonly detail: string;
  readonly tick: number;
  /** Set for a deadlock: its cycle. */
  readonly deadlock?: readonly LockWait[];
  /** Set when a scheduler ran the tick's threads: their steps. */
  readonly trace?: readonly TraceStep[];
}

/** Actors whose state was in no column have died with their thread, so the run must be played again from tick 0. */
export class ActorsLost extends Error {}

export const WITHIN_CAPACITY = "each kind stays within its capacity";

/** A birth found no room. The run cannot go on, but others can. */
export class Overflow extends Finding {
  constructor(
    message: string,
    readonly violation: Violation,
  ) {
    super(message);
  }
}

export function failureAt(what: string, tick: number, seed: number, cause?: unknown): RunFailure {
  const place = `${what} in tick ${tick} of seed ${seed}`;
  return new RunFailure(cause === undefined ? `${place}.` : `${place}: ${messageOf(cause)}${thrownAt(cause)}`);
}

/** Refuses a world that only runs by itself. */
export function requirePlayer({ game, cast }: { readonly game: Game; readonly cast: Cast }): void {
  if (cast.player !== undefined) return;
  throw new InputError(`There is no player in ${game.name}. It runs by itself: watch it, or stress-test it.`);
}

/** "Warden (hunter)" */
export function creatureLabel(cast: Cast, creature: number): string {
  return `${cast.name(creature)} (${cast.behaviour(creature)})`;
}

export function describeViolation(violation: Violation, game: string, seed: number): string {
  const { invariant, detail, tick, deadlock, trace } = violation;
  const when = `in tick ${tick} of seed ${seed}`;
  if (invariant === WITHIN_CAPACITY) return `The run stopped ${when}. ${detail}`;
  const what = deadlock
    ? `The threads of ${game} are in a deadlock ${when}: ${detail}.`
    : `An invariant of ${game} broke ${when}. Rule: ${invariant}. Found: ${detail}.`;
  return trace === undefined ? what : [what, "", ...traceTable(trace), ""].join("\n");
}
