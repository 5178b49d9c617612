import { NONE } from "../setup.js";

/** The diary has a page for each of so many rooms, so that a set of them is the bits of a word. */
export const PAGES = 31;
/** More than this would push out pages that are still in use. */
export const MOST_NOTES_A_TICK = 15;
/** How many ticks and catches it keeps. The oldest make way. */
export const LINES = 256;
const MOST_CATCHES = 16;
const EVERY_PAGE = -1;
/** A guard that is heard this often, with never a silence, is taken to stand still. */
const STANDING_TICKS = 12;
/** When guards may have changed their ways, the notes of so many ticks before still tell where they are. */
const STILL_TELLING = 10;
/** The footsteps of so many ticks after the last turn of a lock are expected again at the start of the next life. */
const REPLAYED_TICKS = 40;
/** The words of `counts`. */
const [TIME, SINCE, SHADOWED_SINCE, SHADOWED_IN, NOTES, CATCHES] = [0, 1, 2, 3, 4, 5];
/** The words of a catch. */
const [ROOM, WHEN, STRENGTH, CATCH_WORDS] = [0, 1, 2, 3];

/**
 * When the player saw or heard guards in each room, and when it did not. Time counts from when the player last
 * started from home, so that one life's timings hold in the next.
 */
export class Diary {
  /** There is a line for each time modulo `LINES`. By line: that time, and two sets of pages. */
  readonly times: Int32Array;
  readonly heard: Int32Array;
  readonly silent: Int32Array;
  /** By page: one more than its room, and the number of its latest note. */
  private readonly rooms: Int32Array;
  private readonly lastNotes: Int32Array;
  private readonly counts: Int32Array;
  private readonly catches: Int32Array;

  constructor(column: (name: string, length: number) => Int32Array) {
    this.times = column("diary.times", LINES);
    this.heard = column("diary.heard", LINES);
    this.silent = column("diary.silent", LINES);
    this.rooms = column("diary.rooms", PAGES);
    this.lastNotes = column("diary.lastNotes", PAGES);
    this.counts = column("diary.counts", 6);
    this.catches = column("diary.catches", MOST_CATCHES * CATCH_WORDS);
  }

  get time(): number {
    return this.counts[TIME];
  }

  /** From when the guards have kept their present ways. */
  get since(): number {
    return this.counts[SINCE];
  }

  /** `NONE` for a room that has no page. */
  pageOf(room: number): number {
    return this.rooms.indexOf(room + 1);
  }

  /** `NONE` for a blank page. Pages are used in order. */
  roomOf(page: number): number {
    return this.rooms[page] - 1;
  }

  /** Whether a room has been listened to for a while since the guards' ways changed, and has never been silent. */
  isAlwaysGuarded(room: number): boolean {
    const page = this.pageOf(room);
    let heard = 0;
    for (let line = 0; line < LINES && page !== NONE; line++) {
      if (this.times[line] < this.since) continue;
      if (this.silent[line] & (1 << page)) return false;
      if (this.heard[line] & (1 << page)) heard++;
    }
    return heard >= STANDING_TICKS;
  }

  /** Whether a party at least this strong has been caught in a room: at this time, if one is given. */
  wasCaught(room: number, strength: number, time?: number): boolean {
    const { catches } = this;
    for (let at = 0; at < Math.min(this.counts[CATCHES], MOST_CATCHES) * CATCH_WORDS; at += CATCH_WORDS) {
      const isThen = time === undefined || catches[at + WHEN] === time;
      if (catches[at + ROOM] === room && catches[at + STRENGTH] >= strength && isThen) return true;
    }
    return false;
  }

  nextTick(): void {
    this.counts[TIME] = (this.time + 1) % (1 << 28);
  }

  note(room: number, guarded: boolean, time: number = this.time): void {
    const { heard, silent } = this;
    const page = this.turnTo(room);
    const line = time % LINES;
    this.erase(line, this.times[line] === time ? 1 << page : EVERY_PAGE);
    this.times[line] = time;
    (guarded ? heard : silent)[line] |= 1 << page;
  }

  noteCatch(room: number, strength: number): void {
    this.catches.set([room, this.time, strength], (this.counts[CATCHES]++ % MOST_CATCHES) * CATCH_WORDS);
    this.note(room, true);
  }

  /** A guard is trailing the party, and so is missing from its route. */
  noteShadow(room: number): void {
    if (this.counts[SHADOWED_SINCE] > 0) return;
    this.counts[SHADOWED_SINCE] = this.time + 1;
    this.counts[SHADOWED_IN] = room;
  }

  /** A lock has turned, so the guards may walk otherwise from now on. */
  noteLockTurned(): void {
    const { time, times } = this;
    this.counts[SINCE] = time;
    for (let line = 0; line < LINES; line++) {
      if (times[line] >= time || times[line] < time - STILL_TELLING) this.erase(line, EVERY_PAGE);
    }
  }

  /**
   * If no lock turned in this life, the next will go as it did, until a guard left its route to shadow the party. Unless
   * `everyone` has gone home, only the guards who made the catch begin again, so no silence can be trusted.
   */
  noteNewLife(everyone: boolean): void {
    const { times, silent, counts } = this;
    if (this.since > 0) this.replayFromLock();
    else if (counts[SHADOWED_SINCE] > 0) {
      for (let line = 0; line < LINES; line++) if (times[line] >= counts[SHADOWED_SINCE]) silent[line] = 0;
      this.note(counts[SHADOWED_IN], true, counts[SHADOWED_SINCE] - 1);
    }
    if (!everyone) silent.fill(0);
    counts[TIME] = counts[SINCE] = counts[SHADOWED_SINCE] = 0;
  }

  /** The locks stay as they are, so what guards did once the last one turned, they will now do from the start. */
  private replayFromLock(): void {
    const { times, heard, since } = this;
    const after = Array.from({ length: REPLAYED_TICKS }, (_, ticks) => {
      const line = (since + ticks) % LINES;
      return times[line] === since + ticks ? heard[line] : 0;
    });
    this.eraseAll(EVERY_PAGE);
    times.set([...after.keys()]);
    heard.set(after);
  }

  /** A room that has no page gets the one that has gone longest unused. */
  private turnTo(room: number): number {
    let page = this.pageOf(room);
    if (page === NONE) {
      page = this.lastNotes.indexOf(Math.min(...this.lastNotes));
      this.rooms[page] = room + 1;
      this.eraseAll(1 << page);
    }
    this.lastNotes[page] = ++this.counts[NOTES];
    return page;
  }

  private eraseAll(pages: number): void {
    for (let line = 0; line < LINES; line++) this.erase(line, pages);
  }

  private erase(line: number, pages: number): void {
    this.heard[line] &= ~pages;
    this.silent[line] &= ~pages;
  }
}
