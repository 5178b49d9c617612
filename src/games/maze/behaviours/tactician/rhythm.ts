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
  /** By period: at how many of its points footsteps have come again. */
  private readonly repeatingPoints = new Int32Array(MAX_PERIOD + 1);
  /** By line of the diary: what has been folded in. */
  private readonly folded = {
    times: new Int32Array(LINES),
    heard: new Int32Array(LINES),
    quiet: new Int32Array(LINES),
  };

  /** Where there was silence at some time that is a whole number of periods from this one. */
  silentAt(time: number, period: number): number {
    return this.silent[cellOf(time, period)];
  }

  /** Where there were footsteps at two such times or more, and silence at none. */
  repeatedAt(time: number, period: number): number {
    const cell = cellOf(time, period);
    return this.twice[cell] & ~this.silent[cell];
  }

  /** A tick usually only adds to the diary, and then only what is new is folded in. */
  fold(diary: Diary): void {
    const { times, heard, quiet } = this.folded;
    const settled = diary.since || SETTLING_TICKS;
    const quietIn = (line: number): number => (diary.times[line] < settled ? 0 : diary.silent[line]);
    for (let line = 0; line < LINES; line++) {
      const lost = (heard[line] & ~diary.heard[line]) | (quiet[line] & ~quietIn(line));
      if (lost !== 0 || (times[line] !== diary.times[line] && (heard[line] | quiet[line]) !== 0)) this.forget();
    }
    for (let line = 0; line < LINES; line++) {
      const newlyHeard = diary.heard[line] & ~heard[line];
      const newlyQuiet = quietIn(line) & ~quiet[line];
      if ((newlyHeard | newlyQuiet) === 0) continue;
      times[line] = diary.times[line];
      heard[line] |= newlyHeard;
      quiet[line] |= newlyQuiet;
      this.add(times[line], newlyHeard, newlyQuiet);
    }
    this.periods = [];
    for (let period = 2; period <= MAX_PERIOD; period++)
      if (this.repeatingPoints[period] > 0) this.periods.push(period);
  }

  private add(time: number, heard: number, quiet: number): void {
    const { silent, once, twice, repeatingPoints } = this;
    for (let period = 1; period <= MAX_PERIOD; period++) {
      const cell = cellOf(time, period);
      repeatingPoints[period] -= Number((twice[cell] & ~silent[cell]) !== 0);
      silent[cell] |= quiet;
      twice[cell] |= once[cell] & heard;
      once[cell] |= heard;
      repeatingPoints[period] += Number((twice[cell] & ~silent[cell]) !== 0);
    }
  }

  private forget(): void {
    const { silent, once, twice, repeatingPoints, folded } = this;
    for (const sets of [silent, once, twice, repeatingPoints, folded.heard, folded.quiet]) sets.fill(0);
  }
}

function cellOf(time: number, period: number): number {
  return period * MAX_PERIOD + (time % period);
}
