import { Flood } from "../flood.js";
import type { FloorPlan } from "../rules/floor-plan.js";
import type { Position } from "../rules/position.js";
import type { World } from "../rules/world.js";
import { NONE } from "../setup.js";

/** In place of a number of doors or rooms. */
export const UNLIMITED = 1_000_000_000;

/** A flood that grows a ring at a time. */
class Rings extends Flood {
  /** How many doors the outermost ring has. Its rooms are those that have not been tried. */
  edgeDoors = 0;
}

/** Finds shortest ways from both ends at once, always from the end with fewer doors, so that a hub is rarely scanned. */
export class Wayfinder {
  private readonly plan: FloorPlan;
  private readonly now: Position;
  private readonly exit: number;
  private readonly ahead: Rings;
  private readonly behind: Rings;
  /** Where the last search met itself: a room of the flood ahead, and its door into the flood behind. */
  private lastRoom = NONE;
  private lastDoor = NONE;

  constructor({ setup, plan, now }: World) {
    this.plan = plan;
    this.now = now;
    this.exit = setup.exit;
    this.ahead = new Rings(setup.rooms);
    this.behind = new Rings(setup.rooms);
  }

  /**
   * The lowest door that begins a shortest way between two different rooms, through unlocked doors but the exit. It is
   * `NONE` if there is no way of at most `maxDoors` through the `maxRooms` rooms nearest to `from`.
   */
  firstDoor(from: number, to: number, maxDoors: number, maxRooms: number): number {
    if (!this.search(from, to, maxDoors, maxRooms)) return NONE;
    return this.lastRoom === from ? this.lastDoor : this.ahead.firstDoorTo(this.lastRoom);
  }

  /** That door, and those that would be first from each room after it, for about half of the way. Empty if there is none. */
  firstDoors(from: number, to: number): number[] {
    return this.search(from, to, UNLIMITED, UNLIMITED) ? [...this.ahead.wayTo(this.lastRoom), this.lastDoor] : [];
  }

  private search(from: number, to: number, maxDoors: number, maxRooms: number): boolean {
    const { ahead, behind } = this;
    this.begin(ahead, from);
    this.begin(behind, to);
    for (let length = 1; length <= maxDoors; length++) {
      const smaller = ahead.edgeDoors <= behind.edgeDoors ? ahead : behind;
      if (this.meet(smaller, smaller === ahead ? behind : ahead)) return true;
      if (length === maxDoors || !this.grow(maxRooms === UNLIMITED ? smaller : ahead, maxRooms)) break;
    }
    return false;
  }

  private begin(rings: Rings, room: number): void {
    const { doorsStart } = this.plan;
    rings.begin(room);
    rings.edgeDoors = doorsStart[room + 1] - doorsStart[room];
  }

  /**
   * Whether one more door joins the two floods. Of several, it takes the lowest door of the room that the flood ahead
   * reached first, since the way to that room has the lowest doors.
   */
  private meet(rings: Rings, other: Rings): boolean {
    const { ahead, now, exit } = this;
    const { doorsStart, doors, beyond } = this.plan;
    let earliest = UNLIMITED;
    for (let at = rings.tried; at < rings.size; at++) {
      const room = rings.rooms[at];
      for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) {
        if (!other.has(beyond[i]) || doors[i] === exit || !now.isUnlocked(doors[i])) continue;
        const near = rings === ahead ? room : beyond[i];
        const place = ahead.placeOf(near);
        if (place > earliest || (place === earliest && doors[i] > this.lastDoor)) continue;
        earliest = place;
        this.lastRoom = near;
        this.lastDoor = doors[i];
      }
    }
    return earliest !== UNLIMITED;
  }

  /** False if there is no further ring. The loop is its own, since `Flood.step` makes a search slower by a third. */
  private grow(rings: Rings, maxRooms: number): boolean {
    const { now, exit } = this;
    const { doorsStart, doors, beyond } = this.plan;
    const end = rings.size;
    let edgeDoors = 0;
    for (let at = rings.tried; at < end; at++) {
      const room = rings.rooms[at];
      for (let i = doorsStart[room]; i < doorsStart[room + 1] && rings.size < maxRooms; i++) {
        const far = beyond[i];
        if (doors[i] === exit || rings.has(far) || !now.isUnlocked(doors[i])) continue;
        rings.add(far, doors[i], at);
        edgeDoors += doorsStart[far + 1] - doorsStart[far];
      }
    }
    rings.tried = end;
    rings.edgeDoors = edgeDoors;
    return rings.size > end;
  }
}
