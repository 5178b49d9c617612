import { NOBODY } from "../core/behaviour.js";
import { describeViolation } from "../engine/failures.js";
import type { Clock } from "./clock.js";
import type { MatchHistory } from "./match-history.js";
import type { MatchPlan } from "./plan.js";
import type { Status } from "./protocol.js";
import type { Seat } from "./seat.js";

/** What a status is made from. */
interface MatchState {
  readonly history: MatchHistory;
  readonly plan: MatchPlan;
  readonly clock: Clock;
  readonly players: readonly Seat[];
  readonly isClocked: boolean;
  readonly hasEnded: boolean;
}

const SECRET = "The recording would give the game away. It is yours when the game ends, or when you type quit.";

export function statusOf({ history, plan, clock, players, isClocked, hasEnded }: MatchState, seat: Seat): Status {
  const { run, violation, isReplay } = history;
  const { knowledge } = seat;
  const untimed = (what: string): string | undefined =>
    plan.locking && `Timing decides a run without the coordinator's lock, so it cannot be ${what}.`;
  const playable = run.player !== NOBODY;
  const absent = playable
    ? "The player is out of the game here. Go back to an earlier tick."
    : "This world has no player.";
  return {
    title: run.scenario.name,
    game: run.scenario.game,
    seed: plan.seed,
    mode: seat.creature !== NOBODY ? "play" : isReplay ? "replay" : "watch",
    creature: seat.creature,
    steered: players.map(({ creature }) => creature),
    clocked: isReplay || isClocked,
    realtime: plan.realtime === true,
    paused: clock.pausedFor !== undefined,
    speed: clock.speed,
    tick: run.number,
    lastTick: history.lastTick,
    outcome: run.outcome,
    hasEnded,
    prompt: seat.prompt,
    unfinished: seat.unfinished?.line,
    queued: [...seat.queue],
    revealed: knowledge.world,
    assisted: history.assisted,
    playable,
    hints: run.game.analysis !== undefined,
    threaded: run.source.workers !== undefined,
    schedulable: run.game.moves !== undefined,
    discipline: plan.locking && (plan.locking.discipline ?? "none"),
    gamesBefore: plan.gamesBefore ?? 0,
    broken: violation && describeViolation(violation, run.game.name, plan.seed),
    cannotSeek: untimed("rewound"),
    cannotFork: untimed("taken over") ?? (run.isIn() || run.outcome === "quit" ? undefined : absent),
    cannotRecord: untimed("recorded") ?? (knowledge.recording ? undefined : SECRET),
  };
}
