import { ACTIVITY_WORDS, DRAWS, SQUARES, VISITS } from "../../core/activity.js";
import { NOBODY } from "../../core/behaviour.js";
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { creatureLabel, failureAt } from "../failures.js";
import { scenarioForSeed } from "../seeds.js";
import { sharedWords } from "../state/column-store.js";
import { watchForHang } from "./watchdog.js";

// A heartbeat is a few shared words in which a thread notes what it is doing, so that another can name a hang or a death.

/** The creature whose behaviour is running, or `NOBODY`, or `LOADING`. */
export const HEARTBEAT_CREATURE = 0;
export const HEARTBEAT_TICK = 1;
/** Counts up as a sign of life. It is 0 while the thread is starting. */
export const HEARTBEAT_PULSE = 2;
/** On a stress thread: the task in hand, or 0; and the run being played, counted from that task's first. */
export const HEARTBEAT_TICKET = 3;
export const HEARTBEAT_RUN = 4;
/** On a stress thread: its id. */
export const HEARTBEAT_THREAD = 5;
/** 1 while the thread may be loading modules. Node 20 can abort the process if a thread is ended then. */
export const HEARTBEAT_SETTING_UP = 6;
/** The supervisor sets it to 1 when it has no more use for a search. */
export const HEARTBEAT_CANCELLED = 7;
/** From here on are the words in which dice and grids count their use. */
export const HEARTBEAT_ACTIVITY = 8;
/** In `HEARTBEAT_CREATURE`: a user's file is being loaded. */
export const LOADING = -2;

export const DEFAULT_PATIENCE_MS = 5000;
/** Rules get this many times a behaviour's patience, since one call may build or check a whole huge world. */
const RULES_PATIENCE = 6;
/** Code that keeps using dice or a grid gets this many times its patience. An endless loop may use them too. */
const ACTIVE_PATIENCE = 10;
/** Work on a grid is progress, however slow, until one call has made this many visits for each square. */
const VISITS_PER_SQUARE = 64;
/** Starting a thread shows no progress, and takes long on a busy machine. */
const START_PATIENCE_MS = 120_000;
const PULSE_MS = 200;

/** The run that a thread is working on. */
export interface Job {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly seed: number;
}

export function newHeartbeat(): Int32Array {
  return sharedWords(HEARTBEAT_ACTIVITY + ACTIVITY_WORDS).fill(NOBODY, HEARTBEAT_CREATURE, HEARTBEAT_CREATURE + 1);
}

/** For a thread that waits on others: it is alive for as long as its event loop turns. */
export function keepPulsing(heartbeat: Int32Array): ReturnType<typeof setInterval> {
  heartbeat[HEARTBEAT_PULSE]++;
  return setInterval(() => heartbeat[HEARTBEAT_CREATURE] === LOADING || heartbeat[HEARTBEAT_PULSE]++, PULSE_MS);
}

/** Calls `onHang` when a heartbeat has shown no progress for too long. Returns the function that stops watching. */
export function watchHeartbeat(
  find: () => Int32Array | undefined,
  patienceMs: number,
  onHang: (cause: string) => void,
): () => void {
  const limitMs = (): number => {
    const heartbeat = find();
    if (heartbeat?.[HEARTBEAT_CREATURE] !== NOBODY) return patienceMs;
    return heartbeat[HEARTBEAT_PULSE] === 0 ? START_PATIENCE_MS : RULES_PATIENCE * patienceMs;
  };
  const hung = (cause: string): void => {
    stop();
    onHang(cause);
  };
  const progress = progressMeter();
  const activity = (heartbeat: Int32Array): string =>
    `${placeIn(heartbeat)} ${heartbeat[HEARTBEAT_ACTIVITY + DRAWS]} ${heartbeat[HEARTBEAT_ACTIVITY + VISITS]}`;
  const reading = (read: (heartbeat: Int32Array) => string) => (): string | undefined => {
    const heartbeat = find();
    return heartbeat && read(heartbeat);
  };
  const watches = [
    watchForHang(reading(activity), limitMs, (ms) => hung(`it gave no answer for ${ms / 1000} s.`)),
    watchForHang(
      reading(progress),
      () => ACTIVE_PATIENCE * limitMs(),
      (ms) => hung(`it worked for ${ms / 1000} s and gave no answer. If it is only slow, raise --patience.`),
    ),
  ];
  const stop = (): void => {
    for (const stopWatch of watches) stopWatch();
  };
  return stop;
}

/** It changes whenever the thread gets from one call of a behaviour or a rule to another. */
function placeIn(heartbeat: Int32Array): string {
  return heartbeat.subarray(0, HEARTBEAT_THREAD).join();
}

/** Reads a heartbeat's place, and the visits made there up to their limit. No endless loop can keep that changing. */
function progressMeter(): (heartbeat: Int32Array) => string {
  let place = "";
  let visits = 0;
  let lastCount = 0;
  return (heartbeat) => {
    const count = heartbeat[HEARTBEAT_ACTIVITY + VISITS];
    const before = place;
    place = placeIn(heartbeat);
    visits = place === before ? visits + ((count - lastCount) >>> 0) : 0;
    lastCount = count;
    return `${place} ${Math.min(visits, VISITS_PER_SQUARE * heartbeat[HEARTBEAT_ACTIVITY + SQUARES])}`;
  };
}

/** Names the creature, the tick and the seed at which a heartbeat stopped. `what` is what the culprit did: "hung". */
export function blame(heartbeat: Int32Array, { game, scenario, seed }: Job, what: string, cause: string): Error {
  const creature = heartbeat[HEARTBEAT_CREATURE];
  if (creature === LOADING) return new InputError(`Your own code ${what} while a worker thread loaded it: ${cause}`);
  const culprit =
    creature === NOBODY
      ? `A rule or invariant of ${game.name}`
      : creatureLabel(game.cast(scenarioForSeed(game, scenario, seed).setup), creature);
  return failureAt(`${culprit} ${what}`, heartbeat[HEARTBEAT_TICK], seed, cause);
}
