import { NONE } from "../setup.js";

/** The queue of a breadth-first search over rooms. It is reused, and each search costs only the rooms that it reaches. */
export class Flood {
  size = 0;
  /** In the order in which they were reached. */
  readonly rooms: Int32Array;
  /** Beside `rooms`: the door by which the way there leaves the first room. */
  readonly firstDoors: Int32Array;
  private readonly reached: Uint8Array;

  constructor(roomCount: number) {
    this.rooms = new Int32Array(roomCount);
    this.firstDoors = new Int32Array(roomCount);
    this.reached = new Uint8Array(roomCount);
  }

  begin(room: number): void {
    for (let at = 0; at < this.size; at++) this.reached[this.rooms[at]] = 0;
    this.size = 0;
    this.add(room, NONE);
  }

  has(room: number): boolean {
    return this.reached[room] === 1;
  }

  add(room: number, firstDoor: number): void {
    if (this.reached[room] === 1) return;
    this.reached[room] = 1;
    this.rooms[this.size] = room;
    this.firstDoors[this.size++] = firstDoor;
  }
}
