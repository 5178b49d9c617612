import type { Columns } from "../../../core/columns.js";
import { farSide, type Layout, OUTSIDE } from "../setup.js";

/** In `remoteness`: no doors at all join this room to the exit. */
const CUT_OFF = 0;

/** The indexes of a layout that never change. */
export interface FloorPlan {
  /** A room's doors are `doors[i]` for `doorsStart[room] <= i < doorsStart[room + 1]`, lowest first, each once. */
  readonly doorsStart: Int32Array;
  readonly doors: Int32Array;
  /** Beside `doors`: where each leads. */
  readonly beyond: Int32Array;
  /**
   * By room: 1 at the exit, and growing by one a door. Each door that starts locked counts for more than any walk
   * around it, so going downhill finds an open way where there is one. Zero where there is no way at all.
   */
  readonly remoteness: Int32Array;
}

export function openFloorPlan(layout: Layout, columns: Columns): FloorPlan {
  const { rooms, doorFrom, doorTo } = layout;
  const hasTwoRooms = (door: number): boolean => doorTo[door] !== OUTSIDE && doorTo[door] !== doorFrom[door];
  const doorsStart = columns.fixed("doorsStart", rooms + 1, (start) => {
    for (let door = 0; door < doorFrom.length; door++) {
      start[doorFrom[door] + 1]++;
      if (hasTwoRooms(door)) start[doorTo[door] + 1]++;
    }
    for (let room = 0; room < rooms; room++) start[room + 1] += start[room];
  });
  const doors = columns.fixed("doors", doorsStart[rooms], (list) => {
    const next = doorsStart.slice();
    for (let door = 0; door < doorFrom.length; door++) {
      list[next[doorFrom[door]]++] = door;
      if (hasTwoRooms(door)) list[next[doorTo[door]]++] = door;
    }
  });
  const beyond = columns.fixed("beyond", doors.length, (list) => {
    for (let room = 0; room < rooms; room++) {
      for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) list[i] = farSide(layout, doors[i], room);
    }
  });
  const remoteness = columns.fixed("remoteness", rooms, (column) =>
    measureFromExit(layout, { doorsStart, doors, beyond, remoteness: column }),
  );
  return { doorsStart, doors, beyond, remoteness };
}

export function doorsOf({ doors, doorsStart }: FloorPlan, room: number): number[] {
  return Array.from(doors.subarray(doorsStart[room], doorsStart[room + 1]));
}

/** Gives the same number to rooms that these doors join. The exit joins none. It is union-find. */
export function joinedParts(layout: Layout, joins: (door: number) => boolean): (room: number) => number {
  const parent = Int32Array.from({ length: layout.rooms }, (_, room) => room);
  const partOf = (room: number): number => {
    let at = room;
    for (; parent[at] !== at; at = parent[at]) parent[at] = parent[parent[at]];
    return at;
  };
  for (const [door, from] of layout.doorFrom.entries()) {
    if (door !== layout.exit && joins(door)) parent[partOf(from)] = partOf(layout.doorTo[door]);
  }
  return partOf;
}

/** Floods through unlocked doors, then through the locked doors at the edge of that flood, and so on. */
function measureFromExit(layout: Layout, { doorsStart, doors, beyond, remoteness }: FloorPlan): void {
  const queue = new Int32Array(layout.rooms);
  let size = 0;
  const reach = (room: number, distance: number): void => {
    if (room === OUTSIDE || remoteness[room] !== CUT_OFF) return;
    remoteness[room] = distance;
    queue[size++] = room;
  };
  const spread = (room: number, unlocked: number, distance: number): void => {
    for (let i = doorsStart[room]; i < doorsStart[room + 1]; i++) {
      if (layout.doorUnlocked[doors[i]] === unlocked) reach(beyond[i], distance);
    }
  };
  reach(layout.doorFrom[layout.exit], 1);
  reach(layout.doorTo[layout.exit], 1);
  for (let first = 0; first < size; ) {
    for (let at = first; at < size; at++) spread(queue[at], 1, remoteness[queue[at]] + 1);
    const end = size;
    for (; first < end; first++) spread(queue[first], 0, remoteness[queue[end - 1]] + 1);
  }
}
