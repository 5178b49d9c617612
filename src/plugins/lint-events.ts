// Events that a machine waits for in vain, and messages that it sends to no purpose.
import type { AnyStateMachine } from "xstate";
import type { Behaviour } from "../core/behaviour.js";
import type { Game } from "../core/game.js";
import { nearest, quote, unknownName } from "../core/words.js";
import { allActions, awaitedBy, emittedBy, spokenIn, takes } from "../engine/behaviours/words.js";

export function strayEvents(game: Game, { machine }: Behaviour<unknown>, percepts: readonly string[]): string[] {
  const behaviours = game.roles.flatMap((role) => role.behaviours);
  const listed = [...(game.messages ?? []), ...behaviours.flatMap(({ messages = [] }) => messages)];
  const known = [...percepts, ...spokenIn(game)];
  const awaited = behaviours.flatMap((other) => awaitedBy(other.machine));
  const unsent = awaitedBy(machine)
    .filter((event) => !known.includes(event) && !event.includes("*") && !raises(machine, event))
    .map(
      (event) => `${unknownName("percept", event, known)} Its machine waits for one, and nobody sends or raises it.`,
    );
  const untaken = emittedBy(machine)
    .map(({ type }) => type)
    .filter((word) => !listed.includes(word) && !behaviours.some((other) => takes(other.machine, word)))
    .map((word) => `It sends ${quote(word)}, which no machine takes.${suggestion(word, awaited)}`);
  return [...new Set([...unsent, ...untaken])];
}

export function suggestion(typed: string, known: readonly string[]): string {
  const guess = nearest(typed, known);
  return guess === undefined ? "" : ` Did you mean ${quote(guess)}?`;
}

/** An event that a function raises is looked for in that function's text. */
function raises(machine: AnyStateMachine, event: string): boolean {
  return allActions(machine).some((action) => {
    if (typeof action.event === "object") return action.event.type === event;
    const text = String(action.event ?? action.collect ?? ("resolve" in action ? "" : action));
    return text.replace(/['`]/g, '"').includes(`"${event}"`);
  });
}
