// Where a program's prompts and warnings depart from a case's.
import type { Prompt } from "../../core/course.js";
import type { HeardPrompt } from "./answer.js";
import type { PackedCase } from "./pack.js";

const NO_PROMPT = "no prompt";

export interface Departure {
  /** The index of the first command that the program got wrong. */
  readonly turn: number;
  readonly expected: string;
  readonly got: string;
}

/** "room 5, move 2", or only the parts that are heeded. */
export function promptText(prompt: Prompt | undefined, heeds?: readonly string[]): string {
  if (prompt === undefined) return NO_PROMPT;
  return (heeds ?? Object.keys(prompt)).map((part) => `${part} ${prompt[part]}`).join(", ");
}

/** The indexes of the texts that differ from the one before. */
function changes(texts: readonly string[]): number[] {
  return [...texts.keys()].filter((i) => texts[i] !== texts[i - 1]);
}

/** A prompt that is merely said again, or not said again, is no fault. Nor is one that follows the game's end. */
export function firstDeparture(one: PackedCase, heard: readonly HeardPrompt[]): Departure | undefined {
  const due = one.turns.map(({ prompt }) => promptText(prompt, one.heeds));
  const said = heard.map(({ prompt }) => promptText(prompt, one.heeds));
  const saidChanges = changes(said);
  for (const [i, turn] of changes(due).entries()) {
    if (due[turn] === NO_PROMPT && one.ending !== "playing") return undefined;
    const got = said[saidChanges[i]] ?? NO_PROMPT;
    if (got !== due[turn]) return departureInStep(due, said) ?? { turn, expected: due[turn], got };
    const departure = got === NO_PROMPT ? undefined : wrongWarning(one, turn, heard[saidChanges[i]]);
    if (departure !== undefined) return departure;
  }
  return undefined;
}

/** With no prompts to spare, each answers one command. That places a departure among commands that should change nothing. */
function departureInStep(due: readonly string[], said: readonly string[]): Departure | undefined {
  if (said.length > due.length) return undefined;
  const turn = due.findIndex((text, i) => text !== (said[i] ?? NO_PROMPT));
  return { turn, expected: due[turn], got: said[turn] ?? NO_PROMPT };
}

function wrongWarning(
  { warning, turns }: PackedCase,
  turn: number,
  { warningLine }: HeardPrompt,
): Departure | undefined {
  const { warnings } = turns[turn];
  const isWarned = warningLine !== undefined;
  if (warning === undefined || warnings === undefined || warnings.includes(warning) === isWarned) return undefined;
  const text = (isGiven: boolean): string => `${isGiven ? "the" : "no"} ${warning} warning`;
  return { turn, expected: text(!isWarned), got: text(isWarned) };
}

/** What a case of chance shows of its rule. Bad luck, such as an early death, can leave that unsure. */
export function luckOf({ chance, heeds }: PackedCase, heard: readonly HeardPrompt[]): "seen" | "missed" | "unsure" {
  const without = (chance?.without ?? []).map((prompt) => promptText(prompt, heeds));
  const said = heard.map(({ prompt }) => promptText(prompt, heeds));
  if (said[0] !== without[0]) return "missed";
  if (said.some((text) => !without.includes(text))) return "seen";
  return changes(said).length < changes(without).length ? "unsure" : "missed";
}
