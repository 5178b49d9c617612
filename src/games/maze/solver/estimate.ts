import { Flood } from "../flood.js";
import { CARRIED } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { sidesOf } from "../setup.js";
import { hasGuards, Reach } from "./reach.js";

/** No way at all. */
export const FAR: number = 1 << 24;
/** Beyond these, working out which lock depends on which costs more than it saves. */
const MAX_LOCKS = 30;
const MAX_ROOMS = 2048;

interface Lock {
  readonly door: number;
  readonly sides: readonly number[];
  readonly keys: readonly number[];
}

/**
 * A lower bound on the commands that a win still takes: the longest chain of walks from key to door to key that cannot
 * be avoided, and the handling of those keys. It ignores guards, except that being caught is a step home.
 */
export class Estimate {
  private readonly locks: readonly Lock[];
  /** By room, and for the exit: a bit for each lock without which it is out of reach. */
  private readonly roomNeeds: Int32Array;
  private exitNeeds = 0;
  private readonly exitSides: readonly number[];
  /** By room, when first needed: the distance to it from each other room. */
  private readonly distances: (Int32Array | undefined)[] = [];
  /** By lock: the fewest steps after which it can be unlocked. */
  private readonly stepsTo: Int32Array;
  private readonly flood: Flood;
  private readonly guarded: boolean;
  private mayGoHome = false;

  constructor(
    private readonly world: World,
    private readonly reach: Reach,
  ) {
    const { setup } = world;
    const sidesInReach = (door: number): number[] => sidesOf(setup, door).filter((room) => reach.rooms[room] === 1);
    const tracked = reach.locks.length <= MAX_LOCKS && setup.rooms <= MAX_ROOMS ? reach.locks : [];
    this.locks = tracked.map((door) => ({
      door,
      sides: sidesInReach(door),
      keys: [...setup.keyDoor.keys()].filter((key) => setup.keyDoor[key] === door),
    }));
    this.exitSides = sidesInReach(setup.exit);
    this.flood = new Flood(setup.rooms);
    this.guarded = hasGuards(setup);
    this.stepsTo = new Int32Array(tracked.length);
    this.roomNeeds = new Int32Array(setup.rooms);
    for (const [lock, door] of tracked.entries()) {
      const less = new Reach(world, { without: door });
      for (let room = 0; room < setup.rooms; room++) if (less.rooms[room] === 0) this.roomNeeds[room] |= 1 << lock;
      if (!less.includesExit) this.exitNeeds |= 1 << lock;
    }
  }

  /** A bit for each of its locks that is unlocked. */
  unlockedNow(): number {
    const { locks, world } = this;
    let bits = 0;
    for (let lock = 0; lock < locks.length; lock++) if (world.now.isUnlocked(locks[lock].door)) bits |= 1 << lock;
    return bits;
  }

  /**
   * For the world as it stands, which must have come from the one that this was made for. `opened` are the locks that
   * have been unlocked on the way, even if they were locked again: the player may be on either side of those.
   */
  commandsLeft(opened: number): number {
    const { setup, now } = this.world;
    this.mayGoHome = this.guarded && now.caught + 1 < setup.lives;
    let locked = 0;
    let steps = 0;
    let unlocks = 0;
    let pickups = 0;
    for (let lock = 0; lock < this.locks.length; lock++) {
      const { door, sides, keys } = this.locks[lock];
      if (opened & (1 << lock)) continue;
      let withKey = FAR;
      let inHand = false;
      for (const key of keys) {
        const place = now.keyPlace[key];
        if (place === CARRIED) inHand = true;
        else withKey = Math.min(withKey, this.arrival(place, locked) + this.toNearest(place, sides));
      }
      this.stepsTo[lock] = Math.max(inHand ? 0 : withKey, this.soonest(sides, locked));
      locked |= 1 << lock;
      if ((this.exitNeeds & (1 << lock)) === 0) continue;
      unlocks++;
      if (!inHand) pickups++;
      if (door === setup.exit) steps = this.stepsTo[lock];
    }
    const drops = Math.max(0, now.carried + pickups - setup.capacity);
    return Math.max(steps, this.soonest(this.exitSides, locked)) + unlocks + pickups + drops + 1;
  }

  private soonest(rooms: readonly number[], locked: number): number {
    let least = FAR;
    for (const room of rooms) least = Math.min(least, this.arrival(room, locked));
    return least;
  }

  private toNearest(from: number, rooms: readonly number[]): number {
    let least = FAR;
    for (const room of rooms) least = Math.min(least, this.steps(from, room));
    return least;
  }

  /** The fewest steps to a room, by way of those of the `locked` locks that it lies behind. */
  private arrival(room: number, locked: number): number {
    const { setup, now } = this.world;
    let most = this.steps(now.room[setup.player], room);
    for (let needs = this.roomNeeds[room] & locked; needs !== 0; needs &= needs - 1) {
      const lock = 31 - Math.clz32(needs & -needs);
      let onward = FAR;
      for (const side of this.locks[lock].sides) onward = Math.min(onward, this.steps(side, room));
      most = Math.max(most, this.stepsTo[lock] + onward);
    }
    return Math.min(most, FAR);
  }

  private steps(from: number, to: number): number {
    const { creatureHome, player } = this.world.setup;
    const distance = this.distances[to] ?? this.measure(to);
    return this.mayGoHome ? Math.min(distance[from], 1 + distance[creatureHome[player]]) : distance[from];
  }

  private measure(to: number): Int32Array {
    const { setup, plan } = this.world;
    const flood = this.flood.begin(to);
    flood.spread(plan, (door) => door !== setup.exit && this.reach.doors[door] === 1);
    const distance = new Int32Array(setup.rooms).fill(FAR);
    for (const room of flood.reached()) distance[room] = flood.distanceTo(room);
    this.distances[to] = distance;
    return distance;
  }
}
