import type { Scene } from "../../../../core/scene.js";
import { keyOf, type Point } from "./canvas.js";

/** Where each place is, by id. Any two are at least 1 apart, across or down. */
export type Layout = ReadonlyMap<number, Point>;

/** Coordinates nearer than this would have to be spread over many screens. */
const NEAREST_USABLE = 0.3;
const TIDYING_PASSES = 6;

/**
 * The scene's own coordinates if every place has usable ones, and otherwise cells of a lattice that keep linked places
 * close. A place that is in `before` stays where it was, so that the map holds still while it grows.
 */
export function layOut(scene: Scene, before: Layout): Layout {
  return givenLayout(scene) ?? new Lattice(scene, before).cells;
}

function givenLayout({ places }: Scene): Layout | undefined {
  const spots = places.flatMap(({ id, at }) => (at === undefined ? [] : [{ id, x: at[0], y: at[1] }]));
  let nearest = Number.POSITIVE_INFINITY;
  for (const [i, a] of spots.entries())
    for (const b of spots.slice(0, i)) nearest = Math.min(nearest, Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)));
  if (spots.length < places.length || nearest < NEAREST_USABLE) return undefined;
  const unit = spots.length > 1 ? nearest : 1;
  return new Map(spots.map(({ id, x, y }) => [id, { x: x / unit, y: y / unit }]));
}

class Lattice {
  readonly cells = new Map<number, Point>();
  private readonly tenants = new Map<string, number>();
  private readonly neighbours: Map<number, Set<number>>;
  /** Places gather round it, which keeps the map compact. */
  private readonly middle: Point;

  constructor({ places, links, focus }: Scene, before: Layout) {
    this.neighbours = new Map(places.map(({ id }) => [id, new Set()]));
    for (const { from, to, exit } of links)
      if (to !== null && to !== from && !exit && this.neighbours.has(from) && this.neighbours.has(to)) {
        this.neighbours.get(from)?.add(to);
        this.neighbours.get(to)?.add(from);
      }
    for (const { id } of places) {
      const spot = before.get(id);
      const cell = spot && { x: Math.round(spot.x), y: Math.round(spot.y) };
      if (cell !== undefined && !this.tenants.has(keyOf(cell))) this.put(id, cell);
    }
    this.middle = this.cells.get(focus ?? -1) ?? [...this.cells.values()][0] ?? { x: 0, y: 0 };
    const newcomers = new Set(this.outwardOrder().filter((id) => !this.cells.has(id)));
    for (const id of newcomers) this.settle(id);
    for (let pass = 0; pass < TIDYING_PASSES; pass++) for (const id of newcomers) this.improve(id, newcomers);
  }

  /** Breadth first from what is already placed, so that each place can be put beside a neighbour. */
  private outwardOrder(): number[] {
    const order = new Set<number>();
    for (const start of [...this.cells.keys(), ...this.neighbours.keys()]) {
      if (order.has(start)) continue;
      const reached = new Set([start]);
      for (const id of reached) for (const next of this.neighbours.get(id) ?? []) reached.add(next);
      for (const id of reached) order.add(id);
    }
    return [...order];
  }

  private put(id: number, cell: Point): void {
    this.cells.set(id, cell);
    this.tenants.set(keyOf(cell), id);
  }

  private placedNeighbours(id: number): Point[] {
    return [...(this.neighbours.get(id) ?? [])].flatMap((other) => this.cells.get(other) ?? []);
  }

  /** How badly a place lies in a cell. */
  private strain(id: number, { x, y }: Point): number {
    const pull = 0.03 * (1.5 * (x - this.middle.x) ** 2 + (y - this.middle.y) ** 2);
    return this.placedNeighbours(id).reduce((sum, to) => sum + (Math.abs(to.x - x) + Math.abs(to.y - y)) ** 1.5, pull);
  }

  private settle(id: number): void {
    const anchor = this.placedNeighbours(id)[0] ?? this.middle;
    for (let reach = 2; !this.cells.has(id); reach *= 2) {
      const free = around(anchor, reach).filter((cell) => !this.tenants.has(keyOf(cell)));
      const strains = free.map((cell) => this.strain(id, cell));
      if (free.length > 0) this.put(id, free[strains.indexOf(Math.min(...strains))]);
    }
  }

  /** Moves a place to a nearby cell, or swaps it with the newcomer there, wherever that eases the two. */
  private improve(id: number, movable: ReadonlySet<number>): void {
    for (const to of around(this.cells.get(id) as Point, 2)) {
      const from = this.cells.get(id) as Point;
      const other = this.tenants.get(keyOf(to));
      if (other === id || (other !== undefined && !movable.has(other))) continue;
      const arrange = (mine: Point, theirs: Point): number => {
        this.tenants.delete(keyOf(theirs));
        this.put(id, mine);
        if (other === undefined) return this.strain(id, mine);
        this.put(other, theirs);
        return this.strain(id, mine) + this.strain(other, theirs);
      };
      if (arrange(from, to) <= arrange(to, from)) arrange(from, to);
    }
  }
}

function around({ x, y }: Point, reach: number): Point[] {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => reach - i);
  return steps.flatMap((down) => steps.map((across) => ({ x: x + across, y: y + down })));
}
