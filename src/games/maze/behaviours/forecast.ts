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
const entries = new Int32Array(DIARY_TICKS);
/** A row holds an entry's time and then, by period, the guess that foretells it. Keeping rows saves many divisions. */
const ROWS = 4 * DIARY_TICKS;
const guesses = new Int32Array(ROWS * (MAX_PERIOD + 1));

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
  private readonly coming = new Float64Array(HORIZON + 1);

  /** By ticks from now: the chance of a guard then. The caller may change these, and the next call overwrites them. */
  chances(diary: Diary, room: number): Float64Array {
    const { time } = diary;
    if (diary.copyPage(room, this.page) || time < this.start || time > this.start + HORIZON) {
      this.weighGuesses();
      this.start = time;
      this.known.fill(0);
      for (let period = 1; period <= MAX_PERIOD; period++) this.addGuesses(period);
    }
    for (let ahead = 0; ahead <= HORIZON; ahead++) this.coming[ahead] = this.known[time - this.start + ahead];
    return this.coming;
  }

  private addGuesses(period: number): void {
    const { known } = this;
    for (let ahead = 0, point = this.start % period; ahead < known.length; ahead++) {
      known[ahead] += explains[period * MAX_PERIOD + point];
      if (++point === period) point = 0;
    }
  }

  private weighGuesses(): void {
    let count = 0;
    let heard = 0;
    for (let slot = 0; slot < DIARY_TICKS; slot++) {
      const entry = this.page[slot];
      if (entry !== 0) entries[count++] = entry;
      heard += entry & GUARDED;
    }
    const written = entries.subarray(0, count).sort();
    const share = (heard + USUAL_SHARE * USUAL_TICKS) / (count + USUAL_TICKS);
    fit.fill(1);
    // The doubtful entries go first, and each kind in order of time.
    for (let i = 0; i < count; i++) if (written[i] & STALE) fitGuesses(written[i], share, AFTER_STALE_SILENCE);
    for (let i = 0; i < count; i++) if (!(written[i] & STALE)) fitGuesses(written[i], share, AFTER_SILENCE);
    // A guess that explains nothing may still be of a guard that has not been heard yet.
    const unheard = (USUAL_SHARE * USUAL_TICKS) / (count + USUAL_TICKS);
    for (let period = 1; period <= MAX_PERIOD; period++) {
      const weight = unheard * PRIOR[period];
      for (let at = period * MAX_PERIOD, end = at + period; at < end; at++) {
        explains[at] = fit[at] < 1 ? weight * fit[at] : weight;
      }
    }
    for (let i = 0; i < count; i++) if (written[i] & GUARDED) shareOut(written[i]);
  }
}

function fitGuesses(entry: number, share: number, afterSilence: number): void {
  const row = rowFor(entry);
  for (let i = row + 1; i <= row + MAX_PERIOD; i++) {
    const at = guesses[i];
    if (entry & GUARDED) fit[at] = Math.max(fit[at], REVIVED) / share;
    else if (fit[at] > afterSilence) fit[at] = afterSilence;
  }
}

function shareOut(footsteps: number): void {
  const row = rowFor(footsteps);
  let total = ONCE;
  for (let period = 1; period <= MAX_PERIOD; period++) total += PRIOR[period] * fit[guesses[row + period]];
  for (let period = 1; period <= MAX_PERIOD; period++) {
    const at = guesses[row + period];
    const part = (PRIOR[period] * fit[at]) / total;
    if (part > explains[at]) explains[at] = part;
  }
}

/** Where the row of `guesses` for an entry's time begins. */
function rowFor(entry: number): number {
  const stamp = entry >> TIME_SHIFT;
  const row = (stamp % ROWS) * (MAX_PERIOD + 1);
  if (guesses[row] !== stamp) {
    guesses[row] = stamp;
    for (let period = 1; period <= MAX_PERIOD; period++)
      guesses[row + period] = period * MAX_PERIOD + ((stamp - 1) % period);
  }
  return row;
}
