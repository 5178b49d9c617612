import { NOBODY } from "../core/behaviour.js";
import { InputError } from "../core/errors.js";
import type { Cast, Game, Scenario } from "../core/game.js";
import { behavioursIn, compileBehaviour } from "../engine/behaviours/compile.js";
import { requirePlayer } from "../engine/failures.js";
import type { Recording } from "../engine/history/recording.js";
import type { OpenFile } from "../engine/host.js";
import { MAX_DEFAULT_ACTORS, type ThreadOptions } from "../engine/threads/worker-group.js";
import type { Speed, Status } from "./protocol.js";

/** Ticks a second: slow enough to read along, and slower still to type along. */
export const WATCHING_SPEED = 3;
export const PLAYING_SPEED = 0.5;

export interface SeatPlan {
  /** The creature that it steers. A spectator has none. */
  readonly creature?: number;
  /** Set if its reports are to say whose they are. */
  readonly name?: string;
  /** A program that has a seat beside others or before a spectator. Every tick waits for its move. */
  readonly isBot?: boolean;
  /** Set for any program: it forfeits the game when more commands than this are refused between two ticks. */
  readonly maxRefusals?: number;
  /** Its viewer comes and goes, and is absent at first. */
  readonly isRemote?: boolean;
  /** It is shown the whole world, and each report has the true `state`. */
  readonly reveal?: boolean;
  /** "prose" leaves out the picture, for a view that draws the scene. "none" leaves out all text and events. */
  readonly detail?: "all" | "prose" | "none";
  /** Its viewer keeps the reports as a story that can be scrubbed through, and stays when the game is over. */
  readonly keepsStory?: boolean;
  /** The creatures whose decisions go in the `trace` of its reports, while it may know them. */
  readonly traced?: readonly number[];
  /** A line may hold several commands. */
  readonly chains?: boolean;
  /** Set if it may `save` to a file: the user's own files, which the saved game will need again. */
  readonly savesWith?: readonly string[];
  /** Set if it may not cheat, ask for hints, go back or save: the reason that it is given. */
  readonly refusesHelp?: string;
  /** Its reports are only going to be printed as JSON, so they may be `PackedReport`s. */
  readonly packsReports?: boolean;
}

export interface MatchPlan {
  readonly seed: number;
  /** The seeds of further games can be worked out from this one, so no seat is ever told it. */
  readonly seedLeadsOn?: boolean;
  readonly seats: readonly SeatPlan[];
  /** The scenario before a seed made it its own, from which a new game is made. */
  readonly template?: Scenario;
  /** To go on from or, with `replays`, to replay. */
  readonly recording?: Recording;
  readonly replays?: boolean;
  /** A game that was given up stays so. Otherwise whoever quit and now resumes means to go on. */
  readonly keepsQuit?: boolean;
  /** The seeds whose worlds the viewers have seen revealed. To play one of them is to be assisted. */
  readonly seen?: readonly number[];
  readonly gamesBefore?: number;
  /** Otherwise only the final state is held against the invariants. */
  readonly checksEveryTick?: boolean;
  readonly recordTo?: OpenFile;
  /** The file of `--series`. */
  readonly seriesTo?: OpenFile;
  /** The file of `--agents`, and its `--every`. */
  readonly agentsTo?: OpenFile;
  readonly agentsEvery?: number;

  /** The clock ticks whether or not the players have a move. */
  readonly realtime?: boolean;
  /** Once no player is left in the game, the rest goes by the clock. Otherwise it is played out at once. */
  readonly watchesOn?: boolean;
  /** The default is one of the two speeds above. */
  readonly speed?: Speed;
  readonly startsPaused?: boolean;
  /** Only the start and the last step are reported. */
  readonly quiet?: boolean;
  /** Where a replay ends. */
  readonly stopTick?: number;
  /** Set when creatures' threads apply their own moves, so that timing decides the run. */
  readonly locking?: ThreadOptions["locking"];
}

/** All that a coordinator is told. The scenario is the seed's own, if it varies by seed. */
export interface RunPlan extends MatchPlan, Omit<ThreadOptions, "disturb"> {
  readonly scenario: Scenario;
}

/** How a further game of the same scenario is to start. */
export interface NewGame {
  readonly seed: number;
  readonly mode: "play" | "watch";
  readonly realtime?: boolean;
  /** Whom to play. The default is whoever was played last, or else the usual player. */
  readonly creature?: number;
}

/** Whether there is more than one seat, a spectator's included. A new game must then keep them all as they are. */
export function hasOtherSeats({ seats }: Pick<MatchPlan, "seats">): boolean {
  return seats.length > 1;
}

/** Whether several seats steer. Nobody then has help, or a say over what the others see. */
export function isShared({ seats }: Pick<MatchPlan, "seats">): boolean {
  return seats.filter(({ creature = NOBODY }) => creature !== NOBODY).length > 1;
}

/** The seat of a program. */
export function programSeat(creature: number, maxRefusals: number): SeatPlan {
  const refusesHelp = "A bot plays unassisted, so it may not cheat, ask for hints, go back or save.";
  return { creature, maxRefusals, refusesHelp };
}

/** The plan with the defaults that suit its size: a big world gets tables, and only its end is checked. */
export function withDefaults(game: Game, plan: Omit<RunPlan, "engine"> & Partial<Pick<RunPlan, "engine">>): RunPlan {
  const small = game.cast(plan.scenario.setup).size <= MAX_DEFAULT_ACTORS;
  return {
    ...plan,
    engine: plan.engine ?? (small ? "actors" : "tables"),
    checksEveryTick: plan.checksEveryTick ?? small,
  };
}

/** What must change in a plan whose world grows from a small one to a big one. */
export function afterGrowing(before: Cast, now: Cast): Partial<RunPlan> {
  const hasGrown = before.size <= MAX_DEFAULT_ACTORS && now.size > MAX_DEFAULT_ACTORS;
  return hasGrown ? { engine: "tables", checksEveryTick: false } : {};
}

export function usualSpeed(mode: Status["mode"], realtime: boolean | undefined): number {
  return mode === "play" && realtime ? PLAYING_SPEED : WATCHING_SPEED;
}

/** A replay needs no behaviours, but playing does. This refuses, and harms nothing, if one is not loaded. */
export function requireLive(
  game: Game,
  cast: Cast,
  { locking }: MatchPlan,
  { mode, creature }: Pick<NewGame, "mode" | "creature">,
): void {
  if (mode === "play" && creature === undefined) requirePlayer({ game, cast });
  if (mode === "play" && locking) throw new InputError("A run without the lock cannot be taken over.");
  for (const name of behavioursIn(cast)) compileBehaviour(game, name);
}
