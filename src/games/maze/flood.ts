import type { FloorPlan } from "./rules/floor-plan.js";
import { NONE, OUTSIDE } from "./setup.js";

/** Whether the way goes on from `room` to `far`. It is asked of each door of a room, even if `far` has been reached. */
export type Passable = (door: number, far: number, room: number) => boolean;

/**
 * The maze's breadth-first search. It tries a room's doors lowest first, which settles ties, and never goes outside.
 * It can be begun again, at the cost of only the rooms that it reached. It keeps no floor plan, since a player's view
 * holds one of these.
 */
export class Flood {
  size = 0;
  /** How many of its rooms have had their doors tried. */
  tried = 0;
  /** Up to `size`, in the order in which they were reached. An index into it is a place. */
  readonly rooms: Int32Array;
  /** By place: the door by which the room was reached, from which place, and after how many doors. */
  private readonly doors: Int32Array;
  private readonly parents: Int32Array;
  private readonly distances: Int32Array;
  /** By room: one more than its place, or 0. */
  private readonly places: Int32Array;

  constructor(roomCount: number) {
    this.rooms = new Int32Array(roomCount);
    this.doors = new Int32Array(roomCount);
    this.parents = new Int32Array(roomCount);
    this.distances = new Int32Array(roomCount);
    this.places = new Int32Array(roomCount);
  }

  /** Forgets the last search. Further starts can be added. */
  begin(start?: number): this {
    for (let at = 0; at < this.size; at++) this.places[this.rooms[at]] = 0;
    this.size = 0;
    this.tried = 0;
    if (start !== undefined) this.add(start);
    return this;
  }

  /** Goes on to the end, or to the nearest room that is a goal. Returns that room, or `NONE`. */
  spread(plan: FloorPlan, isPassable: Passable, isGoal?: (room: number) => boolean): number {
    while (this.tried < this.size) {
      const room = this.rooms[this.tried];
      if (isGoal?.(room)) return room;
      this.step(plan, isPassable);
    }
    return NONE;
  }

  /** Tries the doors of the next room. */
  step({ doorsStart, doors, beyond }: FloorPlan, isPassable: Passable): void {
    const at = this.tried++;
    const room = this.rooms[at];
    for (let i = doorsStart[room], end = doorsStart[room + 1]; i < end; i++) {
      if (isPassable(doors[i], beyond[i], room)) this.add(beyond[i], doors[i], at);
    }
  }

  /** Reaches a room, if it is new: through a door from the place `parent`, or else as a further start. */
  add(room: number, door: number = NONE, parent: number = NONE): void {
    if (room === OUTSIDE || this.has(room)) return;
    const at = this.size++;
    this.rooms[at] = room;
    this.doors[at] = door;
    this.parents[at] = parent;
    this.distances[at] = parent === NONE ? 0 : this.distances[parent] + 1;
    this.places[room] = at + 1;
  }

  has(room: number): boolean {
    return this.places[room] > 0;
  }

  reached(): number[] {
    return Array.from(this.rooms.subarray(0, this.size));
  }

  /** `NONE` if it has not been reached. */
  placeOf(room: number): number {
    return this.places[room] - 1;
  }

  /** In doors, or `NONE` if it has not been reached. */
  distanceTo(room: number): number {
    return this.has(room) ? this.distances[this.placeOf(room)] : NONE;
  }

  /** The doors from the start to a room that has been reached. */
  wayTo(room: number): number[] {
    const way: number[] = [];
    for (let at = this.placeOf(room); this.parents[at] !== NONE; at = this.parents[at]) way.push(this.doors[at]);
    return way.reverse();
  }

  /** The first door of that way, or `NONE` for a start. */
  firstDoorTo(room: number): number {
    let at = this.placeOf(room);
    while (this.distances[at] > 1) at = this.parents[at];
    return this.doors[at];
  }

  /** The last door of that way, or `NONE` for a start. */
  lastDoorTo(room: number): number {
    return this.doors[this.placeOf(room)];
  }
}
