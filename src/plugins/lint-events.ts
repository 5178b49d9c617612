// Events that a machine waits for in vain, and messages that it sends to no purpose.
import type { AnyStateMachine } from "xstate";
import type { Behaviour } from "../core/behaviour.js";
import type { Game } from "../core/game.js";
import { nearest, quote, unknownName } from "../core/words.js";
import { allActions, awaitedBy, emittedBy, spokenIn, takes } from "../engine/behaviours/words.js";

export function strayEvents(game: Game, { machine }: Behaviour<unknown>, percepts: readonly string[]): string[] {
  const behaviours = game.roles.flatMap((role) => role.behaviours);
  const listed = [...(game.messages ?? []), ...behaviours.flatMap(({ messages = [] }) => messages)];
  const spoken = spokenIn(game);
  const known = [...percepts, ...spoken];
  const unsentTo = (waiter: AnyStateMachine, sensed: readonly string[]): string[] =>
    awaitedBy(waiter).filter(
      (event) => ![...sensed, ...spoken].includes(event) && !event.includes("*") && !raises(waiter, event),
    );
  const untakenFrom = (sender: AnyStateMachine): string[] =>
    emittedBy(sender)
      .map(({ type }) => type)
      .filter((word) => !listed.includes(word) && !behaviours.some((other) => takes(other.machine, word)));
  const allUnsent = game.roles.flatMap((role) =>
    role.behaviours.flatMap((other) => unsentTo(other.machine, (other.senses ?? role.senses).percepts)),
  );
  const allUntaken = behaviours.flatMap((other) => untakenFrom(other.machine));
  const awaited = behaviours.flatMap((other) => awaitedBy(other.machine));
  const unsent = unsentTo(machine, percepts).map((event) => {
    const guess = nearest(event, known);
    if (guess !== undefined && allUntaken.includes(guess)) return mismatch(guess, event);
    const isPercept = guess === undefined ? spoken.length === 0 : percepts.includes(guess);
    const what = isPercept ? "percept" : "percept or message";
    return `${unknownName(what, event, known)} Its machine waits for one, and nobody sends or raises it.`;
  });
  const untaken = untakenFrom(machine).map((word) => {
    const guess = nearest(word, awaited);
    if (guess !== undefined && allUnsent.includes(guess)) return mismatch(word, guess);
    return `It sends ${quote(word)}, which no machine takes.${suggestion(word, awaited)}`;
  });
  return [...new Set([...unsent, ...untaken])];
}

/** Either may be the one that is misspelt. */
function mismatch(sent: string, awaited: string): string {
  return `The message ${quote(sent)} is sent and never taken, and ${quote(awaited)} is awaited and never sent. If they are one word, spell them alike.`;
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
