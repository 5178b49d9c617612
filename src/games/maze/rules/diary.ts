import { NONE } from "../setup.js";

/** How many ticks of each room the diary keeps, and how many rooms and catches. The oldest make way. */
export const DIARY_TICKS = 128;
const [DIARY_ROOMS, DIARY_CATCHES] = [64, 16];
/** A guard that is heard this often, with never a silence, is taken to stand still. */
const STANDING_TICKS = 12;
/** An entry is 0 if it is blank, and otherwise one more than its time above these two bits. */
export const GUARDED = 1;
export const STALE = 2;
export const TIME_SHIFT = 2;
const BLANK = new Int32Array(DIARY_TICKS);
/** The words of `counts`. */
const [TIME, ROOMS, CATCHES, LOCK_TURNED] = [0, 1, 2, 3];
/** The words of a catch. */
const [ROOM, WHEN, STRENGTH, CATCH_WORDS] = [0, 1, 2, 3];

/**
 * When the player saw or heard guards in each room, and when it did not. Time counts from when everyone last started
 * from home, so that one life's timings hold in the next.
 */
export class Diary {
  private readonly counts: Int32Array;
  /** A page for each room, with an entry for each time modulo `DIARY_TICKS`. */
  private readonly entries: Int32Array;
  /** By page: its room. By room: the page that it was last given. */
  private readonly roomOf: Int32Array;
  private readonly pageOf: Int32Array;
  private readonly catches: Int32Array;

  constructor(rooms: number, column: (name: string, length: number) => Int32Array) {
    this.counts = column("diary.counts", 4);
    this.roomOf = column("diary.roomOf", Math.min(rooms, DIARY_ROOMS));
    this.entries = column("diary.entries", this.roomOf.length * DIARY_TICKS);
    this.pageOf = column("diary.pageOf", rooms);
    this.catches = column("diary.catches", DIARY_CATCHES * CATCH_WORDS);
  }

  get time(): number {
    return this.counts[TIME];
  }

  /** Makes `copy` the same as a room's page. False if it was already. */
  copyPage(room: number, copy: Int32Array): boolean {
    const page = this.pageFor(room);
    let changed = false;
    for (let slot = 0; slot < DIARY_TICKS; slot++) changed ||= copy[slot] !== page[slot];
    copy.set(page);
    return changed;
  }

  /** Whether a room has been listened to for a while since the last lock was turned, and has never been silent. */
  isAlwaysGuarded(room: number): boolean {
    let heard = 0;
    for (const entry of this.pageFor(room)) {
      if (entry === 0 || entry & STALE) continue;
      if ((entry & GUARDED) === 0) return false;
      heard++;
    }
    return heard >= STANDING_TICKS;
  }

  /** Whether a party at least this strong has been caught in a room: at this time, if one is given. */
  wasCaught(room: number, strength: number, time?: number): boolean {
    const { catches } = this;
    for (let at = 0; at < Math.min(this.counts[CATCHES], DIARY_CATCHES) * CATCH_WORDS; at += CATCH_WORDS) {
      const isThen = time === undefined || catches[at + WHEN] === time;
      if (catches[at + ROOM] === room && catches[at + STRENGTH] >= strength && isThen) return true;
    }
    return false;
  }

  nextTick(): void {
    this.counts[TIME] = (this.time + 1) % (1 << 28);
  }

  note(room: number, guarded: boolean): void {
    let page = this.find(room);
    if (page === NONE) {
      page = this.counts[ROOMS]++ % this.roomOf.length;
      this.entries.fill(0, page * DIARY_TICKS, (page + 1) * DIARY_TICKS);
      this.roomOf[page] = room + 1;
      this.pageOf[room] = page;
    }
    this.entries[page * DIARY_TICKS + (this.time % DIARY_TICKS)] = ((this.time + 1) << TIME_SHIFT) | Number(guarded);
  }

  /** A guard may now take another way, so all that is written is in doubt. */
  noteLockTurned(): void {
    this.counts[LOCK_TURNED] = 1;
    this.doubt();
  }

  noteCatch(room: number, strength: number): void {
    this.catches.set([room, this.time, strength], (this.counts[CATCHES]++ % DIARY_CATCHES) * CATCH_WORDS);
    this.note(room, true);
  }

  /** The guards begin again, and keep their timing if all of them do and the locks are as they were last time. */
  noteRecall(everyone: boolean): void {
    if (!everyone) this.doubt();
    else if (this.counts[LOCK_TURNED] === 1) this.entries.fill(0);
    if (everyone) this.counts[TIME] = this.counts[LOCK_TURNED] = 0;
  }

  private doubt(): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i++) if (entries[i] !== 0) entries[i] |= STALE;
  }

  private pageFor(room: number): Int32Array {
    const page = this.find(room);
    return page === NONE ? BLANK : this.entries.subarray(page * DIARY_TICKS, (page + 1) * DIARY_TICKS);
  }

  private find(room: number): number {
    return this.roomOf[this.pageOf[room]] === room + 1 ? this.pageOf[room] : NONE;
  }
}
