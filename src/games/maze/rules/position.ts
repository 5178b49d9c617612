import { countOf, GUARD, NONE, type Setup } from "../setup.js";

/** The place of a key that the player carries. */
export const CARRIED = -1;
/** In what the player knows: the place of a key or creature whose place it does not know. */
export const UNKNOWN = -2;

type Column = (name: string, length: number) => Int32Array;

/**
 * Where everything is. A world has two: the truth, and what the player has been told. They have one shape so that one
 * function can say what is allowed in either.
 */
export class Position {
  /** By creature: its room, or `OUTSIDE`. */
  readonly room: Int32Array;
  /** By creature: whom it follows, or `NONE`. */
  readonly leader: Int32Array;
  /** By key: its room, or `CARRIED`. */
  readonly keyPlace: Int32Array;
  /** By room. The player counts as an escapee. */
  readonly guardsIn: Int32Array;
  readonly escapeesIn: Int32Array;
  /** Those two end to end, so that `place` picks one without a branch. */
  private readonly heads: Int32Array;
  /** A bit for each door, which keeps a solver's states short. */
  readonly unlockedBits: Int32Array;
  private readonly catches: Int32Array;
  private readonly followers: Int32Array;
  private readonly keysInHand: Int32Array;
  /** The keys of each place as a sorted list. Links are one more than a key's number, so that zero ends a list. */
  private readonly pileHead: Int32Array;
  private readonly pileNext: Int32Array;
  private readonly kind: Int32Array;

  constructor(setup: Setup, state: Column, index: Column) {
    const creatures = countOf(setup, "creature");
    const keys = countOf(setup, "key");
    this.kind = setup.creatureKind;
    this.room = state("room", creatures);
    this.leader = state("leader", creatures);
    this.keyPlace = state("keyPlace", keys);
    this.unlockedBits = state("unlocked", Math.ceil(countOf(setup, "door") / 32));
    this.catches = state("caught", 1);
    this.heads = index("heads", 2 * setup.rooms);
    this.escapeesIn = this.heads.subarray(0, setup.rooms);
    this.guardsIn = this.heads.subarray(setup.rooms);
    this.followers = index("led", 1);
    this.keysInHand = index("carried", 1);
    this.pileHead = index("pileHead", keys === 0 ? 0 : setup.rooms + 1);
    this.pileNext = index("pileNext", keys);
  }

  /** How often the player has been caught. */
  get caught(): number {
    return this.catches[0];
  }

  set caught(times: number) {
    this.catches[0] = times;
  }

  /** How many escapees follow the player. */
  get led(): number {
    return this.followers[0];
  }

  /** How many keys the player carries. */
  get carried(): number {
    return this.keysInHand[0];
  }

  isUnlocked(door: number): boolean {
    return (this.unlockedBits[door >> 5] & (1 << door)) !== 0;
  }

  setUnlocked(door: number, unlocked: boolean): void {
    if (unlocked) this.unlockedBits[door >> 5] |= 1 << door;
    else this.unlockedBits[door >> 5] &= ~(1 << door);
  }

  /** How many creatures are in a room. It is 0 for any other place. */
  headsIn(room: number): number {
    return room < 0 ? 0 : this.escapeesIn[room] + this.guardsIn[room];
  }

  /** Puts a creature in a room, or in none. */
  place(creature: number, room: number): void {
    const start = this.escapeesIn.length * +(this.kind[creature] === GUARD);
    if (this.room[creature] >= 0) this.heads[start + this.room[creature]]--;
    if (room >= 0) this.heads[start + room]++;
    this.room[creature] = room;
  }

  follow(creature: number, leader: number): void {
    const before = this.leader[creature];
    if (before === leader) return;
    if (this.kind[creature] !== GUARD) this.followers[0] += Number(leader !== NONE) - Number(before !== NONE);
    this.leader[creature] = leader;
  }

  /** The lowest key in a room or `CARRIED`, or `NONE`. */
  firstKey(place: number): number {
    return this.pileHead.length === 0 ? NONE : this.pileHead[place + 1] - 1;
  }

  nextKey(key: number): number {
    return this.pileNext[key] - 1;
  }

  keysAt(place: number): number[] {
    const keys: number[] = [];
    for (let key = this.firstKey(place); key !== NONE; key = this.nextKey(key)) keys.push(key);
    return keys;
  }

  /** Adds a key that is in no list to a place. It is quickest to add keys from the highest down. */
  addKey(key: number, place: number): void {
    this.link(place, this.keyBefore(key, place), key);
    this.keyPlace[key] = place;
    if (place === CARRIED) this.keysInHand[0]++;
  }

  moveKey(key: number, place: number): void {
    const from = this.keyPlace[key];
    const before = this.keyBefore(key, from);
    if (before === NONE) this.pileHead[from + 1] = this.pileNext[key];
    else this.pileNext[before] = this.pileNext[key];
    if (from === CARRIED) this.keysInHand[0]--;
    this.addKey(key, place);
  }

  /** Makes one place's keys what they are in another position. */
  copyKeys(source: Position, place: number): void {
    if (this.pileHead.length === 0) return;
    if (place === CARRIED) this.keysInHand[0] = source.carried;
    this.pileHead[place + 1] = source.pileHead[place + 1];
    for (let key = source.firstKey(place); key !== NONE; key = source.nextKey(key)) {
      this.pileNext[key] = source.pileNext[key];
      this.keyPlace[key] = place;
    }
  }

  private keyBefore(key: number, place: number): number {
    let before = NONE;
    for (let next = this.firstKey(place); next !== NONE && next < key; next = this.nextKey(next)) before = next;
    return before;
  }

  private link(place: number, before: number, key: number): void {
    const links = before === NONE ? this.pileHead : this.pileNext;
    const at = before === NONE ? place + 1 : before;
    this.pileNext[key] = links[at];
    links[at] = key + 1;
  }
}
