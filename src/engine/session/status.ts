import { NOBODY } from "../../core/behaviour.js";
import type { Violation } from "../failures.js";
import type { Conversation } from "./conversation.js";
import type { RunPlan } from "./plan.js";
import type { Session } from "./session.js";
import type { StageStatus } from "./stage.js";

/** Where the run stands after a call: all of a stage's status but its pace, and what the pace is set by. */
export interface RunStatus extends Omit<StageStatus, "paused" | "speed" | "queued"> {
  readonly canTick: boolean;
  readonly inThePast: boolean;
  readonly violation: Violation | undefined;
}

/** `wasRevealed`: the human has seen all of this seed's world before now. */
export function statusOf(
  session: Session,
  conversation: Conversation,
  { scenario, seed, realtime, locking }: RunPlan,
  wasRevealed: boolean,
): RunStatus {
  const { run, mode, lastTick, assisted, canTick, inThePast, violation } = session;
  const { game, outcome, number: tick } = run;
  const { prompt, unfinishedLine: unfinished } = conversation;
  const revealed = !session.human || session.reveal || session.finished;
  const playable = run.player !== NOBODY;
  const untimed = (what: string): string | undefined =>
    locking && `Timing decides a run without the coordinator's lock, so it cannot be ${what}.`;
  const absent = !playable
    ? "This world has no player."
    : "The player is out of the game here. Go back to an earlier tick.";
  const secret = "The recording would give the game away. It is yours when the game ends, or when you type quit.";
  return {
    ...{ title: scenario.name, game: scenario.game, seed, mode, tick, lastTick, outcome, prompt },
    ...{ unfinished, assisted, realtime, revealed, playable, canTick, inThePast, violation },
    clocked: mode === "replay" || session.isClocked,
    threaded: run.source.exclusively !== undefined,
    hints: game.analysis !== undefined,
    schedulable: game.moves !== undefined,
    discipline: locking && (locking.discipline ?? "none"),
    cannotSeek: untimed("rewound"),
    cannotFork: untimed("taken over") ?? (run.isIn() || outcome === "quit" ? undefined : absent),
    cannotRecord: untimed("recorded") ?? (revealed || wasRevealed ? undefined : secret),
  };
}
