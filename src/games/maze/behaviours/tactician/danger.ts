import type { Diary } from "../../rules/diary.js";
import { NONE } from "../../setup.js";
import type { Notebook } from "../notebook.js";
import { HORIZON, type Track } from "./forecast.js";
import { PLACES } from "./gait.js";

/** The cost of what it never does. */
export const FORBIDDEN = 1e9;
/** The chance of a guard in a room that is not in the diary: if there was none at the last news of it, and if there was. */
const [FORGOTTEN, REPORTED] = [0.03, 0.9];
/** What seems one guard may be several, and each one more is this likely. */
const ONE_MORE = 0.02;
/** An outnumbered guard may shadow the party from then on. By catches so far: the cost of meeting one, where a catch is 1. */
const SHADOWING = [0, 0.3, 1];
/** No forecast is taken for more certain than this. */
const MOST_SURE = 0.95;

/** Sets `odds`, by ticks from now, to the odds of being caught in a room. */
export function weighDanger(
  view: Notebook,
  diary: Diary,
  tracks: readonly Track[],
  room: number,
  odds: Float64Array,
): void {
  const { seen, strength, guardsReported } = view.told;
  const page = diary.pageOf(room);
  const hearsay = guardsReported[room] > 0 ? REPORTED : FORGOTTEN;
  const wasCaught = diary.wasCaught(room, strength);
  const enough = strength + seen.escapeesIn[room] - (room === view.here ? 1 + seen.led : 0);
  // There is no avoiding a guard who never moves.
  const mayAvoid = enough > 1 && !diary.isAlwaysGuarded(room);
  const shadowing = mayAvoid ? SHADOWING[Math.min(seen.caught, SHADOWING.length - 1)] : 0;
  /** By number: the cost of meeting so many guards, and the chance that just so many are there. */
  const harm = new Float64Array(tracks.length + 1).fill(1, 1);
  const exactly = new Float64Array(harm.length);
  for (let guards = enough - 1, chance = ONE_MORE; guards > 0; guards--, chance *= ONE_MORE) {
    if (guards < harm.length) harm[guards] = Math.min(1, shadowing + chance);
  }
  for (let ahead = 0; ahead <= HORIZON; ahead++) {
    exactly[0] = 1;
    for (let nth = 0; nth < tracks.length; nth++) {
      const chance = page === NONE ? (nth === 0 ? hearsay : 0) : Math.min(1, tracks[nth][ahead * PLACES + page]);
      exactly[nth + 1] = 0;
      for (let guards = nth; guards >= 0; guards--) {
        exactly[guards + 1] += exactly[guards] * chance;
        exactly[guards] *= 1 - chance;
      }
    }
    let caught = 0;
    for (let guards = 1; guards <= tracks.length; guards++) caught += exactly[guards] * harm[guards];
    caught = Math.min(MOST_SURE, caught);
    const isRepeat = ahead > 0 && wasCaught && diary.wasCaught(room, strength, diary.time + ahead);
    odds[ahead] = isRepeat ? FORBIDDEN : caught / (1 - caught);
  }
}
