import type { AnyStateMachine } from "xstate";
import type { Dice } from "./dice.js";

/** The intent that does nothing, in every game. A creature that was not asked has it too. */
export const STAY = 0;
/** In place of a creature's number. */
export const NOBODY = -1;

/** The creature that is deciding. The engine reuses this object, so do not keep it. */
export interface Self extends Dice {
  readonly id: number;
  /** The number of the tick being decided, from 1. */
  readonly tick: number;
  /** Differs for each batch of decisions. The world stands still while it does, so a view may keep what it worked out. */
  readonly serial: number;
  /** A word of this creature's memory: 0 until something is remembered. */
  recall(slot: number): number;
  remember(slot: number, value: number): void;
}

/** Turns what a creature can see into the one event that its machine gets this round. */
export interface Senses<View> {
  readonly percepts: readonly string[];
  /** An index into `percepts`. */
  perceive(view: View, self: Self): number;
}

/** Chooses an intent: a 32-bit integer whose meaning is the game's. It must not write to the world. */
export type Tactic<View> = (view: View, self: Self) => number;

/** A statechart whose events are percepts and whose states each name a tactic: `meta: { tactic: "patrol" }`. */
export interface Behaviour<View> {
  /** Unique within its game. */
  readonly name: string;
  readonly summary: string;
  readonly machine: AnyStateMachine;
  /** In place of the role's senses, when cheaper or keener ones are needed. */
  readonly senses?: Senses<View>;
  /** Besides the role's tactics. */
  readonly tactics?: Readonly<Record<string, Tactic<View>>>;
}

/** A kind of creature, with the percepts and tactics from which its behaviours, and users' own, are built. */
export interface Role<World, View> {
  readonly name: string;
  /** All that such a creature may consult. It is made once for each opened world, so it holds columns, not values. */
  view(world: World, player: number): View;
  readonly senses: Senses<View>;
  readonly tactics: Readonly<Record<string, Tactic<View>>>;
  readonly behaviours: readonly Behaviour<View>[];
}

/** Hides a role's own kind of view, so that a game can list roles whose views differ. */
export function role<World, View>(definition: Role<World, View>): Role<World, unknown> {
  return definition as Role<World, unknown>;
}
