import type { Position } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { farSide, NONE, type Setup } from "../setup.js";
import type { Wayfinder } from "./wayfinder.js";

/** Past this many doors in all, it forgets them and starts again. */
const MOST_DOORS = 2_000_000;

/** Shortest ways of any length, which are kept until a lock turns. A guard on a route asks for the same ones lap after lap. */
export class KnownWays {
  private readonly setup: Setup;
  private readonly now: Position;
  /** By the room to be reached, and then by the room to be left: the door to take, or `NONE`. */
  private readonly doors = new Map<number, Map<number, number>>();
  private count = 0;
  /** The locks as they were for those ways, and the batch of decisions in which they were last looked at. */
  private locks: Int32Array | undefined;
  private serial = 0;

  constructor(
    { setup, now }: World,
    private readonly wayfinder: Wayfinder,
  ) {
    this.setup = setup;
    this.now = now;
  }

  /** The `Wayfinder`'s first door between two different rooms. */
  firstDoor(from: number, to: number, serial: number): number {
    if (serial !== this.serial) this.checkLocks();
    this.serial = serial;
    return this.doors.get(to)?.get(from) ?? this.learn(from, to);
  }

  private checkLocks(): void {
    const { unlockedBits } = this.now;
    const { locks } = this;
    let word = 0;
    while (word < unlockedBits.length && unlockedBits[word] === locks?.[word]) word++;
    if (word === unlockedBits.length && this.count < MOST_DOORS) return;
    this.locks = unlockedBits.slice();
    this.doors.clear();
    this.count = 0;
  }

  private learn(from: number, to: number): number {
    const way = this.wayfinder.firstDoors(from, to);
    const doors = this.doors.get(to) ?? new Map<number, number>();
    this.doors.set(to, doors.set(from, NONE));
    let room = from;
    for (const door of way) {
      doors.set(room, door);
      room = farSide(this.setup, door, room);
    }
    this.count += way.length + 1;
    return way[0] ?? NONE;
  }
}
