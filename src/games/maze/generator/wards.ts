import type { Dice } from "../../../core/dice.js";
import type { Tree } from "./tree.js";

/**
 * The tree cut into wards, each behind one gate. They are numbered depth first from the root's, which is the order in
 * which they are opened, so the walk from each to the next adds up to little.
 */
export class Wards {
  /** By room. */
  readonly of: Int32Array;
  /** By ward: the room just inside its gate. */
  readonly entries: number[] = [];
  /** The rooms of ward `w` are `members[i]` for `starts[w] <= i < starts[w + 1]`, from its entry outward. */
  private readonly members: Int32Array;
  private readonly starts: Int32Array;

  /** Makes at most `gates` cuts. The tree's last room is left out of every draw, to be sure of one room to spare. */
  constructor(tree: Tree, gates: number) {
    const { order, parent } = tree;
    const inner = gatesWithin(tree, gates);
    this.of = new Int32Array(order.length).fill(-1);
    for (const stack = [order[0]]; stack.length > 0; ) {
      const entry = stack.pop() as number;
      this.of[entry] = this.entries.push(entry) - 1;
      for (const next of inner.get(entry) ?? []) stack.push(next);
    }
    for (const room of order) if (this.of[room] < 0) this.of[room] = this.of[parent[room]];
    const drawn = order.subarray(0, -1);
    this.starts = new Int32Array(this.count + 1);
    for (const room of drawn) this.starts[this.of[room] + 1]++;
    for (let ward = 0; ward < this.count; ward++) this.starts[ward + 1] += this.starts[ward];
    this.members = new Int32Array(drawn.length);
    const next = this.starts.slice();
    for (const room of drawn) this.members[next[this.of[room]]++] = room;
  }

  get count(): number {
    return this.entries.length;
  }

  isEntry(room: number): boolean {
    return this.entries[this.of[room]] === room;
  }

  /** One of the later half of a ward's rooms. It is the entry only in a ward of one room. */
  deepRoom(ward: number, dice: Dice): number {
    const size = this.starts[ward + 1] - this.starts[ward];
    return this.members[this.starts[ward + 1] - 1 - dice.below(size >> 1)];
  }
}

/** Chooses the gates. For the entry of each ward, returns the entries of the wards whose gates are in it. */
function gatesWithin({ order, parent }: Tree, gates: number): Map<number, number[]> {
  // Wards come out larger than the least size, so there are more candidates than gates, and some are passed over.
  const least = Math.max(2, Math.floor((0.6 * order.length) / (gates + 1)));
  const size = new Int32Array(order.length).fill(1);
  const candidates: number[] = [];
  for (let i = order.length - 2; i > 0; i--) {
    const room = order[i];
    if (size[room] >= least) candidates.push(room);
    else size[parent[room]] += size[room];
  }
  const cuts = Math.min(gates, candidates.length);
  const isGate = new Uint8Array(order.length);
  for (let cut = 0; cut < cuts; cut++) isGate[candidates[Math.floor(((cut + 0.5) * candidates.length) / cuts)]] = 1;

  const inner = new Map<number, number[]>();
  const entryOf = new Int32Array(order.length).fill(order[0]);
  for (const room of order.subarray(1)) {
    const outer = entryOf[parent[room]];
    entryOf[room] = isGate[room] === 1 ? room : outer;
    if (isGate[room] === 1 && inner.get(outer)?.push(room) === undefined) inner.set(outer, [room]);
  }
  return inner;
}
