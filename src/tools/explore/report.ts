import { capitalised, counted, grouped } from "../../core/words.js";
import { describeWait, traceTable } from "../../engine/disciplines/trace.js";
import type { ExplorePlan, Findings, ShownFailure } from "./service.js";

/** The line of `explore --json`. */
export function reportJson(
  { failure, ...findings }: Findings,
  { scenario, locking, seed, ticks }: ExplorePlan,
): object {
  const { trace = [], ...violation } = failure?.violation ?? {};
  const asked = { scenario: scenario.name, locking, seed, ticks };
  return { ...findings, ...asked, invariant: null, ...violation, preemptions: failure?.preemptions, trace };
}

export function reportText(findings: Findings, plan: ExplorePlan): string {
  const { verdict, failure } = findings;
  const heading = `${plan.scenario.name} under ${plan.locking}, seed ${plan.seed}: ${verdict}`;
  return [heading, ...extent(findings, plan), ...(failure === undefined ? [] : failureLines(failure))].join("\n");
}

/** What was searched, and so what the verdict is worth. */
function extent(findings: Findings, plan: ExplorePlan): string[] {
  const { verdict, schedules, failing, states, safeTicks, ranOutOf, noMoveMade } = findings;
  if (noMoveMade) {
    return [
      "No move was made in any schedule, so nothing is proved.",
      "A move is dropped when `moves.check` returns a negative number, and a creature that is not asked makes none.",
    ];
  }
  const first = safeTicks === 1 ? "the first tick" : `the first ${grouped(safeTicks)} ticks`;
  const work = plan.all ? counted(schedules, "schedule") : counted(states, "state");
  const tally = plan.all && failing > 0 ? [`It fails in ${grouped(failing)} of ${work}.`] : [];
  if (ranOutOf !== undefined) {
    const limit = ranOutOf === "time" ? `${plan.timeMs / 1000} s` : `${plan.bytes / 2 ** 20} MiB`;
    const remedy = `Raise --${ranOutOf}${plan.all ? ", or leave out --all" : ""}.`;
    const proved =
      safeTicks === 0 ? "Nothing is proved" : `Only ${first} ${safeTicks === 1 ? "is" : "are"} proved safe`;
    const stopped = `The search stopped at its limit of ${limit}, after ${work}. ${remedy}`;
    return [stopped, ...tally, ...(verdict === "unknown" ? [`No failure was found. ${proved}.`] : [])];
  }
  if (verdict !== "safe") return tally;
  const isWhole = safeTicks < plan.ticks;
  return [
    ...(safeTicks > plan.ticks ? [`No move is made before tick ${safeTicks}, so the search went on to there.`] : []),
    `No schedule of ${first} corrupts the world or deadlocks. The search was complete: ${work}.`,
    isWhole
      ? "By then the game is over in every schedule. This proves nothing about other seeds."
      : "This proves nothing about other seeds, or later ticks.",
  ];
}

function failureLines({ violation, preemptions, before, after }: ShownFailure): string[] {
  const { invariant, detail, tick, deadlock, trace = [] } = violation;
  const board = (title: string, picture?: string): string[] => (picture === undefined ? [] : ["", title, picture]);
  const involvesTurns = trace.some(({ step }) => step === "wait" || step === "pass");
  const cause = deadlock
    ? ["Deadlock:", ...deadlock.map((wait) => `  ${capitalised(describeWait(wait))}.`)]
    : [`Rule: ${invariant}.`, `Found: ${detail}.`];
  return [
    ...board(`Before tick ${tick}:`, before),
    "",
    `The simplest schedule that fails has ${counted(preemptions, "preemption")}, in tick ${tick}:`,
    ...traceTable(trace),
    ...board("After it:", deadlock ? undefined : after),
    "",
    ...cause,
    ...(preemptions === 0 && !involvesTurns
      ? ["No thread was interrupted, so no lock could have prevented this."]
      : []),
  ];
}
