import { type Dice, KeyedDice } from "../../../core/dice.js";
import { ESCAPEE, GUARD, type Layout, NONE, OUTSIDE, PLAYER, type Recipe } from "../setup.js";
import { forEachWall, growTree, type Tree } from "./tree.js";
import { Wards } from "./wards.js";

/** Of the walls inside a ward, the share that get a door. */
const LOOP_SHARE = 0.3;
/** One key in so many is for a short cut between wards, and not for a gate. */
const KEYS_PER_SHORT_CUT = 5;
/** Larger worlds get no places on the map: views draw only a neighbourhood of them. */
const MAX_MAPPED_ROOMS = 2000;

type Allowances = Pick<Layout, "capacity" | "leadership">;

/**
 * A world that can be won while nobody else moves, in linear time and memory. Each ward holds the key to the next, and
 * the last holds the exit's. Guards keep off the tree's paths to those, but for a few who are posted inside gates, each
 * after one more escapee to outnumber them with.
 */
export function generateLayout(recipe: Recipe, { capacity, leadership }: Allowances, seed: number): Layout {
  const { rooms } = recipe;
  const builder = new Builder(recipe, KeyedDice.from(seed));
  const { width } = builder.tree;
  return {
    rooms,
    ...builder.doorsAndKeys(),
    ...builder.creatures(leadership),
    player: 0,
    capacity,
    leadership,
    ...(rooms <= MAX_MAPPED_ROOMS && {
      roomAt: Array.from({ length: rooms }, (_, room) => [room % width, Math.floor(room / width)] as const),
    }),
  };
}

class Builder {
  readonly tree: Tree;
  private readonly wards: Wards;
  /** By room: 1 on the tree's paths from the start to whatever a win may need. */
  private readonly onRoute: Uint8Array;
  private readonly doorFrom: number[] = [];
  private readonly doorTo: number[] = [];
  /** The locked doors, each with the ward that holds its key. */
  private readonly locks: { readonly door: number; readonly keyWard: number }[] = [];

  constructor(
    private readonly recipe: Recipe,
    private readonly dice: Dice,
  ) {
    const { rooms, keys } = recipe;
    this.tree = growTree(rooms, dice);
    this.onRoute = new Uint8Array(rooms);
    this.wards = new Wards(this.tree, Math.max(0, keys - 1 - Math.floor(keys / KEYS_PER_SHORT_CUT)));
    // A small world may have neither a wall within a ward nor a key for a short cut. It gives up gates for a loop.
    while (!this.canLoop()) this.wards = new Wards(this.tree, this.wards.count - 2);
  }

  doorsAndKeys(): Pick<Layout, "doorFrom" | "doorTo" | "doorUnlocked" | "keyRoom" | "keyDoor" | "exit"> {
    const { tree, wards, dice, locks, recipe } = this;
    for (let room = 1; room < recipe.rooms; room++) {
      if (wards.isEntry(room)) this.addLockedDoor(tree.parent[room], room, wards.of[room] - 1);
      else this.addDoor(tree.parent[room], room);
    }
    locks.sort((one, other) => one.keyWard - other.keyWard);
    this.addLoops();
    const last = wards.count - 1;
    const lastRoom = this.keepClear(wards.deepRoom(last - dice.below(Math.min(3, last)), dice));
    const exit = recipe.keys > 0 ? this.addLockedDoor(lastRoom, OUTSIDE, last) : this.addDoor(lastRoom, OUTSIDE);
    const doorUnlocked = new Int32Array(this.doorFrom.length).fill(1);
    for (const { door } of locks) doorUnlocked[door] = 0;
    // Where there are more keys than doors to lock, the rest are copies.
    const lockOf = (key: number): (typeof locks)[number] => locks[key % locks.length];
    const byKey = new Int32Array(recipe.keys);
    return {
      doorFrom: Int32Array.from(this.doorFrom),
      doorTo: Int32Array.from(this.doorTo),
      doorUnlocked,
      keyRoom: byKey.map((_, key) => this.keepClear(wards.deepRoom(lockOf(key).keyWard, dice))),
      keyDoor: byKey.map((_, key) => lockOf(key).door),
      exit,
    };
  }

  /** The player, then the escapees, then the guards. Call it after `doorsAndKeys`, which marks the route. */
  creatures(leadership: number): Pick<Layout, "creatureHome" | "creatureKind" | "creatureTarget"> {
    const { wards, dice, tree } = this;
    const { rooms, guards, escapees } = this.recipe;
    const firstGuard = 1 + escapees;
    const creatureKind = new Int32Array(firstGuard + guards).fill(ESCAPEE).fill(GUARD, firstGuard).fill(PLAYER, 0, 1);
    const creatureHome = new Int32Array(creatureKind.length);
    const creatureTarget = new Int32Array(creatureKind.length).fill(NONE).fill(0, firstGuard);
    // A posted guard follows the player from then on, so each takes one more follower to get past.
    const posts = Math.min(leadership, escapees, Math.ceil(guards / 2), wards.count - 1);
    for (let post = 0; post < posts; post++) {
      const ward = Math.ceil(((post + 1) * wards.count) / (posts + 1) - 0.5);
      creatureHome[firstGuard + post] = wards.entries[ward];
      creatureHome[1 + post] = this.keepClear(wards.deepRoom(ward - 1, dice));
    }
    const aside = tree.order.filter((room) => this.onRoute[room] === 0);
    for (let escapee = 1 + posts; escapee < firstGuard; escapee++) {
      const room = dice.below(rooms);
      creatureHome[escapee] = wards.isEntry(room) ? wards.deepRoom(wards.of[room], dice) : room;
    }
    for (let guard = firstGuard + posts; guard < creatureKind.length; guard++) {
      creatureHome[guard] = aside[dice.below(aside.length)];
      if (dice.chance(0.5)) creatureTarget[guard] = dice.below(firstGuard);
    }
    // In the order of their homes, a tick of a huge world walks through memory in order.
    creatureHome.subarray(1, firstGuard).sort();
    creatureHome.subarray(firstGuard + posts).sort();
    return { creatureHome, creatureKind, creatureTarget };
  }

  /** The keys that neither a gate nor the exit needs. */
  private get spareKeys(): number {
    return Math.max(0, this.recipe.keys - this.wards.count);
  }

  /** Whether a door in this wall may be a short cut. The room that is kept to spare stays off the route. */
  private mayBeShortCut(one: number, other: number): boolean {
    const spare = this.tree.order[this.recipe.rooms - 1];
    return this.spareKeys > 0 && one !== spare && other !== spare;
  }

  private canLoop(): boolean {
    let found = false;
    forEachWall(this.tree, (one, other) => {
      found ||= this.wards.of[one] === this.wards.of[other] || this.mayBeShortCut(one, other);
    });
    return found;
  }

  /** Open doors within wards, and locked ones between them whose keys come too late to skip a gate. */
  private addLoops(): void {
    const { of } = this.wards;
    const within: number[] = [];
    const between: number[] = [];
    forEachWall(this.tree, (one, other) => {
      if (of[one] === of[other]) within.push(one, other);
      else if (this.mayBeShortCut(one, other)) between.push(one, other);
    });
    this.choosePairs(within, Math.ceil((within.length / 2) * LOOP_SHARE), (one, other) => this.addDoor(one, other));
    this.choosePairs(between, this.spareKeys, (one, other) =>
      this.addLockedDoor(one, other, Math.max(of[one], of[other])),
    );
  }

  /** Takes `count` pairs of a flat list at random, or all if there are fewer. */
  private choosePairs(pairs: readonly number[], count: number, take: (one: number, other: number) => void): void {
    for (let at = 0, wanted = count; at < pairs.length && wanted > 0; at += 2) {
      if (this.dice.below((pairs.length - at) / 2) >= wanted) continue;
      take(pairs[at], pairs[at + 1]);
      wanted--;
    }
  }

  private addDoor(from: number, to: number): number {
    this.doorTo.push(to);
    return this.doorFrom.push(from) - 1;
  }

  private addLockedDoor(from: number, to: number, keyWard: number): number {
    const door = this.addDoor(this.keepClear(from), this.keepClear(to));
    this.locks.push({ door, keyWard });
    return door;
  }

  /** Puts a room, and the tree's path to it, on the route. */
  private keepClear(room: number): number {
    for (let on = room; on >= 0 && this.onRoute[on] === 0; on = this.tree.parent[on]) this.onRoute[on] = 1;
    return room;
  }
}
