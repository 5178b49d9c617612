// Which words the creatures of a game may send, and which of them a machine takes.
import type { AnyStateMachine } from "xstate";
import type { Behaviour } from "../../core/behaviour.js";
import type { Game } from "../../core/game.js";
import { actionsOf, stateNodes } from "./states.js";

/** Where xstate's `emit` and `enqueueActions` keep what they were given. */
interface Action {
  readonly type?: string;
  readonly event?: { readonly type: string } | (() => unknown);
  readonly collect?: unknown;
}

const spoken = new WeakMap<Game["roles"], readonly string[]>();

export function allActions(machine: AnyStateMachine): Action[] {
  const actions = [...stateNodes(machine.root).flatMap(actionsOf), ...Object.values(machine.implementations.actions)];
  return actions.map((action): Action => Object(action));
}

/** The events of a machine's `emit` actions, but for those that a function works out. */
export function emittedBy(machine: AnyStateMachine): { readonly type: string }[] {
  return allActions(machine).flatMap(({ type, event }) =>
    type === "xstate.emit" && typeof event === "object" ? [event] : [],
  );
}

/** Whether a function chooses a word that the machine emits, which may then be any. */
export function choosesWords(machine: AnyStateMachine): boolean {
  return allActions(machine).some(({ type, event, collect = "" }) =>
    type === "xstate.emit" ? typeof event === "function" : /\bemit/.test(String(collect)),
  );
}

/** The events that a machine's transitions name, apart from xstate's own. Some may be wildcards. */
export function awaitedBy(machine: AnyStateMachine): string[] {
  const events = stateNodes(machine.root).flatMap((node) => [...node.transitions.keys()]);
  return [...new Set(events)].filter((event) => !event.startsWith("xstate."));
}

export function takes(machine: AnyStateMachine, word: string): boolean {
  return awaitedBy(machine).some(
    (event) => event === word || event === "*" || (event.endsWith(".*") && `${word}.`.startsWith(event.slice(0, -1))),
  );
}

/** The words that a behaviour names as its own: those that it emits, and its `messages`. */
export function wordsOf({ machine, messages = [] }: Behaviour<unknown>): string[] {
  return [...emittedBy(machine).map(({ type }) => type), ...messages];
}

/** Every word that may be sent in a game, in alphabetical order. */
export function spokenIn({ roles, messages = [] }: Game): readonly string[] {
  const known = spoken.get(roles);
  if (known !== undefined) return known;
  const behaviours = roles.flatMap((role) => role.behaviours);
  const words = [...messages, ...behaviours.flatMap(wordsOf)];
  if (behaviours.some(({ machine }) => choosesWords(machine))) {
    for (const role of roles) {
      for (const { machine, senses = role.senses } of role.behaviours)
        words.push(...awaitedBy(machine).filter((event) => !event.includes("*") && !senses.percepts.includes(event)));
    }
  }
  const sorted = alphabetical(words);
  spoken.set(roles, sorted);
  return sorted;
}

/** Each word once. Capitals count as small letters, and no locale has a say. */
export function alphabetical(words: Iterable<string>): string[] {
  const compare = (one: string, other: string): number => Number(one > other) - Number(one < other);
  return [...new Set(words)].sort(
    (one, other) => compare(one.toLowerCase(), other.toLowerCase()) || compare(one, other),
  );
}
