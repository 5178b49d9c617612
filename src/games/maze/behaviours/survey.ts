import { type Self, STAY } from "../../../core/behaviour.js";
import { Flood } from "../flood.js";
import type { FloorPlan } from "../rules/floor-plan.js";
import { DROP, intentOf, LEAD, PASS, PICKUP, UNLOCK } from "../rules/intents.js";
import type { Knowledge } from "../rules/knowledge.js";
import { CARRIED } from "../rules/position.js";
import { countOf, NONE, type Setup } from "../setup.js";
import { Notebook } from "./notebook.js";

/**
 * Which guards a route keeps clear of: all that were ever reported, only those heard right now, only those that the
 * diary has never known to move, or only those of these who have caught such a party before. With no diary, the last two shun none.
 */
export type Nerve = "careful" | "hopeful" | "patient" | "reckless";

/** With something to explore among this many nearest rooms, it looks no further. */
const NEAR_ROOMS = 48;
const FEW_KEYS = 32;
/** What a look has noted of a door, if it is not the room behind a lock at which the flood stopped. */
const UNMARKED = 0;
const KEY_IN_HAND = -1;
const LOCKED_EXIT = -2;

/**
 * The player's view: its notebook, and routes over it. `look` begins a flood of the rooms that can be reached. Each `to...`
 * spreads it as far as it must, and gives the next command towards the nearest goal of its kind, or else `STAY`.
 */
export class Survey extends Notebook {
  readonly flood: Flood;
  /** Places in the flood, or `NONE`. */
  private exitAt = NONE;
  private frontierAt = NONE;
  /** The locked door that makes the frontier, if it is not an unvisited room. */
  private frontierDoor = NONE;
  /** By door: one of the marks above, or one more than the room behind it. */
  private readonly marks: Int32Array;
  private readonly marked: Int32Array;
  private markCount = 0;
  /** The last look, which stands for as long as the world does. */
  private serial = 0;
  private nerve: Nerve = "careful";
  private mayLeave = false;
  /** For `distancesTo`. */
  private readonly floodBack: Flood;
  readonly #plan: FloorPlan;

  constructor(setup: Setup, plan: FloorPlan, told: Knowledge) {
    super(setup, plan, told);
    this.#plan = plan;
    this.flood = new Flood(setup.rooms);
    this.floodBack = new Flood(setup.rooms);
    this.marks = new Int32Array(countOf(setup, "door"));
    this.marked = new Int32Array(this.marks.length);
  }

  look(self: Self, nerve: Nerve): void {
    if (this.serial === self.serial && this.nerve === nerve) return;
    this.serial = self.serial;
    this.nerve = nerve;
    const { seen } = this.told;
    while (this.markCount > 0) this.marks[this.marked[--this.markCount]] = UNMARKED;
    for (let key = seen.firstKey(CARRIED); key !== NONE; key = seen.nextKey(key))
      this.mark(this.opens(key), KEY_IN_HAND);
    const { exit } = this;
    this.mayLeave = exit !== NONE && (seen.isUnlocked(exit) || this.hasKeyFor(exit));
    this.exitAt = this.frontierAt = this.frontierDoor = NONE;
    this.flood.begin(this.here);
  }

  toExit(): number {
    if (!this.mayLeave) return STAY;
    this.spread();
    if (this.exitAt !== 0) return this.towards(this.exitAt);
    return intentOf(this.told.seen.isUnlocked(this.exit) ? PASS : UNLOCK, this.exit);
  }

  isAtOpenExit(): boolean {
    return this.exitAt === 0 && this.told.seen.isUnlocked(this.exit);
  }

  /** An unvisited room, or a locked door that a carried key fits. */
  toFrontier(): number {
    this.spread(true);
    return this.frontierAt === 0 ? intentOf(UNLOCK, this.frontierDoor) : this.towards(this.frontierAt);
  }

  /** A key for a door that is in the way, or one that is at hand and may be. With `swap`, any key makes room for it. */
  toKey(swap: boolean): number {
    const isFull = this.told.seen.carried >= this.capacity;
    const spare = isFull ? this.spareKey(swap) : NONE;
    if ((isFull && spare === NONE) || !this.mayWantKey()) return STAY;
    this.spread();
    for (let at = 0; at < this.flood.size; at++) {
      const wanted = this.wantedKeyAt(at, swap);
      if (wanted === NONE) continue;
      if (at > 0) return this.towards(at);
      return isFull ? intentOf(DROP, spare) : intentOf(PICKUP, wanted);
    }
    return STAY;
  }

  /** With full hands, drops a key that has done its work, so that the next one takes a single tick to pick up. */
  toFreeHand(): number {
    const spare = this.told.seen.carried >= this.capacity ? this.spareKey(false) : NONE;
    return spare === NONE ? STAY : intentOf(DROP, spare);
  }

  /** An escapee to lead, here or, if `anywhere`, where one was last seen. */
  toRecruit(anywhere: boolean): number {
    const { seen } = this.told;
    if (seen.led >= this.leadership) return STAY;
    const recruit = this.recruit();
    if (recruit !== NONE) return intentOf(LEAD, recruit);
    if (!anywhere) return STAY;
    this.spread();
    for (let at = 1; at < this.flood.size; at++) {
      if (seen.escapeesIn[this.flood.rooms[at]] > 0) return this.towards(at);
    }
    return STAY;
  }

  wantedKeyAt(at: number, swap: boolean): number {
    const { seen } = this.told;
    let wanted = NONE;
    for (let key = seen.firstKey(this.flood.rooms[at]); key !== NONE; key = seen.nextKey(key)) {
      const door = this.opens(key);
      if (seen.isUnlocked(door) || this.hasKeyFor(door)) continue;
      if (this.isInTheWay(door) || (at === 0 && !swap && wanted === NONE)) wanted = key;
    }
    return wanted;
  }

  hasKeyFor(door: number): boolean {
    return this.marks[door] === KEY_IN_HAND;
  }

  /** Goes on with the flood, to its end or only until there is a frontier. */
  spread(untilFrontier = false): void {
    const { flood, exit, nerve, mayLeave } = this;
    const { seen, visited, guardsReported, strength } = this.told;
    const { doorsStart, doors, beyond } = this.#plan;
    for (let at = flood.tried; at < flood.size; flood.tried = ++at) {
      if (untilFrontier && this.frontierAt !== NONE) return;
      // One who times guards needs the rooms round about to dodge into, even with the exit in reach.
      if (this.exitAt !== NONE && (nerve !== "patient" || at > NEAR_ROOMS)) return;
      if (at > NEAR_ROOMS && this.frontierAt !== NONE && !mayLeave) return;
      const room = flood.rooms[at];
      if (visited[room] === 0) {
        if (this.frontierAt === NONE) this.frontierAt = at;
        continue;
      }
      // This loop is its own, since `Flood.step` makes whole runs about a fifth slower.
      for (let i = doorsStart[room], end = doorsStart[room + 1]; i < end; i++) {
        const door = doors[i];
        const far = beyond[i];
        if (door === exit && mayLeave) this.exitAt = this.exitAt === NONE ? at : this.exitAt;
        else if (!seen.isUnlocked(door)) this.meetLock(at, door, door === exit ? LOCKED_EXIT : far + 1);
        else if (flood.has(far)) continue;
        else if (guardsReported[far] < strength + seen.escapeesIn[far] || this.dares(nerve, far, at === 0)) {
          flood.add(far, door, at);
        }
      }
    }
  }

  /** By place in the flood: how many open doors it is from the nearest of these places, or `NONE` if none is given. */
  distancesTo(places: readonly number[]): number[] {
    const { flood, floodBack, exit } = this;
    const { seen, visited } = this.told;
    floodBack.begin();
    for (const at of places) floodBack.add(flood.rooms[at]);
    floodBack.spread(this.#plan, (door, far, room) => {
      const isKnown = visited[room] === 1 || visited[far] === 1;
      return isKnown && door !== exit && flood.has(far) && seen.isUnlocked(door);
    });
    return flood.reached().map((room) => floodBack.distanceTo(room));
  }

  /** False if no key that has been seen could be wanted. Among many keys it is quicker to look room by room. */
  private mayWantKey(): boolean {
    const { seen } = this.told;
    if (seen.keyPlace.length > FEW_KEYS) return true;
    for (let key = 0; key < seen.keyPlace.length; key++) {
      if (seen.keyPlace[key] >= 0 && !seen.isUnlocked(this.opens(key))) return true;
    }
    return false;
  }

  private towards(at: number): number {
    return at === NONE ? STAY : intentOf(PASS, this.flood.firstDoorTo(this.flood.rooms[at]));
  }

  /** Whether to enter a room that was last known to hold too many guards. */
  private dares(nerve: Nerve, room: number, nextDoor: boolean): boolean {
    if (nerve === "careful") return false;
    if (nerve === "hopeful") return !nextDoor && !this.isNextDoor(room);
    const { diary, strength, seen, guardsKeepTime } = this.told;
    if (diary === undefined || !diary.isAlwaysGuarded(room)) return true;
    // Where guards keep time, a party with followers may meet fewer of them at another moment, or trail fewer.
    return nerve === "reckless" && (!diary.wasCaught(room, strength) || (guardsKeepTime && seen.led > 0));
  }

  private isNextDoor(room: number): boolean {
    const { here } = this;
    for (let nth = 0; nth < this.doorCount(here); nth++) {
      if (this.beyond(here, nth) === room && this.told.seen.isUnlocked(this.door(here, nth))) return true;
    }
    return false;
  }

  private meetLock(at: number, door: number, mark: number): void {
    if (!this.hasKeyFor(door)) this.mark(door, mark);
    else if (this.frontierAt === NONE) {
      this.frontierAt = at;
      this.frontierDoor = door;
    }
  }

  /** A door keeps its first mark. */
  private mark(door: number, mark: number): void {
    if (this.marks[door] !== UNMARKED) return;
    this.marks[door] = mark;
    this.marked[this.markCount++] = door;
  }

  private isInTheWay(door: number): boolean {
    const mark = this.marks[door];
    return mark === LOCKED_EXIT || (mark > 0 && !this.flood.has(mark - 1));
  }

  /** A carried key whose door is open. Failing that, with `swap`, any. */
  private spareKey(swap: boolean): number {
    const { seen } = this.told;
    for (let key = seen.firstKey(CARRIED); key !== NONE; key = seen.nextKey(key)) {
      if (seen.isUnlocked(this.opens(key))) return key;
    }
    return swap ? seen.firstKey(CARRIED) : NONE;
  }
}
