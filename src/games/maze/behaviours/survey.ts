import { STAY } from "../../../core/behaviour.js";
import { DROP, intentOf, LEAD, PASS, PICKUP, UNLOCK } from "../rules/intents.js";
import { CARRIED } from "../rules/position.js";
import { NONE } from "../setup.js";
import { Flood } from "./flood.js";
import { Notebook } from "./notebook.js";

/** Which guards a route keeps clear of: all that were ever reported, only those heard right now, or none. */
export type Nerve = "careful" | "hopeful" | "reckless";

/** With something to explore among this many nearest rooms, it looks no further. */
const NEAR_ROOMS = 48;

/**
 * The player's view: its notebook, and routes over it. `look` floods the rooms that can be reached. Each `to...` then
 * gives the next command towards the nearest goal of its kind, or `STAY` if there is none.
 */
export class Survey extends Notebook {
  private readonly flood = new Flood(this.told.visited.length);
  /** Places in the flood, or `NONE`. */
  private exitAt = NONE;
  private frontierAt = NONE;
  /** The locked door that makes the frontier, if it is not an unvisited room. */
  private frontierDoor = NONE;
  /** The locked doors at which the flood stopped. */
  private readonly barriers: number[] = [];
  private readonly behindBarriers: number[] = [];
  private barrierCount = 0;

  look(nerve: Nerve): void {
    const { flood, exit, here, strength } = this;
    const { seen, visited } = this.told;
    const mayLeave = exit !== NONE && (seen.isUnlocked(exit) || this.keyFor(exit) !== NONE);
    this.exitAt = this.frontierAt = this.frontierDoor = NONE;
    this.barrierCount = 0;
    flood.begin(here);
    for (let at = 0; at < flood.size && this.exitAt === NONE; at++) {
      if (at > NEAR_ROOMS && this.frontierAt !== NONE && !mayLeave) return;
      const room = flood.rooms[at];
      if (visited[room] === 0 && this.frontierAt === NONE) this.frontierAt = at;
      for (let nth = 0, count = this.doorCount(room); nth < count; nth++) {
        const door = this.door(room, nth);
        const far = this.beyond(room, nth);
        if (door === exit && mayLeave) this.exitAt = at;
        else if (!seen.isUnlocked(door)) this.meetLock(at, door, door === exit ? NONE : far);
        else if (!flood.has(far) && !this.shuns(nerve, far, strength, at === 0)) {
          flood.add(far, at === 0 ? door : flood.firstDoors[at]);
        }
      }
    }
  }

  toExit(): number {
    if (this.exitAt !== 0) return this.towards(this.exitAt);
    return intentOf(this.told.seen.isUnlocked(this.exit) ? PASS : UNLOCK, this.exit);
  }

  /** An unvisited room, or a locked door that a carried key fits. */
  toFrontier(): number {
    return this.frontierAt === 0 ? intentOf(UNLOCK, this.frontierDoor) : this.towards(this.frontierAt);
  }

  /** A key for a door that is in the way, or one that is at hand and may be. With `swap`, any key makes room for it. */
  toKey(swap: boolean): number {
    const { seen } = this.told;
    const isFull = seen.carried >= this.capacity;
    const spare = isFull ? this.spareKey(swap) : NONE;
    if (isFull && spare === NONE) return STAY;
    for (let at = 0; at < this.flood.size; at++) {
      let wanted = NONE;
      for (let key = seen.firstKey(this.flood.rooms[at]); key !== NONE; key = seen.nextKey(key)) {
        const door = this.opens(key);
        if (seen.isUnlocked(door) || this.keyFor(door) !== NONE) continue;
        if (this.isInTheWay(door) || (at === 0 && !swap && wanted === NONE)) wanted = key;
      }
      if (wanted === NONE) continue;
      if (at > 0) return this.towards(at);
      return isFull ? intentOf(DROP, spare) : intentOf(PICKUP, wanted);
    }
    return STAY;
  }

  /** An escapee to lead, here or, if `anywhere`, where one was last seen. */
  toRecruit(anywhere: boolean): number {
    const { seen } = this.told;
    if (seen.led >= this.leadership) return STAY;
    const recruit = this.recruit();
    if (recruit !== NONE) return intentOf(LEAD, recruit);
    for (let at = 1; anywhere && at < this.flood.size; at++) {
      if (seen.escapeesIn[this.flood.rooms[at]] > 0) return this.towards(at);
    }
    return STAY;
  }

  private towards(at: number): number {
    return at === NONE ? STAY : intentOf(PASS, this.flood.firstDoors[at]);
  }

  private shuns(nerve: Nerve, room: number, strength: number, nextDoor: boolean): boolean {
    if (nerve === "reckless" || (nerve === "hopeful" && !nextDoor && !this.isNextDoor(room))) return false;
    return this.told.guardsReported[room] >= strength + this.told.seen.escapeesIn[room];
  }

  private isNextDoor(room: number): boolean {
    const { here } = this;
    for (let nth = 0; nth < this.doorCount(here); nth++) {
      if (this.beyond(here, nth) === room && this.told.seen.isUnlocked(this.door(here, nth))) return true;
    }
    return false;
  }

  private meetLock(at: number, door: number, far: number): void {
    if (this.keyFor(door) === NONE) {
      this.barriers[this.barrierCount] = door;
      this.behindBarriers[this.barrierCount++] = far;
    } else if (this.frontierAt === NONE) {
      this.frontierAt = at;
      this.frontierDoor = door;
    }
  }

  private isInTheWay(door: number): boolean {
    for (let i = 0; i < this.barrierCount; i++) {
      if (this.barriers[i] === door) return this.behindBarriers[i] === NONE || !this.flood.has(this.behindBarriers[i]);
    }
    return false;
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
