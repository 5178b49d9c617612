import type { Game } from "../../core/game.js";
import type { RunStatus } from "./coordinator-service.js";
import type { RunPlan } from "./plan.js";
import type { StageStatus } from "./stage.js";

type Pace = "paused" | "speed" | "queued";

/** All of a stage's status that follows from its plan and from where its run stands. */
export function statusOf(game: Game, plan: RunPlan, run: RunStatus, wasRevealed: boolean): Omit<StageStatus, Pace> {
  const { mode, tick, lastTick, outcome, prompt, unfinished, assisted, finished, playerIsIn } = run;
  const { scenario, seed, realtime, reveal, remote, locking } = plan;
  const revealed = mode !== "play" || reveal === true || finished;
  const playable = game.cast(scenario.setup).player !== undefined;
  const untimed = (what: string): string | undefined =>
    locking && `Timing decides a run without the coordinator's lock, so it cannot be ${what}.`;
  const absent = !playable
    ? "This world has no player."
    : "The player is out of the game here. Go back to an earlier tick.";
  const secret = "The recording would give the game away. It is yours when the game ends, or when you type quit.";
  return {
    ...{ title: scenario.name, game: scenario.game, seed, mode, tick, lastTick, outcome, prompt },
    ...{ unfinished, assisted, realtime, revealed, playable },
    clocked: mode !== "play" || realtime === true || (remote === true && !playerIsIn && outcome === null),
    hints: game.analysis !== undefined,
    schedulable: game.moves !== undefined,
    cannotSeek: untimed("rewound"),
    cannotFork: untimed("taken over") ?? (playerIsIn || outcome === "quit" ? undefined : absent),
    cannotRecord: untimed("recorded") ?? (revealed || wasRevealed ? undefined : secret),
  };
}
