import { activity, VISITS } from "./activity.js";
import type { Dice } from "./dice.js";
import { type DrawnShape, drawLinks, mostLinks } from "./random-links.js";
import { Space } from "./space.js";

/** Each is the names of its two ends. */
export type Links = readonly (readonly (string | number)[])[];

/** A list of links, which has a node for each name in it, or else how to draw a network anew for each run. */
export type NetworkShape = { readonly links: Links } | DrawnShape;

/** What a network needs of its world's `Columns`. */
interface NetworkColumns {
  fixed(name: string, length: number, fill: (column: Int32Array) => void): Int32Array;
  rules(name: string, length: number): Int32Array;
  derived(name: string, length: number): Int32Array;
}

/** Nodes, and links that work both ways. A link that is repeated, or joins a node to itself, adds nothing. */
export class Network extends Space {
  private readonly drawn: DrawnShape | undefined;
  private readonly names: readonly string[] | undefined;
  /** A node's neighbours lie here from `table[node]` up to `table[node + 1]`, after all those bounds. */
  private readonly table: Int32Array;

  constructor(columns: NetworkColumns, name: string, shape: NetworkShape) {
    const { links, ...drawn } = shape as { readonly links?: Links } & DrawnShape;
    const names = links && namesInLinks(links);
    const room = links?.length ?? mostLinks(drawn);
    super(names?.length ?? drawn.nodes, (length) => columns.derived(`${name} crowd`, length));
    const length = this.squares + 1 + 2 * room;
    this.names = names;
    if (links) {
      this.table = columns.fixed(name, length, (table) => tabulate(table, this.squares, endsOf(links)));
    } else {
      this.drawn = drawn;
      this.table = columns.rules(name, length);
    }
  }

  /** How many there are. They are its squares. */
  get nodes(): number {
    return this.squares;
  }

  get linkCount(): number {
    return (this.table[this.squares] - this.table[0]) / 2;
  }

  /** Its name in the list of links, or else its number. */
  name(node: number): string {
    this.requireNode(node);
    return this.names?.[node] ?? String(node);
  }

  /** The nodes that are linked to one, by number. */
  forEachNeighbour(node: number, visit: (neighbour: number) => void): void {
    this.requireNode(node);
    activity.words[VISITS]++;
    const { table } = this;
    for (let at = table[node]; at < table[node + 1]; at++) visit(table[at]);
  }

  distance(from: number, to: number): number {
    this.requireNode(to);
    return this.search(from, to).get(to) ?? Number.POSITIVE_INFINITY;
  }

  distancesFrom(node: number): number[] {
    const distances = new Array<number>(this.squares).fill(Number.POSITIVE_INFINITY);
    for (const [other, steps] of this.search(node)) distances[other] = steps;
    return distances;
  }

  /** For the engine, before a game's `start`. */
  draw(dice: Dice): void {
    if (this.drawn !== undefined) tabulate(this.table, this.squares, drawLinks(this.drawn, dice));
  }

  /** The distances of the nodes that can be reached, found nearest first until the goal is among them. */
  private search(from: number, goal?: number): Map<number, number> {
    this.requireNode(from);
    const distances = new Map([[from, 0]]);
    for (const [node, steps] of distances) {
      if (goal !== undefined && distances.has(goal)) break;
      for (const next of this.neighbours(node)) if (!distances.has(next)) distances.set(next, steps + 1);
    }
    return distances;
  }

  private requireNode(node: number): void {
    if (!this.has(node)) throw new RangeError(`the network has no node ${node}`);
  }
}

const namesByList = new WeakMap<Links, readonly string[]>();

/** The names in a list of links, in order of first appearance. That is how a network numbers its nodes. */
export function namesInLinks(links: Links): readonly string[] {
  const known = namesByList.get(links);
  if (known !== undefined) return known;
  if (!Array.isArray(links) || links.some((link) => !Array.isArray(link) || link.length !== 2))
    throw new RangeError('links must be a list of pairs. A file gives those if its option has `rows: "links"`');
  const names = new Set<string>();
  for (const [from, to] of links) names.add(String(from)).add(String(to));
  const listed = Object.freeze([...names]);
  namesByList.set(links, listed);
  return listed;
}

function endsOf(links: Links): Int32Array {
  const numbers = new Map(namesInLinks(links).map((name, node) => [name, node]));
  return new Int32Array(2 * links.length).map((_, at) => numbers.get(String(links[at >> 1][at & 1])) as number);
}

/** Fills an empty table from the ends of links, which come pair by pair. */
function tabulate(table: Int32Array, nodes: number, ends: Int32Array): void {
  table[0] = nodes + 1;
  for (let at = 0; at < ends.length; at++) table[ends[at] + 1]++;
  for (let node = 0; node < nodes; node++) table[node + 1] += table[node];
  const free = table.slice(0, nodes);
  for (let at = 0; at < ends.length; at++) table[free[ends[at]]++] = ends[at ^ 1];
  // Each node's neighbours are put in order, and close up where one is a repeat or the node itself.
  let kept = nodes + 1;
  for (let node = 0; node < nodes; node++) {
    const start = table[node];
    const end = table[node + 1];
    if (!isInOrder(table, start, end)) table.subarray(start, end).sort();
    table[node] = kept;
    for (let at = start, last = -1; at < end; at++) {
      const other = table[at];
      if (other !== last && other !== node) table[kept++] = other;
      last = other;
    }
  }
  table[nodes] = kept;
  table.fill(0, kept);
}

function isInOrder(table: Int32Array, start: number, end: number): boolean {
  for (let at = start + 1; at < end; at++) if (table[at - 1] > table[at]) return false;
  return true;
}
