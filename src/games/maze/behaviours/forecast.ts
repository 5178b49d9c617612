import { DIARY_TICKS, type Diary, GUARDED, STALE, TIME_SHIFT } from "../rules/diary.js";

/** How many ticks ahead a forecast goes. */
export const HORIZON = 24;
const MAX_PERIOD = 60;
/** By period: how likely a guard's round is to take that long. A period of 1 is a guard that stands. */
const PRIOR = Float64Array.from({ length: MAX_PERIOD + 1 }, (_, period) => 0.4 / (period + 6));
/** Before anything is heard, a room is taken to be guarded this share of the time, with the weight of so many ticks. */
const [USUAL_SHARE, USUAL_TICKS] = [0.1, 4];
/** What is left of a guess after a silence that contradicts it: one from before a lock was turned, or since. */
const [AFTER_STALE_SILENCE, AFTER_SILENCE] = [0.1, 0.0005];
/** Footsteps that fit a discarded guess bring it back to this, since a guard's first round may differ from the rest. */
const REVIVED = 0.005;
/** The weight of "it came just that once" beside the guesses that would explain some footsteps. */
const ONCE = 0.003;

/** By period and point in it: how well each guess fits what was heard, and how much of that it explains. */
const fit = new Float64Array((MAX_PERIOD + 1) * MAX_PERIOD);
const explains = new Float64Array(fit.length);

/**
 * When a room is likely to hold a guard. Each guess is "a guard comes every `period` ticks, at this point of the
 * period". Silence at such a time all but rules it out. Footsteps are shared out among the guesses that foretell them,
 * by how well each fits. The guesses add up, so several guards may share a room.
 */
export class Forecast {
  private readonly page = new Int32Array(DIARY_TICKS).fill(-1);
  /** The chances from the time `start` on, which stand for as long as the page does. */
  private readonly known = new Float64Array(2 * HORIZON + 1);
  private start = 0;

  /** By ticks from now: the chance of a guard then. */
  chances(diary: Diary, room: number): Float64Array {
    const { time } = diary;
    if (diary.copyPage(room, this.page) || time < this.start || time > this.start + HORIZON) {
      this.weighGuesses();
      this.start = time;
      this.known.fill(0);
      for (let period = 1; period <= MAX_PERIOD; period++) this.addGuesses(period);
    }
    return this.known.slice(time - this.start, time - this.start + HORIZON + 1);
  }

  private addGuesses(period: number): void {
    const { known } = this;
    for (let ahead = 0, point = this.start % period; ahead < known.length; ahead++) {
      known[ahead] += explains[period * MAX_PERIOD + point];
      if (++point === period) point = 0;
    }
  }

  private weighGuesses(): void {
    const written = this.page.filter((entry) => entry !== 0).sort();
    const heard = written.filter((entry) => (entry & GUARDED) !== 0);
    const share = (heard.length + USUAL_SHARE * USUAL_TICKS) / (written.length + USUAL_TICKS);
    fit.fill(1);
    // The doubtful entries go first, and each kind in order of time.
    for (const doubt of [STALE, 0]) {
      const left = doubt ? AFTER_STALE_SILENCE : AFTER_SILENCE;
      for (const entry of written) {
        if ((entry & STALE) !== doubt) continue;
        for (let period = 1; period <= MAX_PERIOD; period++) {
          const at = guessOf(entry, period);
          fit[at] = entry & GUARDED ? Math.max(fit[at], REVIVED) / share : Math.min(fit[at], left);
        }
      }
    }
    // A guess that explains nothing may still be of a guard that has not been heard yet.
    const unheard = (USUAL_SHARE * USUAL_TICKS) / (written.length + USUAL_TICKS);
    for (let period = 1; period <= MAX_PERIOD; period++) {
      for (let at = period * MAX_PERIOD, end = at + period; at < end; at++) {
        explains[at] = unheard * PRIOR[period] * Math.min(1, fit[at]);
      }
    }
    for (const entry of heard) {
      let total = ONCE;
      for (let period = 1; period <= MAX_PERIOD; period++) total += PRIOR[period] * fit[guessOf(entry, period)];
      for (let period = 1; period <= MAX_PERIOD; period++) {
        const at = guessOf(entry, period);
        explains[at] = Math.max(explains[at], (PRIOR[period] * fit[at]) / total);
      }
    }
  }
}

function guessOf(entry: number, period: number): number {
  return period * MAX_PERIOD + (((entry >> TIME_SHIFT) - 1) % period);
}
