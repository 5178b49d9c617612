import { NONE } from "../setup.js";

/** The queue of a breadth-first search over rooms. It is reused, and each search costs only the rooms that it reaches. */
export class Flood {
  size = 0;
  /** In the order in which they were reached. */
  readonly rooms: Int32Array;
  /** Beside `rooms`: the door by which the way there leaves the first room. */
  readonly firstDoors: Int32Array;
  /** By room: one more than its place in `rooms`, or 0. */
  private readonly places: Int32Array;

  constructor(roomCount: number) {
    this.rooms = new Int32Array(roomCount);
    this.firstDoors = new Int32Array(roomCount);
    this.places = new Int32Array(roomCount);
  }

  begin(room: number): void {
    for (let at = 0; at < this.size; at++) this.places[this.rooms[at]] = 0;
    this.size = 0;
    this.add(room, NONE);
  }

  has(room: number): boolean {
    return this.places[room] !== 0;
  }

  /** Its place in `rooms`, or `NONE`. */
  placeOf(room: number): number {
    return this.places[room] - 1;
  }

  /** The room must be new to it. */
  add(room: number, firstDoor: number): void {
    this.rooms[this.size] = room;
    this.firstDoors[this.size++] = firstDoor;
    this.places[room] = this.size;
  }
}
