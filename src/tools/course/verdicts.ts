import type { Ending } from "../../core/course.js";
import type { Announcement, Answer } from "./answer.js";
import type { Pack, PackedCase } from "./pack.js";
import { type Departure, firstDeparture, luckOf } from "./prompts.js";

export interface Fault {
  readonly expected: string;
  readonly got: string;
  readonly detail?: string;
  /** The first command that the program is seen to get wrong, and its line in the input. */
  readonly line?: number;
  readonly command?: string;
}

/** What a program did in one case. */
export interface Verdict {
  readonly case: PackedCase;
  readonly answer: Answer;
  readonly heard: Ending;
  /** The words that announced that ending. */
  readonly words?: string;
  readonly fault?: Fault;
}

/** Judges a program's answers together, since only all of them show what it prints and does by habit. */
export function judge({ course, cases }: Pack, answers: readonly Answer[]): Verdict[] {
  // A banner, a menu or a farewell may match a pattern. It is known by being printed where nothing has happened.
  const baselines = answers.filter((_, i) => cases[i].isBaseline);
  const chatter = new Set(baselines.flatMap(({ won, lost }) => [...won, ...lost]).map(({ gist }) => gist));
  const isNews = ({ gist }: Announcement): boolean => !chatter.has(gist);
  const hasNews = answers.some(({ won, lost }) => [...won, ...lost].some(isNews));
  // With no prompts and no other endings to go by, a program is taken at its word.
  const counts = hasNews || course.prompts !== undefined ? isNews : (): boolean => true;
  const verdicts = answers.map((answer, i): Verdict => {
    const [won, lost] = [answer.won.find(counts), answer.lost.find(counts)];
    // A win may be followed by "Game over", so it outranks a loss.
    return { case: cases[i], answer, heard: won ? "won" : lost ? "lost" : "playing", words: (won ?? lost)?.words };
  });
  const usualStatus = baselines.find(({ mishap }) => mishap === undefined)?.status;
  const isMute = verdicts.every(({ heard }) => heard === "playing");
  const hasLuck = verdicts.some((it) => it.case.chance !== undefined && luckOf(it.case, it.answer.prompts) === "seen");

  const faultOf = ({ case: one, answer: { mishap, status, prompts }, heard }: Verdict): Fault | undefined => {
    const expected = one.chance?.expected ?? one.ending;
    if (mishap !== undefined) return { expected, got: mishap.kind, detail: mishap.detail };
    // A status may tell the ending, or be the program's habit. Otherwise it is how an exception looks.
    if (heard === "playing" && status !== 0 && (isMute || status !== usualStatus))
      return { expected, got: "crash", detail: `It exited with status ${status}.` };
    if (one.chance !== undefined) {
      const luck = luckOf(one, prompts);
      if (luck === "seen" || (luck === "unsure" && hasLuck)) return undefined;
      return { expected, got: heard, detail: "It was not seen to happen in any of the tries." };
    }
    if (course.prompts !== undefined) return promptedFault(one, heard, firstDeparture(one, prompts));
    if (heard !== expected) return { expected, got: heard };
    if (!isMute) return undefined;
    return { expected, got: "silent", detail: "It never prints an ending, so its silence here shows nothing." };
  };
  return verdicts.map((verdict) => ({ ...verdict, fault: faultOf(verdict) }));
}

function promptedFault(one: PackedCase, heard: Ending, departure: Departure | undefined): Fault | undefined {
  if (heard === one.ending)
    return departure && { expected: departure.expected, got: departure.got, ...placeOf(one, departure.turn) };
  // Where every prompt is right, the fault lies with the command that ends the game.
  const turn = departure?.turn ?? one.turns.findIndex(({ prompt }) => prompt === undefined);
  const detail = departure && `Expected ${departure.expected}; got ${departure.got}.`;
  return { expected: one.ending, got: heard, detail, ...placeOf(one, turn) };
}

function placeOf({ input, turns }: PackedCase, turn: number): Pick<Fault, "line" | "command"> {
  return { line: input.split("\n").length - turns.length + turn, command: turns[turn].command };
}
