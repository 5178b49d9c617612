import type { Dice } from "../../../core/dice.js";
import { NONE } from "../setup.js";

/** How often growth goes on from the newest room, which makes corridors, and not from any, which makes branches. */
const WINDING = 0.75;

/** Rooms on a grid, row by row, and a tree that joins each to a neighbour. */
export interface Tree {
  readonly width: number;
  /** Every room after its parent. The first is the root and the last is a leaf. */
  readonly order: Int32Array;
  readonly parent: Int32Array;
}

export function growTree(rooms: number, dice: Dice): Tree {
  const width = Math.ceil(Math.sqrt(rooms * 1.4));
  const order = new Int32Array(rooms);
  const parent = new Int32Array(rooms).fill(NONE);
  const grown = new Uint8Array(rooms);
  const growing = new Int32Array(rooms);
  const choices = new Int32Array(4);
  let count = 0;
  const offer = (room: number): void => {
    if (room >= 0 && room < rooms && grown[room] === 0) choices[count++] = room;
  };
  grown[0] = 1;
  for (let size = 1, active = 1; size < rooms; ) {
    const at = dice.chance(WINDING) ? active - 1 : dice.below(active);
    const room = growing[at];
    count = 0;
    offer(room - width);
    offer(room + width);
    if (room % width > 0) offer(room - 1);
    if (room % width < width - 1) offer(room + 1);
    if (count === 0) {
      growing[at] = growing[--active];
      continue;
    }
    const next = choices[dice.below(count)];
    grown[next] = 1;
    parent[next] = room;
    order[size++] = next;
    growing[active++] = next;
  }
  return { width, order, parent };
}

/** Calls `visit` for each pair of neighbours on the grid that the tree does not join. A door there makes a loop. */
export function forEachWall({ width, parent }: Tree, visit: (one: number, other: number) => void): void {
  const consider = (one: number, other: number): void => {
    if (other < parent.length && parent[one] !== other && parent[other] !== one) visit(one, other);
  };
  for (let room = 0; room < parent.length; room++) {
    if (room % width < width - 1) consider(room, room + 1);
    consider(room, room + width);
  }
}
