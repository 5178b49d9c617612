// Going back and forth along a run, for seats that keep its story.
import type { MatchHistory } from "./match-history.js";
import type { Request, StoryReport } from "./protocol.js";
import type { Seat } from "./seat.js";

const MAX_STEPS_RETOLD = 300;
/** Creatures times steps. A crowded world is retold from nearer by. */
const RETELLING_WORK = 300_000;

export async function seek(
  history: MatchHistory,
  seats: readonly Seat[],
  { tick, retells }: Extract<Request, { type: "seek" }>,
): Promise<void> {
  for (const seat of seats) seat.cancel();
  if (retells) await retell(history, seats, history.positionOf(tick));
  await history.seek(tick);
  for (const seat of seats) {
    const { reporter } = seat;
    const messages = reporter.overheard();
    reporter.say(`Now at tick ${history.run.number} of ${history.lastTick}.`);
    reporter.report({ events: reporter.witnessed(), ...(messages.length > 0 && { messages }), ...jumped(seat) });
  }
}

/** Goes to a position by way of the last steps before it, and reports those. */
export async function retell(history: MatchHistory, seats: readonly Seat[], position: number): Promise<void> {
  const reporters = seats.filter(({ plan }) => plan.keepsStory).map(({ reporter }) => reporter);
  if (reporters.length === 0) return;
  const steps = Math.min(MAX_STEPS_RETOLD, Math.ceil(RETELLING_WORK / history.run.cast.size));
  await history.goTo(Math.max(0, position - steps));
  const isFromStart = history.position === 0;
  if (isFromStart) for (const reporter of reporters) reporter.tellOpening().report({ opens: true, past: "retold" });
  for (let opens = !isFromStart; history.position < position; opens = false) {
    const move = history.moveAt(history.position);
    for (const reporter of reporters) reporter.recall(move);
    await history.repeatMove();
    for (const reporter of reporters) reporter.tellStep(move).report({ opens, past: "retold" });
  }
}

/** What a story is told of a jump along the timeline: the events of the step on which it landed. */
export function jumped({ plan, reporter, knowledge }: Seat): Partial<StoryReport> {
  return plan.keepsStory ? { past: "jumped", events: knowledge.events ? reporter.witnessed() : [] } : {};
}
