import type { AnyStateMachine } from "xstate";
import type { Self, Senses, Tactic } from "../core/behaviour.js";
import type { GameDefinition } from "../core/definition.js";
import type { Discipline } from "../core/discipline.js";
import type { GameEvent } from "../core/events.js";
import type { Game } from "../core/game.js";
import type { Options } from "../core/options.js";
import type { States } from "../core/states.js";
import type { Json } from "../core/telling.js";
import { completeGame, extended } from "./defaults.js";

/** It cannot reach into the game, so the view that its senses and tactics get is the deciding creature itself. */
export interface BehaviourDefinition<View = Json> {
  readonly game: string;
  /** One of the game's roles, such as "guard". `warren list` shows each role's percepts and tactics. */
  readonly role: string;
  readonly name: string;
  readonly summary?: string;
  /** Its events are percepts and messages, and its states name tactics: `meta: { tactic: "patrol" }`. */
  readonly machine: AnyStateMachine;
  /** In place of the role's own percepts. `perceive` returns one of `percepts`. */
  readonly senses?: Senses<Self<View>>;
  /** Besides the role's own tactics. Each returns one of its `legal` or its `intents`, or undefined to stay. */
  readonly tactics?: Readonly<Record<string, Tactic<Self<View>>>>;
  /** The messages that its tactics send or listen for. Those that its machine emits need not be listed. */
  readonly messages?: readonly string[];
  /** How many words its senses and tactics can `remember`. The default is 8. */
  readonly memoryWords?: number;
}

export interface InvariantDefinition<State = Json> {
  readonly game: string;
  readonly name: string;
  /** Given the `state` that `--reveal` prints. Returns what is wrong (or false); undefined (or true) if all is well. */
  check(state: State, states: States): string | boolean | undefined;
}

export interface MetricDefinition<State = Json> {
  readonly game: string;
  readonly name: string;
  /** Given the `state` that `--reveal` prints. */
  read(state: State, states: States): number;
}

/** A definition, marked with its kind so that it can be found among a file's exports. */
type Marked<Kind extends string, Definition> = Definition & { readonly warren: Kind };

/** Something that a file given to `--load` exports. */
export type Extension =
  | Marked<"behaviour", BehaviourDefinition>
  | Marked<"invariant", InvariantDefinition>
  | Marked<"metric", MetricDefinition>
  | Marked<"discipline", Discipline>
  | Marked<"game", Game>;

const KINDS: readonly Extension["warren"][] = ["behaviour", "invariant", "metric", "discipline", "game"];

export function isExtension(value: object): value is Extension {
  return KINDS.includes(Reflect.get(value, "warren"));
}

export function defineBehaviour<View = Json>(definition: BehaviourDefinition<View>): Extension {
  return marked("behaviour", definition as BehaviourDefinition<unknown> as BehaviourDefinition);
}

export function defineInvariant<State = Json>(definition: InvariantDefinition<State>): Extension {
  return marked("invariant", definition as InvariantDefinition);
}

export function defineMetric<State = Json>(definition: MetricDefinition<State>): Extension {
  return marked("metric", definition as MetricDefinition);
}

export function defineDiscipline(definition: Discipline): Extension {
  return marked("discipline", definition);
}

export function defineGame<Setup = Options, World = unknown, Event = GameEvent>(
  definition: GameDefinition<Setup, World, Event>,
): Marked<"game", Game> {
  return marked("game", completeGame((definition ?? {}) as GameDefinition));
}

function marked<Kind extends string, Definition extends object>(
  warren: Kind,
  definition: Definition,
): Marked<Kind, Definition> {
  return extended(definition ?? {}, { warren });
}
