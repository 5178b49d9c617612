import { type Diary, LINES } from "../../rules/diary.js";

/** The longest round of a guard that it can learn, in ticks. */
export const MAX_PERIOD = 48;
/** A guard's first ticks from home may be no part of its round. */
const SETTLING_TICKS = 8;

/** The diary folded over on itself at each period. Each answer is a set of pages. */
export class Rhythm {
  /** The periods of 2 or more at which some footsteps have come again. */
  periods: number[] = [];
  /** By period and point in it. */
  private readonly silent = new Int32Array((MAX_PERIOD + 1) * MAX_PERIOD);
  private readonly once = new Int32Array(this.silent.length);
  private readonly twice = new Int32Array(this.silent.length);

  /** Where there was silence at some time that is a whole number of periods from this one. */
  silentAt(time: number, period: number): number {
    return this.silent[cellOf(time, period)];
  }

  /** Where there were footsteps at two such times or more, and silence at none. */
  repeatedAt(time: number, period: number): number {
    const cell = cellOf(time, period);
    return this.twice[cell] & ~this.silent[cell];
  }

  fold(diary: Diary): void {
    const { silent, once, twice } = this;
    for (const sets of [silent, once, twice]) sets.fill(0);
    const settled = diary.since || SETTLING_TICKS;
    for (let line = 0; line < LINES; line++) {
      const time = diary.times[line];
      const heard = diary.heard[line];
      const quiet = time < settled ? 0 : diary.silent[line];
      for (let period = 1; period <= MAX_PERIOD && (heard | quiet) !== 0; period++) {
        const cell = cellOf(time, period);
        silent[cell] |= quiet;
        twice[cell] |= once[cell] & heard;
        once[cell] |= heard;
      }
    }
    this.periods = [];
    for (let period = 2; period <= MAX_PERIOD; period++) {
      let repeated = 0;
      for (let point = 0; point < period; point++) repeated |= this.repeatedAt(point, period);
      if (repeated !== 0) this.periods.push(period);
    }
  }
}

function cellOf(time: number, period: number): number {
  return period * MAX_PERIOD + (time % period);
}
