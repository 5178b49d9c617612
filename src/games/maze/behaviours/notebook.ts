import type { Dice } from "../../../core/dice.js";
import { listAllowed } from "../rules/allowed.js";
import type { FloorPlan } from "../rules/floor-plan.js";
import type { Knowledge } from "../rules/knowledge.js";
import { UNKNOWN } from "../rules/position.js";
import { ESCAPEE, NONE, type Setup } from "../setup.js";

/**
 * What a player knows. All that can change comes from the `told` columns. The floor plan, which cannot, is private and
 * is given out only for the rooms that have been visited.
 */
export class Notebook {
  readonly told: Knowledge;
  readonly capacity: number;
  readonly leadership: number;
  readonly #setup: Setup;
  readonly #plan: FloorPlan;
  readonly #allowed: number[] = [];

  constructor(setup: Setup, plan: FloorPlan, told: Knowledge) {
    this.told = told;
    this.capacity = setup.capacity;
    this.leadership = setup.leadership;
    this.#setup = setup;
    this.#plan = plan;
  }

  get here(): number {
    return this.told.seen.room[this.#setup.player];
  }

  /** The exit's number once it has been seen, else `NONE`. */
  get exit(): number {
    const { exit, doorFrom, doorTo } = this.#setup;
    const { visited } = this.told;
    return visited[doorFrom[exit]] === 1 || (doorTo[exit] >= 0 && visited[doorTo[exit]] === 1) ? exit : NONE;
  }

  /** Zero for a room that has not been visited. */
  doorCount(room: number): number {
    return this.told.visited[room] === 1 ? this.#plan.doorsStart[room + 1] - this.#plan.doorsStart[room] : 0;
  }

  door(room: number, nth: number): number {
    return nth >= 0 && nth < this.doorCount(room) ? this.#plan.doors[this.#plan.doorsStart[room] + nth] : NONE;
  }

  /** Where that door leads. */
  beyond(room: number, nth: number): number {
    return nth >= 0 && nth < this.doorCount(room) ? this.#plan.beyond[this.#plan.doorsStart[room] + nth] : UNKNOWN;
  }

  /** The unlocked doors from a visited room into others, with where they lead. */
  openWays(room: number): [door: number, far: number][] {
    const ways: [number, number][] = [];
    for (let nth = 0; nth < this.doorCount(room); nth++) {
      const door = this.door(room, nth);
      const far = this.beyond(room, nth);
      if (door !== this.#setup.exit && far !== room && this.told.seen.isUnlocked(door)) ways.push([door, far]);
    }
    return ways;
  }

  /** The door of a key that has been seen. */
  opens(key: number): number {
    return this.told.seen.keyPlace[key] === UNKNOWN ? NONE : this.#setup.keyDoor[key];
  }

  /** An escapee in this room who is not yet led, or `NONE`. One who brings no guard along comes first. */
  recruit(): number {
    const { room, leader, escapeesIn, guardsIn, led } = this.told.seen;
    const { here } = this;
    if (escapeesIn[here] <= 1 + led) return NONE;
    const shadowed = guardsIn[here] === 0 ? undefined : new Set(leader);
    let last = NONE;
    for (let creature = 0; creature < room.length; creature++) {
      if (room[creature] !== here || leader[creature] !== NONE || this.#setup.creatureKind[creature] !== ESCAPEE)
        continue;
      if (!shadowed?.has(creature)) return creature;
      last = creature;
    }
    return last;
  }

  /** One of the commands that are allowed now, each as likely as any other. */
  anyCommand(dice: Dice): number {
    const count = listAllowed(this.#setup, this.#plan, this.told.seen, this.#setup.player, this.#allowed);
    return this.#allowed[dice.below(count)];
  }
}
