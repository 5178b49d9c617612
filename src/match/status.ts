import { NOBODY } from "../core/behaviour.js";
import type { Clock } from "./clock.js";
import type { Company } from "./company.js";
import { MAX_QUEUED } from "./lines.js";
import type { MatchHistory } from "./match-history.js";
import { hasOtherSeats, isShared, type MatchPlan } from "./plan.js";
import type { Awaited, Status } from "./protocol.js";
import type { Seat } from "./seat.js";
import { hasWon, seatOutcome } from "./seating.js";

/** What a status is made from. */
interface MatchState {
  readonly history: MatchHistory;
  readonly plan: MatchPlan;
  readonly clock: Clock;
  readonly seats: readonly Seat[];
  readonly company: Company;
  readonly isClocked: boolean;
  readonly hasEnded: boolean;
}

const SECRET = "The recording would give the game away. It is yours when the game ends, or when you type quit.";
const SHARED_SECRET = "The recording would give the game away. It is yours when the game ends.";
const SECRET_FAULT = "Something has gone wrong in the game. Whoever started it has the details.";

export function statusOf(match: MatchState, seat: Seat): Status {
  const { history, plan, clock, isClocked, hasEnded } = match;
  const { players, hasOnePerson } = match.company;
  const shared = isShared(plan);
  const isAmongOthers = shared && seat.creature !== NOBODY && !history.finished;
  const amongOthers = (what: string): string | undefined =>
    isAmongOthers ? `Others are playing, so nobody can ${what}.` : undefined;
  const taken = players.some((other) => other !== seat) ? "Others have seats in this game." : undefined;
  const { run, broken, isReplay } = history;
  const { knowledge } = seat;
  const cannotSeeFaults = knowledge.faults ? undefined : SECRET_FAULT;
  const untimed = (what: string): string | undefined =>
    plan.locking && `Timing decides a run without the coordinator's lock, so it cannot be ${what}.`;
  const playable = run.player !== NOBODY;
  const absent = playable
    ? "The player is out of the game here. Go back to an earlier tick."
    : "This world has no player.";
  return {
    title: run.scenario.name,
    game: run.scenario.game,
    seed: knowledge.seed ? plan.seed : undefined,
    mode: seat.creature !== NOBODY ? "play" : isReplay ? "replay" : "watch",
    creature: seat.creature,
    steered: players.map(({ creature }) => creature),
    seat: seat.plan.name,
    hasOtherSeats: hasOtherSeats(plan),
    isShared: shared,
    waitingFor: awaitedIn(match),
    clocked: isReplay || isClocked,
    realtime: plan.realtime === true,
    paused: clock.pausedFor !== undefined,
    speed: clock.speed,
    tick: run.number,
    lastTick: history.lastTick,
    outcome: seatOutcome(run, seat),
    runOutcome: run.outcome,
    hasLeft: seat.hasLeft,
    hasWon: !seat.hasLeft && hasWon(run, seat.creature),
    hasEnded,
    prompt: seat.prompt,
    unfinished: seat.unfinished?.line,
    queued: seat.queue.slice(0, MAX_QUEUED),
    revealed: knowledge.world,
    assisted: history.assisted,
    playable,
    commonCommands: seat.commonCommands,
    threaded: run.source.workers !== undefined,
    schedulable: run.game.moves !== undefined,
    discipline: plan.locking && (plan.locking.discipline ?? "none"),
    gamesBefore: plan.gamesBefore ?? 0,
    broken: broken && (cannotSeeFaults ?? broken),
    cannotSeek: untimed("rewound") ?? amongOthers("go back"),
    cannotFork:
      untimed("taken over") ??
      taken ??
      (run.isIn(seat.reporter.subject) || run.outcome === "quit" ? undefined : absent),
    cannotRecord: untimed("recorded") ?? (knowledge.recording ? undefined : shared ? SHARED_SECRET : SECRET),
    cannotPace: hasOnePerson ? undefined : amongOthers("stop the clock or change its speed"),
    cannotSeeOptions: knowledge.options ? undefined : "The options are shown when the game has ended.",
    cannotSeeFaults,
    cannotStart: hasOnePerson ? undefined : amongOthers("start another game"),
  };
}

function awaitedIn({ seats, company, history }: MatchState): Awaited[] {
  return (history.finished ? [] : company.awaited).map((seat) => ({
    seat: seats.indexOf(seat),
    name: seat.plan.name ?? "the player",
    isBot: seat.plan.isBot === true,
    isAbsent: !seat.isPresent,
    holdsUp: !company.hasGathered || company.owesMove(seat),
  }));
}
