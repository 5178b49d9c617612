import { InputError, messageOf, RunFailure, thrownAt } from "../core/errors.js";
import type { Cast, Game } from "../core/game.js";

/** An invariant that does not hold. */
export interface Violation {
  readonly invariant: string;
  readonly detail: string;
  readonly tick: number;
}

/** Actors whose state was in no column have died with their thread, so the run must be played again from tick 0. */
export class ActorsLost extends Error {}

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

export function describeViolation({ invariant, detail, tick }: Violation, game: string, seed: number): string {
  return `An invariant of ${game} broke in tick ${tick} of seed ${seed}. Rule: ${invariant}. Found: ${detail}.`;
}
