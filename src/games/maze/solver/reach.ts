import { Flood } from "../flood.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { countOf, farSide, GUARD, NONE, type Setup, sidesOf, walksRoute } from "../setup.js";
import { huntsFromPost } from "./posts.js";

/** A bound on where the player can ever get: nothing outside it is possible. */
export interface Territory {
  /** By room: 1 if the player may come to stand there. */
  readonly rooms: Uint8Array;
  /** By door: 1 if the player may come to stand at it while it is unlocked. */
  readonly doors: Uint8Array;
}

export function hasGuards(setup: Setup): boolean {
  return setup.creatureKind.includes(GUARD);
}

/** Whether nobody moves but by following the player. */
export function standsStill(setup: Setup): boolean {
  return isPredictable(setup) && !setup.routes?.some((_, guard) => walksRoute(setup, guard));
}

/** Whether everyone but the player stands still, walks a route or hunts from a post, so that nothing is left to chance. */
export function isPredictable(setup: Setup): boolean {
  const { behaviours, creatureBehaviour, player } = setup;
  const isFixed = behaviours.map((name) => ["sentry", "captive", "rounds"].includes(name));
  return creatureBehaviour.every(
    (own, creature) => creature === player || isFixed[own] || huntsFromPost(setup, creature),
  );
}

interface Assumptions {
  /**
   * Only for the start of a world that stands still. Until the player has stood in a room, all who start there are
   * still there, so the first entry needs enough followers.
   */
  readonly guardsHold?: boolean;
  /** A locked door that is never unlocked. */
  readonly without?: number;
}

/** The territory of a player who can carry every key at once and is never followed by a guard. It takes linear time. */
export class Reach implements Territory {
  readonly rooms: Uint8Array;
  readonly doors: Uint8Array;
  /** The locked doors that can be unlocked, each after those that it depends on. */
  readonly locks: number[] = [];
  /** The most escapees that the player can lead at once. */
  followers = 0;
  private readonly flood: Flood;
  /** By door: the first key found for it. */
  private readonly opener: Int32Array;
  private readonly unlockable: number[] = [];
  /** By the number of followers that it takes: rooms next to the territory, with their doors. */
  private readonly held = new Map<number, [room: number, door: number][]>();
  /** The player is among them. */
  private escapeesMet = 0;

  constructor(
    private readonly world: World,
    private readonly assumptions: Assumptions = {},
  ) {
    const { setup, now } = world;
    this.rooms = new Uint8Array(setup.rooms);
    this.doors = new Uint8Array(countOf(setup, "door"));
    this.flood = new Flood(setup.rooms);
    this.opener = new Int32Array(this.doors.length).fill(NONE);
    this.takeKeys(CARRIED);
    this.flood.begin(now.room[setup.player]);
    this.spread();
    // Being caught leads home, even through doors that were locked since.
    if (hasGuards(setup)) this.flood.add(setup.creatureHome[setup.player]);
    this.spread();
    for (const room of this.flood.reached()) this.rooms[room] = 1;
  }

  get includesExit(): boolean {
    return this.doors[this.world.setup.exit] === 1;
  }

  /** Locked doors that are enough to get out, with those that their keys lie behind. */
  locksOnTheWay(): Set<number> {
    const { setup, now } = this.world;
    const locks = new Set<number>();
    const traced = new Uint8Array(setup.rooms);
    const goals = sidesOf(setup, setup.exit).filter((room) => this.rooms[room] === 1);
    const pass = (door: number): void => {
      if (now.isUnlocked(door)) return;
      locks.add(door);
      if (now.keyPlace[this.opener[door]] >= 0) goals.push(now.keyPlace[this.opener[door]]);
    };
    pass(setup.exit);
    for (let room of goals) {
      while (traced[room] === 0) {
        traced[room] = 1;
        const door = this.flood.lastDoorTo(room);
        if (door === NONE) break;
        pass(door);
        room = farSide(setup, door, room);
      }
    }
    return locks;
  }

  /** Open doors go first, so that the flood's ways lead through few locks. */
  private spread(): void {
    const { flood, unlockable, doors } = this;
    const { doorFrom, doorTo } = this.world.setup;
    while (flood.tried < flood.size || unlockable.length > 0) {
      while (flood.tried < flood.size) this.visit(flood.rooms[flood.tried]);
      const door = unlockable.pop();
      if (door === undefined || doors[door] === 1) continue;
      this.locks.push(door);
      const far = flood.has(doorFrom[door]) ? doorTo[door] : doorFrom[door];
      if (this.cross(door, far)) this.enter(far, door);
    }
  }

  private visit(room: number): void {
    const { setup, plan, now } = this.world;
    this.takeKeys(room);
    this.flood.step(plan, (door, far) => {
      if (now.isUnlocked(door)) return this.cross(door, far);
      if (this.opener[door] !== NONE) this.unlockable.push(door);
      return false;
    });
    this.escapeesMet += now.escapeesIn[room];
    while (this.followers < Math.min(setup.leadership, this.escapeesMet - 1)) {
      for (const [far, door] of this.held.get(++this.followers) ?? []) this.enter(far, door);
    }
  }

  private takeKeys(place: number): void {
    const { setup, now } = this.world;
    for (let key = now.firstKey(place); key !== NONE && setup.capacity > 0; key = now.nextKey(key)) {
      const door = setup.keyDoor[key];
      if (this.opener[door] !== NONE || door === this.assumptions.without || now.isUnlocked(door)) continue;
      this.opener[door] = key;
      if (this.flood.has(setup.doorFrom[door]) || this.flood.has(setup.doorTo[door])) this.unlockable.push(door);
    }
  }

  /** Whether the room behind an open door can be entered now. One with too many guards is held for later. */
  private cross(door: number, far: number): boolean {
    const { setup, now } = this.world;
    this.doors[door] = 1;
    if (door === setup.exit || this.flood.has(far)) return false;
    const needed = this.assumptions.guardsHold ? now.guardsIn[far] - now.escapeesIn[far] : 0;
    if (needed <= this.followers) return true;
    if (this.held.get(needed)?.push([far, door]) === undefined) this.held.set(needed, [[far, door]]);
    return false;
  }

  private enter(room: number, door: number): void {
    this.flood.add(room, door, this.flood.placeOf(farSide(this.world.setup, door, room)));
  }
}
