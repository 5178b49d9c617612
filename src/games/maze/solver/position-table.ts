import type { Stepper } from "../../../core/analysis.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { NONE } from "../setup.js";
import { MIND_WORDS, packMind, squadOf } from "./posts.js";

/** The words that open each entry. The position follows them. */
const [PARENT, MOVE, DEPTH, CAUGHT, OUTDONE, OPENED] = [0, 1, 2, 3, 4, 5];
const HEADER = 6;
/** What an entry costs beside its own words: two slots of the hash table, and its place in the search's queue. */
const OVERHEAD_WORDS = 5;
/** The table starts with about this many words, and grows in a few large steps. */
const [FIRST_WORDS, GROWTH] = [1 << 14, 8];

/**
 * The positions that a search has met, each with the way to it. A saved run grows with the number of rooms, since it
 * has what the player was told, so this keeps only what the rules read and writes that back into the world. Only
 * where a squad has things in mind does it keep the whole run too.
 */
export class PositionTable {
  /** The words of one entry. */
  readonly width: number;
  /** How many of them come before the saved run, if there is one. */
  private readonly keyWidth: number;
  private readonly world: World;
  private readonly squad: readonly number[];
  private size = 0;
  private readonly capacity: number;
  private words = new Int32Array(0);
  /** Open addressing. A slot holds one more than an entry's number. */
  private slots = new Int32Array(0);

  /** The doors whose locks can change. */
  private readonly locks: readonly number[];

  /** `unlockable` are the locked doors that may yet be unlocked. Those that are `patrolled` may be locked, too. */
  constructor(
    private readonly run: Stepper<World>,
    unlockable: readonly number[],
    private readonly patrolled: Uint8Array,
    bytes: number,
  ) {
    const { world } = run;
    const { room, keyPlace } = world.now;
    this.world = world;
    this.squad = squadOf(world);
    this.locks = [...new Set([...unlockable, ...world.setup.keyDoor.filter((door) => patrolled[door] === 1)])];
    const creatureWords = 2 * room.length + world.routes.guards.length + MIND_WORDS * this.squad.length;
    this.keyWidth = HEADER + creatureWords + keyPlace.length + Math.ceil(this.locks.length / 32);
    this.width = this.keyWidth + (this.squad.length > 0 ? run.save().length : 0);
    this.capacity = Math.max(2, Math.floor(bytes / Int32Array.BYTES_PER_ELEMENT / (this.width + OVERHEAD_WORDS)));
  }

  get isFull(): boolean {
    return this.size === this.capacity;
  }

  depth(entry: number): number {
    return this.words[entry * this.width + DEPTH];
  }

  /** What the search noted of the locks on its way to an entry. It is no part of the position. */
  opened(entry: number): number {
    return this.words[entry * this.width + OPENED];
  }

  setOpened(entry: number, locks: number): void {
    this.words[entry * this.width + OPENED] = locks;
  }

  /** Whether its position has since been reached as soon and with as many lives. */
  isOutdone(entry: number): boolean {
    return this.words[entry * this.width + OUTDONE] === 1;
  }

  movesTo(entry: number): number[] {
    const { words, width } = this;
    const moves: number[] = [];
    for (let at = entry * width; words[at + PARENT] !== NONE; at = words[at + PARENT] * width) {
      moves.push(words[at + MOVE]);
    }
    return moves.reverse();
  }

  /** Enters the world's position, unless it was reached as soon with as many lives. Returns its entry, or `NONE`. */
  add(parent: number, move: number): number {
    if (this.size * this.width === this.words.length) this.grow();
    const { words, slots, width, keyWidth } = this;
    const start = this.size * width;
    const depth = parent === NONE ? 0 : this.depth(parent) + 1;
    const { caught } = this.world.now;
    this.pack(start + HEADER);
    let slot = this.firstSlot(this.size);
    for (; slots[slot] !== 0; slot = (slot + 1) % slots.length) {
      const other = (slots[slot] - 1) * width;
      let same = HEADER;
      while (same < keyWidth && words[other + same] === words[start + same]) same++;
      if (same < keyWidth) continue;
      if (words[other + DEPTH] <= depth && words[other + CAUGHT] <= caught) return NONE;
      if (words[other + DEPTH] >= depth && words[other + CAUGHT] >= caught) words[other + OUTDONE] = 1;
    }
    words[start + PARENT] = parent;
    words[start + MOVE] = move;
    words[start + DEPTH] = depth;
    words[start + CAUGHT] = caught;
    if (width > keyWidth) words.set(this.run.save(), start + keyWidth);
    slots[slot] = ++this.size;
    return this.size - 1;
  }

  /** Puts the world in an entry's position. */
  load(entry: number): void {
    const { words, locks } = this;
    const { now, routes } = this.world;
    let at = entry * this.width;
    if (this.width > this.keyWidth) {
      this.run.restore(words.subarray(at + this.keyWidth, at + this.width));
      return;
    }
    now.caught = words[at + CAUGHT];
    at += HEADER;
    for (let creature = 0; creature < now.room.length; creature++, at += 2) {
      if (now.room[creature] !== words[at]) now.place(creature, words[at]);
      now.follow(creature, words[at + 1]);
    }
    for (const guard of routes.guards) routes.entry[guard] = words[at++];
    for (let key = 0; key < now.keyPlace.length; key++, at++) {
      if (now.keyPlace[key] !== words[at]) now.moveKey(key, words[at]);
    }
    for (let i = 0; i < locks.length; i++) now.setUnlocked(locks[i], (words[at + (i >> 5)] & (1 << i)) !== 0);
  }

  private firstSlot(entry: number): number {
    const { words, width } = this;
    let hash = 0;
    for (let at = entry * width + HEADER; at < entry * width + this.keyWidth; at++) {
      hash = (Math.imul(hash ^ (hash >>> 15) ^ words[at], 0x2c1b3c6d) + 1) | 0;
    }
    return (hash >>> 1) % this.slots.length;
  }

  private grow(): void {
    let room = this.capacity;
    while (room / GROWTH > Math.max(this.size + 1, FIRST_WORDS / this.width)) room = Math.floor(room / GROWTH);
    const words = new Int32Array(room * this.width);
    const slots = new Int32Array(2 * room);
    words.set(this.words);
    this.words = words;
    this.slots = slots;
    for (let entry = 0; entry < this.size; entry++) {
      let slot = this.firstSlot(entry);
      while (slots[slot] !== 0) slot = (slot + 1) % slots.length;
      slots[slot] = entry + 1;
    }
  }

  private pack(start: number): void {
    const { words, locks } = this;
    const { setup, now, routes } = this.world;
    let at = start;
    for (let creature = 0; creature < now.room.length; creature++) {
      words[at++] = now.room[creature];
      words[at++] = now.leader[creature];
    }
    for (const guard of routes.guards) words[at++] = routes.entry[guard];
    for (const guard of this.squad) {
      packMind(this.run, guard, words, at);
      at += MIND_WORDS;
    }
    for (let key = 0; key < now.keyPlace.length; key++) {
      // A key whose door is open for good is never picked up again, so it does not matter where it lies.
      const door = setup.keyDoor[key];
      const isLitter = now.keyPlace[key] !== CARRIED && now.isUnlocked(door) && this.patrolled[door] === 0;
      words[at++] = isLitter ? setup.keyRoom[key] : now.keyPlace[key];
    }
    for (let i = 0; i < locks.length; i++) {
      if ((i & 31) === 0) words[at + (i >> 5)] = 0;
      if (now.isUnlocked(locks[i])) words[at + (i >> 5)] |= 1 << i;
    }
  }
}
