import type { AnyStateMachine } from "xstate";
import type { Dice } from "./dice.js";
import type { Heard } from "./messages.js";
import type { Json } from "./telling.js";

/** The intent that does nothing, in every game. A creature that was not asked has it too. */
export const STAY = 0;
/** In place of a creature's number. */
export const NOBODY = -1;

/** The creature that is deciding. Its methods work when taken apart. The engine reuses this object, so do not keep it. */
export interface Self<View = Json> extends Dice {
  readonly id: number;
  /** The same as `id`. */
  readonly creature: number;
  /** The number of the tick being decided, from 1. */
  readonly tick: number;
  /** Differs for each batch of decisions. The world stands still while it does, so a view may keep what it worked out. */
  readonly serial: number;
  /** What the creature may know, shaped like the `view` of a JSON line. */
  readonly view: View;
  /** The commands open to it now, and the same as intents. */
  readonly legal: readonly string[];
  readonly intents: readonly number[];
  /** One of the items, at random. */
  pick<Item>(items: readonly Item[]): Item;
  /** A word of this creature's memory: 0 until something is remembered. A behaviour added from outside has its own. */
  recall(slot: number): number;
  remember(slot: number, value: number): void;
  /** Sends a message to all who can hear, or else to one creature. */
  send(word: string, to?: number): void;
  /** The last time that a word reached this creature, if it ever has. */
  heard(word: string): Heard | undefined;
}

/** Turns what a creature can see into the one event that its machine gets this round. */
export interface Senses<View> {
  readonly percepts: readonly string[];
  /** One of `percepts`, or its index. */
  perceive(view: View, self: Self): number | string;
}

/** The senses of a role that declares none. */
export const NO_SENSES: Senses<unknown> = { percepts: ["tick"], perceive: () => 0 };

/**
 * Chooses an intent, which is a 32-bit integer whose meaning is the game's; or a legal command; or undefined, to stay.
 * It must not write to the world.
 */
export type Tactic<View> = (view: View, self: Self) => number | string | undefined;

/** A statechart whose events are percepts and messages, and whose states each name a tactic: `meta: { tactic: "patrol" }`. */
export interface Behaviour<View> {
  /** Unique within its game. */
  readonly name: string;
  readonly summary: string;
  readonly machine: AnyStateMachine;
  /** In place of the role's senses, when cheaper or keener ones are needed. */
  readonly senses?: Senses<View>;
  /** Besides the role's tactics. */
  readonly tactics?: Readonly<Record<string, Tactic<View>>>;
  /** The words that its tactics send or listen for. Those that its machine emits need not be listed. */
  readonly messages?: readonly string[];
  /** A user's behaviour of the same name takes its place. A name that was free in an earlier release needs this. */
  readonly givesWay?: boolean;
  /** For one that was added from outside: how many words of memory it has, apart from the role's. */
  readonly ownWords?: number;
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
