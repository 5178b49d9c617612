// The classic random networks. A seed's network is part of its run, so how these use the dice must never change.
import type { Dice } from "./dice.js";
import { InputError } from "./errors.js";
import { grouped, unknownName } from "./words.js";

export interface DrawnShape {
  readonly nodes: number;
  /** How many links a node has, on average. It cannot have more than there are other nodes. */
  readonly degree: number;
  /** Erdős and Rényi's, which is the default; Watts and Strogatz's; or Barabási and Albert's. */
  readonly shape?: "random" | "small-world" | "scale-free";
  /** In a small world, the chance that a link leaves the ring for a random node. The default is 0.1. */
  readonly rewire?: number;
}

/** Each takes a degree that its nodes can have, and adds links to the list. */
type Drawer = (list: LinkList, shape: Required<DrawnShape>, dice: Dice) => void;

const DRAWERS: Readonly<Record<string, Drawer>> = {
  random: drawRandom,
  "small-world": drawSmallWorld,
  "scale-free": drawScaleFree,
};
const MAX_LINKS = 20_000_000;
/** A link is left in the ring if so many tries find no node that it could go to. */
const REWIRING_TRIES = 32;

/** The room that a drawn network needs. The chance that it has more links than this is below 1 in 10^20. */
export function mostLinks({ nodes, degree, shape = "random", rewire = 0 }: DrawnShape): number {
  if (!(Number.isInteger(nodes) && nodes >= 0 && degree >= 0))
    throw new RangeError("a network needs its `links`, or else a whole number of `nodes` and a `degree` from 0");
  if (!Object.hasOwn(DRAWERS, shape)) throw new RangeError(unknownName("shape", String(shape), Object.keys(DRAWERS)));
  if (!(rewire >= 0 && rewire <= 1)) throw new RangeError(`\`rewire\` is a chance from 0 to 1, and not ${rewire}`);
  const expected = (nodes * possible(degree, nodes)) / 2;
  if (expected <= MAX_LINKS) return Math.ceil(expected + 10 * Math.sqrt(expected) + 50);
  throw new InputError(
    `A network of ${grouped(nodes)} nodes with the degree ${degree} has more than ${grouped(MAX_LINKS)} links, which is the limit.`,
  );
}

/** The ends of the links, pair by pair. */
export function drawLinks(given: DrawnShape, dice: Dice): Int32Array {
  const { nodes, degree, shape = "random", rewire = 0.1 } = given;
  const list = new LinkList(mostLinks(given));
  if (nodes > 1 && degree > 0) DRAWERS[shape](list, { nodes, degree: possible(degree, nodes), shape, rewire }, dice);
  return list.ends.subarray(0, list.length);
}

function possible(degree: number, nodes: number): number {
  return Math.min(degree, Math.max(0, nodes - 1));
}

class LinkList {
  readonly ends: Int32Array;
  /** How many ends there are so far. */
  length = 0;

  constructor(most: number) {
    this.ends = new Int32Array(2 * most);
  }

  add(from: number, to: number): void {
    if (this.length === this.ends.length) throw new RangeError("the network drew more links than it has room for");
    this.ends[this.length++] = from;
    this.ends[this.length++] = to;
  }
}

/** Links each pair with the same chance. It draws how many pairs to pass over, so its time goes by the links. */
function drawRandom(list: LinkList, { nodes, degree }: Required<DrawnShape>, dice: Dice): void {
  const drawGap = gapsFor(degree / (nodes - 1), dice);
  for (let node = 1, other = drawGap(); ; other += 1 + drawGap()) {
    while (other >= node && node < nodes) other -= node++;
    if (node === nodes) return;
    list.add(node, other);
  }
}

/**
 * Draws how many failures come before a success. The usual way takes a logarithm, whose last bit differs between
 * JavaScript engines. This finds the same number a binary digit at a time, by multiplying.
 */
function gapsFor(chance: number, dice: Dice): () => number {
  if (1 - chance === 1) return () => Number.POSITIVE_INFINITY;
  // The chances of 1, 2, 4 and so on failures in a row, as far as the dice can tell them from 0.
  const runs: number[] = [];
  for (let run = 1 - chance; run >= 1e-10; run *= run) runs.push(run);
  return () => {
    const drawn = 1 - dice.real();
    let gap = 0;
    for (let digit = runs.length - 1, reached = 1; digit >= 0; digit--) {
      const further = reached * runs[digit];
      gap *= 2;
      if (further < drawn) continue;
      reached = further;
      gap++;
    }
    return gap;
  };
}

/** A ring in which each node is linked to its nearest, and then some links go to a random node instead. */
function drawSmallWorld(list: LinkList, { nodes, degree, rewire }: Required<DrawnShape>, dice: Dice): void {
  const { ends } = list;
  const firsts = new Int32Array(nodes + 1);
  for (let node = 0; node < nodes; node++) {
    for (let step = roundAtRandom(degree / 2, dice); step > 0; step--) list.add(node, (node + step) % nodes);
    firsts[node + 1] = list.length;
  }
  const leadsTo = (from: number, to: number): boolean => {
    for (let at = firsts[from]; at < firsts[from + 1]; at += 2) if (ends[at + 1] === to) return true;
    return false;
  };
  for (let at = 0; at < list.length; at += 2) {
    if (!dice.chance(rewire)) continue;
    const node = ends[at];
    for (let tries = 0; tries < REWIRING_TRIES; tries++) {
      const other = dice.below(nodes);
      if (other === node || leadsTo(node, other) || leadsTo(other, node)) continue;
      ends[at + 1] = other;
      break;
    }
  }
}

/** Each node in turn links to earlier ones, which it picks in proportion to the links that they have. */
function drawScaleFree(list: LinkList, { nodes, degree }: Required<DrawnShape>, dice: Dice): void {
  const pickedBy = new Int32Array(nodes);
  // The first nodes are all linked, so that there are always enough to pick from.
  const founders = Math.max(2, Math.ceil(degree));
  for (let node = 1; node < founders; node++) for (let other = 0; other < node; other++) list.add(node, other);
  for (let node = founders; node < nodes; node++) {
    const earlierEnds = list.length;
    for (let left = roundAtRandom(degree / 2, dice); left > 0; ) {
      const other = list.ends[dice.below(earlierEnds)];
      if (pickedBy[other] === node) continue;
      pickedBy[other] = node;
      list.add(node, other);
      left--;
    }
  }
}

/** 2.25 is 3 in a quarter of the cases, and otherwise 2. */
function roundAtRandom(value: number, dice: Dice): number {
  return Math.floor(value) + Number(dice.chance(value % 1));
}
