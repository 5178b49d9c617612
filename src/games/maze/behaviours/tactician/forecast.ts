import { type Diary, LINES } from "../../rules/diary.js";
import type { Notebook } from "../notebook.js";
import { firstOf, gaitAmong, neighbours, PLACES, placesIn } from "./gait.js";
import { MAX_PERIOD, Rhythm } from "./rhythm.js";
import { Walks } from "./walks.js";

/** How many ticks ahead a forecast goes. */
export const HORIZON = 14;
/** It follows this many guards, and tries this many periods for each. */
const [MOST_GUARDS, MOST_PERIODS] = [4, 4];
/** Where no period is known, it follows a guard for so many ticks from its footsteps, and traces it so many back. */
const [FOLLOWING_TICKS, TRACING_TICKS] = [20, 8];
/** A walk is this many times likelier for each footstep that it explains, and that no other guard does. */
const EXPLAINING = 3.5;
/** A footstep is taken for a further guard's if this much of it is unexplained. */
const MYSTERIOUS = 0.6;
/** The weights of a guard that stands, and of one that keeps no period. See also `roundWeight`. */
const [STANDING, APERIODIC] = [1, 0.08];
/** A period that is not tried leaves this share of its weight to the walks that keep none. */
const UNTRIED = 0.4;
/** The chance of a guard that has not been heard, in a room, and in each state off the map as a share of that. */
const [UNHEARD, UNHEARD_BEYOND] = [0.09, 0.6];
/** Those are followed from so many ticks ago, and so many silences in a room halve their chance there. */
const [UNHEARD_TICKS, HALVING_SILENCES] = [12, 6];

/** The weight of a guard whose round takes so many ticks. */
function roundWeight(period: number): number {
  return period === 1 ? STANDING : 6 / (period + 6);
}

/** By ticks from now and place: the chance that one guard is there then. */
export type Track = Float64Array;

interface Footstep {
  readonly place: number;
  readonly time: number;
  /** The chance that none of the guards who have been followed so far made it. */
  unexplained: number;
  /** The weight of the walks through it, of the guard who is being followed. */
  weight: number;
}

/** Some walks, from the time `first`. If they are `closed` they repeat, with a period of `ticks`. */
interface Span {
  readonly first: number;
  readonly ticks: number;
  readonly closed: boolean;
}

/** The tick of a span that stands for a time. An open span may not reach it. */
function tickOf(time: number, { first, ticks, closed }: Span): number {
  return closed ? (time + ticks - (first % ticks)) % ticks : time - first;
}

/**
 * Where guards will be. It takes the latest footsteps that are not yet explained, and weighs every walk that a guard
 * could have made through them without being heard in a silent room. It keeps nothing that the diary does not imply,
 * so a run that is restored decides as it did.
 */
export class Forecast {
  private readonly rhythm = new Rhythm();
  private readonly tracks = Array.from({ length: MOST_GUARDS + 1 }, () => new Float64Array((HORIZON + 1) * PLACES));
  private beside: number[] = [];
  private walks = new Walks(gaitAmong([]), 0);
  /** Nearest in time first. A life before this one may have left some that are still to come. */
  private footsteps: Footstep[] = [];
  /** By place: what long silence has left of the chance of a guard. `liking` is the same, but 1 where one was heard. */
  private readonly quiet = new Float64Array(PLACES);
  private readonly liking = new Float64Array(PLACES);

  constructor(
    private readonly view: Notebook,
    private readonly diary: Diary,
  ) {}

  /** A track for each guard that it follows, and one for all the rest. The next call overwrites them. */
  guards(): Track[] {
    this.read();
    let count = 0;
    for (const footstep of this.footsteps) {
      if (count < MOST_GUARDS && footstep.unexplained >= MYSTERIOUS && this.follow(footstep, this.tracks[count]))
        count++;
    }
    const rest = this.tracks[count];
    this.followUnheard(rest);
    // Guards in earshot who are too many to follow are taken to stand where they are.
    for (const { time, place, unexplained } of this.footsteps) {
      if (time !== this.diary.time || unexplained < MYSTERIOUS) continue;
      for (let ahead = 0; ahead <= HORIZON; ahead++) rest[ahead * PLACES + place] += unexplained;
    }
    return this.tracks.slice(0, count + 1);
  }

  private read(): void {
    const { diary, quiet, liking } = this;
    const beside = neighbours(this.view, diary);
    if (beside.length !== this.beside.length || beside.some((set, page) => set !== this.beside[page])) {
      this.beside = beside;
      this.walks = new Walks(gaitAmong(beside), Math.max(MAX_PERIOD, TRACING_TICKS + FOLLOWING_TICKS + HORIZON));
    }
    this.rhythm.fold(diary);
    const footsteps: Footstep[] = [];
    const silences = new Int32Array(PLACES);
    for (let line = 0; line < LINES; line++) {
      const time = diary.times[line];
      if (diary.heard[line] !== 0)
        for (const place of placesIn(diary.heard[line])) footsteps.push({ place, time, unexplained: 1, weight: 0 });
      for (let rest = time < diary.since ? 0 : diary.silent[line]; rest !== 0; rest &= rest - 1)
        silences[firstOf(rest)]++;
    }
    for (let place = 0; place < PLACES; place++) quiet[place] = HALVING_SILENCES / (HALVING_SILENCES + silences[place]);
    liking.set(quiet);
    for (const { place } of footsteps) liking[place] = 1;
    const now = diary.time;
    this.footsteps = footsteps.sort((a, b) => Math.abs(a.time - now) - Math.abs(b.time - now) || b.time - a.time);
  }

  /** Sets the track of the guard who made a footstep. False if that tells nothing of what is to come. */
  private follow(anchor: Footstep, track: Track): boolean {
    const now = this.diary.time;
    const isRecent = anchor.time >= now - FOLLOWING_TICKS && anchor.time <= now + HORIZON;
    const periods = this.periodsToTry(anchor, isRecent);
    if (!isRecent && periods.length === 0) return false;
    track.fill(0);
    for (const footstep of this.footsteps) footstep.weight = 0;
    let total = 0;
    let aperiodic = APERIODIC;
    for (let ticks = 1; ticks <= MAX_PERIOD; ticks++) {
      if (periods.includes(ticks))
        total += this.addWalks(anchor, { first: anchor.time, ticks, closed: true }, roundWeight(ticks), track);
      else if (this.mayRepeat(anchor, ticks)) aperiodic += UNTRIED * roundWeight(ticks);
    }
    const span = this.spanFrom(Math.min(now, anchor.time) - TRACING_TICKS);
    total += isRecent ? this.addWalks(anchor, span, aperiodic, track) : aperiodic * EXPLAINING;
    if (total === 0) return false;
    const scale = anchor.unexplained / total;
    for (let i = 0; i < track.length; i++) track[i] *= scale;
    for (const footstep of this.footsteps) footstep.unexplained *= 1 - Math.min(1, scale * footstep.weight);
    return true;
  }

  private mayRepeat({ time, place }: Footstep, period: number): boolean {
    return (this.rhythm.silentAt(time, period) & (1 << place)) === 0;
  }

  /** Those at which the most footsteps repeat. Standing still is a period of 1. */
  private periodsToTry(anchor: Footstep, isRecent: boolean): number[] {
    const repeats = ({ time, place }: Footstep, period: number): number =>
      (this.rhythm.repeatedAt(time, period) >> place) & 1;
    const merit = (period: number): number =>
      this.footsteps.reduce((sum, other) => sum + other.unexplained * repeats(other, period), 0);
    const best = this.rhythm.periods
      .filter((period) => (isRecent ? this.mayRepeat(anchor, period) : repeats(anchor, period)))
      .map((period) => ({ period, merit: merit(period) }))
      .sort((a, b) => b.merit - a.merit)
      .slice(0, MOST_PERIODS)
      .map(({ period }) => period);
    return this.mayRepeat(anchor, 1) ? [1, ...best] : best;
  }

  private spanFrom(time: number): Span {
    const first = Math.max(0, time);
    return { first, ticks: this.diary.time + HORIZON - first, closed: false };
  }

  /** Adds the walks through a footstep to a track and to each footstep's weight, and returns how much they weigh. */
  private addWalks(anchor: Footstep, span: Span, prior: number, track: Track): number {
    const { walks, footsteps } = this;
    walks.begin(span.ticks, span.closed ? undefined : this.liking);
    this.ruleOutSilences(span);
    for (const { time, place, unexplained } of footsteps) {
      const tick = tickOf(time, span);
      if (tick >= 0 && tick <= span.ticks) walks.favour(tick, place, 1 + unexplained * (EXPLAINING - 1));
    }
    walks.ruleOut(tickOf(anchor.time, span), ~(1 << anchor.place));
    if (span.closed) walks.ruleOut(span.ticks, ~(1 << anchor.place));
    const total = prior * walks.weigh();
    if (total === 0) return 0;
    walks.locate(true, this.firstWanted(span));
    const { through } = walks;
    for (let ahead = 0; ahead <= HORIZON; ahead++) {
      const row = tickOf(this.diary.time + ahead, span) * PLACES;
      for (let page = 0; page < this.beside.length; page++) track[ahead * PLACES + page] += prior * through[row + page];
    }
    for (const footstep of footsteps) {
      const tick = tickOf(footstep.time, span);
      if (tick >= 0 && tick <= span.ticks) footstep.weight += prior * through[tick * PLACES + footstep.place];
    }
    return total;
  }

  /** The first tick of a span for which the forecast, or a footstep, asks where the guard is. */
  private firstWanted(span: Span): number {
    if (span.closed) return 0;
    let first = this.diary.time;
    for (const { time } of this.footsteps) if (time >= span.first && time < first) first = time;
    return tickOf(first, span);
  }

  private ruleOutSilences({ first, ticks, closed }: Span): void {
    const { times, silent } = this.diary;
    for (let tick = 0; tick <= ticks; tick++) {
      const time = first + tick;
      if (closed) this.walks.ruleOut(tick, this.rhythm.silentAt(time, ticks));
      else if (times[time % LINES] === time) this.walks.ruleOut(tick, silent[time % LINES]);
    }
  }

  /** Such guards may come from off the map at any time, but cannot have passed the player. */
  private followUnheard(track: Track): void {
    const { walks, quiet } = this;
    const span = this.spanFrom(this.diary.time - UNHEARD_TICKS);
    walks.begin(span.ticks);
    this.ruleOutSilences(span);
    walks.weigh(UNHEARD_BEYOND);
    const now = tickOf(this.diary.time, span);
    walks.locate(false, now);
    const { through } = walks;
    for (let ahead = 0; ahead <= HORIZON; ahead++) {
      for (let page = 0; page < this.beside.length; page++)
        track[ahead * PLACES + page] = UNHEARD * quiet[page] * through[(now + ahead) * PLACES + page];
    }
  }
}
