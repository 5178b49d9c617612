import { NOBODY } from "../../core/behaviour.js";
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { creatureLabel, failureAt } from "../failures.js";
import { scenarioForSeed } from "../seeds.js";
import { sharedWords } from "../state/column-store.js";
import { watchForHang } from "./watchdog.js";

// A beacon is a few shared words in which a thread notes what it is doing, so that another can name a hang or a death.

/** The creature whose behaviour is running, or `NOBODY`, or `LOADING`. */
export const BEACON_CREATURE = 0;
export const BEACON_TICK = 1;
/** Counts up as a sign of life. It is 0 while the thread is starting. */
export const BEACON_PULSE = 2;
/** On a stress thread: the task in hand, or 0; and the run being played, counted from that task's first. */
export const BEACON_TICKET = 3;
export const BEACON_RUN = 4;
/** In `BEACON_CREATURE`: a user's file is being loaded. */
export const LOADING = -2;

export const DEFAULT_PATIENCE_MS = 5000;
/** Rules get this many times a behaviour's patience, since one call may build or check a whole huge world. */
const RULES_PATIENCE = 6;
/** Starting a thread shows no progress, and takes long on a busy machine. */
const START_PATIENCE_MS = 120_000;
const PULSE_MS = 200;

/** The run that a thread is working on. */
export interface Job {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly seed: number;
}

export function newBeacon(): Int32Array {
  return sharedWords(BEACON_RUN + 1).fill(NOBODY, BEACON_CREATURE, BEACON_CREATURE + 1);
}

/** For a thread that waits on others: it is alive for as long as its event loop turns. */
export function keepPulsing(beacon: Int32Array): ReturnType<typeof setInterval> {
  beacon[BEACON_PULSE]++;
  return setInterval(() => beacon[BEACON_CREATURE] === LOADING || beacon[BEACON_PULSE]++, PULSE_MS);
}

/** Calls `onHang` when a beacon has stood still for too long. Returns the function that stops watching. */
export function watchBeacon(
  find: () => Int32Array | undefined,
  patienceMs: number,
  onHang: (cause: string) => void,
): () => void {
  const limitMs = (): number => {
    const beacon = find();
    if (beacon?.[BEACON_CREATURE] !== NOBODY) return patienceMs;
    return beacon[BEACON_PULSE] === 0 ? START_PATIENCE_MS : RULES_PATIENCE * patienceMs;
  };
  return watchForHang(
    () => find()?.join(),
    limitMs,
    (ms) => onHang(`it gave no answer for ${ms / 1000} s.`),
  );
}

/** Names the creature, the tick and the seed at which a beacon stopped. `what` is what the culprit did: "hung". */
export function blame(beacon: Int32Array, { game, scenario, seed }: Job, what: string, cause: string): Error {
  const creature = beacon[BEACON_CREATURE];
  if (creature === LOADING) return new InputError(`Your own code ${what} while a worker thread loaded it: ${cause}`);
  const culprit =
    creature === NOBODY
      ? `A rule or invariant of ${game.name}`
      : creatureLabel(game.cast(scenarioForSeed(game, scenario, seed).setup), creature);
  return failureAt(`${culprit} ${what}`, beacon[BEACON_TICK], seed, cause);
}
