import { capitalised, counted } from "../../core/words.js";
import type { Exploration } from "../../explore/explore.js";
import type { Challenge } from "../../explore/puzzles.js";
import type { Moment } from "../../explore/sandbox.js";

/** What a finished tick came to, and whether that meets the goal. Free play has no goal. */
export function verdictOn(
  { violation, overlapped }: Moment,
  { verdict, states }: Exploration,
  goal: Challenge["goal"] | undefined,
): { readonly meetsGoal: boolean; readonly text: string } {
  if (violation !== undefined) {
    const kind = violation.deadlock ? "deadlock" : "corrupt";
    const advice = goal === "fix" ? " Choose another discipline." : "";
    return { meetsGoal: kind === goal, text: `${capitalised(kind)}: ${violation.detail}.${advice}` };
  }
  if (verdict !== "safe") {
    return { meetsGoal: false, text: "Nothing went wrong in this order, but there is an order that fails." };
  }
  const proof = `The explorer searched all ${counted(states, "state")} of this tick, and no schedule breaks it.`;
  if (goal !== "fix" || overlapped) return { meetsGoal: goal === "fix", text: proof };
  return { meetsGoal: false, text: `${proof} But no two threads held locks at the same time.` };
}
