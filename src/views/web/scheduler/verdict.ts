import { capitalised, counted } from "../../../core/words.js";
import type { Exploration } from "../../../tools/explore/explore.js";
import type { Challenge } from "../../../tools/explore/puzzles.js";
import type { TickSoFar } from "../../../tools/explore/sandbox.js";

/** What a finished tick came to, and whether that meets the goal. Free play has no goal. */
export function verdictOn(
  { violation, overlapped, trace }: TickSoFar,
  { verdict, states }: Exploration,
  challenge: Challenge | undefined,
): { readonly meetsGoal: boolean; readonly text: string } {
  const { goal, culprit, needsOverlap } = challenge ?? {};
  if (violation !== undefined) {
    const kind = violation.deadlock ? "deadlock" : "corrupt";
    const text = `${capitalised(kind)}: ${violation.detail}.`;
    if (culprit && !trace.some(({ thread, wrong }) => thread === culprit.thread && wrong !== undefined)) {
      return { meetsGoal: false, text: `${text} ${culprit.otherwise}` };
    }
    return { meetsGoal: kind === goal, text: goal === "fix" ? `${text} Choose another discipline.` : text };
  }
  if (verdict !== "safe") {
    return { meetsGoal: false, text: "Nothing went wrong in this order, but there is an order that fails." };
  }
  const proof = `The explorer searched all ${counted(states, "state")} of this tick, and no schedule breaks it.`;
  if (!needsOverlap || overlapped) return { meetsGoal: goal === "fix", text: proof };
  return { meetsGoal: false, text: `${proof} But no two threads held locks at the same time.` };
}
