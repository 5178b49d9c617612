import type { AnyStateMachine } from "xstate";
import type { Turn } from "../core/behaviour.js";
import type { GameDefinition } from "../core/definition.js";
import type { Discipline } from "../core/discipline.js";
import type { GameEvent } from "../core/events.js";
import type { Game } from "../core/game.js";
import type { Options } from "../core/options.js";
import type { Json } from "../core/telling.js";
import { completeGame } from "./defaults.js";

export interface BehaviourDefinition<View = Json> {
  readonly game: string;
  /** One of the game's roles, such as "guard". `warren list` shows each role's percepts and tactics. */
  readonly role: string;
  readonly name: string;
  readonly summary?: string;
  /** Its events are percepts, and its states name tactics: `meta: { tactic: "patrol" }`. */
  readonly machine: AnyStateMachine;
  /** In place of the role's own percepts. `perceive` returns one of `percepts`. */
  readonly senses?: { readonly percepts: readonly string[]; perceive(turn: Turn<View>): string };
  /** Besides the role's own tactics. Each returns one of `turn.legal` or of `turn.intents`, or undefined to stay. */
  readonly tactics?: Readonly<Record<string, (turn: Turn<View>) => string | number | undefined>>;
  /** How many words its turns can `remember`. The default is 8. */
  readonly memoryWords?: number;
}

export interface InvariantDefinition<State = Json> {
  readonly game: string;
  readonly name: string;
  /** Given the `state` that `--reveal` prints. Returns what is wrong (or false); undefined (or true) if all is well. */
  check(state: State): string | boolean | undefined;
}

export interface MetricDefinition<State = Json> {
  readonly game: string;
  readonly name: string;
  /** Given the `state` that `--reveal` prints. */
  read(state: State): number;
}

/** Something that a file given to `--load` exports. */
export type Extension =
  | { readonly warren: "behaviour"; readonly definition: BehaviourDefinition }
  | { readonly warren: "invariant"; readonly definition: InvariantDefinition }
  | { readonly warren: "metric"; readonly definition: MetricDefinition }
  | { readonly warren: "discipline"; readonly definition: Discipline }
  | { readonly warren: "game"; readonly definition: Game };

export function defineBehaviour<View = Json>(definition: BehaviourDefinition<View>): Extension {
  return { warren: "behaviour", definition: definition as BehaviourDefinition };
}

export function defineInvariant<State = Json>(definition: InvariantDefinition<State>): Extension {
  return { warren: "invariant", definition: definition as InvariantDefinition };
}

export function defineMetric<State = Json>(definition: MetricDefinition<State>): Extension {
  return { warren: "metric", definition: definition as MetricDefinition };
}

export function defineDiscipline(definition: Discipline): Extension {
  return { warren: "discipline", definition };
}

export function defineGame<Setup = Options, World = unknown, Event = GameEvent>(
  definition: GameDefinition<Setup, World, Event>,
): Extension {
  return { warren: "game", definition: completeGame((definition ?? {}) as GameDefinition) };
}
