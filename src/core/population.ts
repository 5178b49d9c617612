import { NOBODY } from "./behaviour.js";
import type { Dice } from "./dice.js";
import type { Layer } from "./scene.js";
import { NOWHERE, type Space } from "./space.js";

/** What a population needs of its run. */
export interface Nursery {
  /** The tick being played. */
  readonly number: number;
  readonly states: {
    of(creature: number): string;
    /** All that `of` can give for a creature, each once, beginning with the state in which it starts. */
    allFor(creature: number): readonly string[];
  };
  /** Gives a creature a fresh machine, memory and place in the columns. `isReused`: a dead one had its number. */
  renew(creature: number, isReused: boolean, state?: string): void;
  /** Stops the run, because a population is full. */
  overflow(population: Population): never;
}

/** People who are colour-blind can tell these apart too. */
export const DOT_COLOURS: readonly string[] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/** The words of `counts`. `FREE` is one more than the first slot that a death has left, or 0. */
const [ALIVE, USED, FREE] = [0, 1, 2];

/**
 * The creatures of one kind, who are born and die, and may stand on a grid or a network. Their numbers run from `first`, and a dead
 * one's number is used again. Only the rules may change it.
 */
export class Population {
  private readonly counts: Int32Array;
  /** By slot: one more than the tick of birth. A free slot holds the next free one, as `FREE` does, negated. */
  private readonly born: Int32Array;
  private readonly square: Int32Array;
  /** Those on a square are a linked list. These hold one more than a slot, or 0. */
  private readonly head: Int32Array;
  private readonly next: Int32Array;
  /** It is looked up by those links, so that writing to the end of a list needs no test. */
  private readonly previous: Int32Array;

  constructor(
    readonly kind: string,
    readonly first: number,
    readonly capacity: number,
    readonly space: Space | undefined,
    private readonly nursery: Nursery,
    column: (name: string, length: number, isDerived?: boolean) => Int32Array,
  ) {
    const placed = space === undefined ? 0 : capacity;
    this.counts = column("counts", 3);
    this.born = column("born", capacity);
    this.square = column("square", placed);
    this.head = column("head", space?.squares ?? 0);
    this.next = column("next", placed);
    this.previous = column("previous", placed + 1, true);
  }

  /** How many are alive. */
  get count(): number {
    return this.counts[ALIVE];
  }

  /** No living one has this number or a higher. */
  get end(): number {
    return this.first + this.counts[USED];
  }

  has(creature: number): boolean {
    return this.born[creature - this.first] > 0;
  }

  /**
   * A birth, which returns the newborn's number. Its machine, memory and columns are fresh, and it decides from the next
   * round. Its machine starts in `state`, if that is given, which must have `meta: { birth: true }`.
   */
  add(square: number = NOWHERE, state?: string): number {
    const { counts, born } = this;
    if (counts[ALIVE] === this.capacity) this.nursery.overflow(this);
    const isReused = counts[FREE] > 0;
    const slot = isReused ? counts[FREE] - 1 : counts[USED]++;
    counts[FREE] = -born[slot];
    counts[ALIVE]++;
    born[slot] = this.nursery.number + 1;
    if (this.space !== undefined) this.place(slot, square, this.space);
    this.nursery.renew(this.first + slot, isReused, state);
    return this.first + slot;
  }

  /** A death. */
  remove(creature: number): void {
    const slot = this.slotOf(creature);
    if (this.space !== undefined) this.lift(slot, this.space);
    this.born[slot] = -this.counts[FREE];
    this.counts[FREE] = slot + 1;
    this.counts[ALIVE]--;
  }

  /** The tick of its birth, which is 0 for those of the start. */
  bornIn(creature: number): number {
    return this.born[this.slotOf(creature)] - 1;
  }

  squareOf(creature: number): number {
    return this.square[this.slotOf(creature)];
  }

  /** Moving to `NOWHERE` is staying put. Returns the square on which the creature then stands. */
  moveTo(creature: number, square: number): number {
    const slot = this.slotOf(creature);
    const space = this.placedOn();
    if (square === NOWHERE) return this.square[slot];
    this.lift(slot, space);
    this.place(slot, square, space);
    return square;
  }

  /** Those on a square, the latest to come first. */
  on(square: number): number[] {
    const found: number[] = [];
    for (let link = this.head[square]; link > 0; link = this.next[link - 1]) found.push(this.first + link - 1);
    return found;
  }

  /** One of those on a square, or `NOBODY`. */
  randomOn(square: number, dice: Dice): number {
    const { head, next } = this;
    let count = 0;
    for (let link = head[square]; link > 0; link = next[link - 1]) count++;
    if (count === 0) return NOBODY;
    let chosen = head[square];
    for (let skipped = dice.below(count); skipped > 0; skipped--) chosen = next[chosen - 1];
    return this.first + chosen - 1;
  }

  /** The living, by number. */
  all(): number[] {
    const { born, first } = this;
    const all = new Array<number>(this.count);
    // A branch on who is alive would be a coin toss.
    for (let slot = 0, found = 0; found < all.length; slot++) {
      all[found] = first + slot;
      found += +(born[slot] > 0);
    }
    return all;
  }

  /** Those of the living who pass a test, by number. */
  filter(passes: (creature: number) => boolean): number[] {
    const found: number[] = [];
    for (let creature = this.first, { end } = this; creature < end; creature++) {
      if (this.has(creature) && passes(creature)) found.push(creature);
    }
    return found;
  }

  every(passes: (creature: number) => boolean): boolean {
    for (let creature = this.first, { end } = this; creature < end; creature++) {
      if (this.has(creature) && !passes(creature)) return false;
    }
    return true;
  }

  /** Has each act in a random order, but for those who die before their turn, and those born in this tick. */
  inRandomOrder(dice: Dice, act: (creature: number) => void): void {
    const { number } = this.nursery;
    const order = shuffle(this.all(), dice);
    for (let i = 0; i < order.length; i++) {
      const born = this.born[order[i] - this.first];
      if (born > 0 && (born <= number || number === 0)) act(order[i]);
    }
  }

  /** The mean of a value over the living, or NaN if there are none. */
  mean(valueFor: (creature: number) => number): number {
    return this.all().reduce((sum, creature) => sum + valueFor(creature), 0) / this.count;
  }

  /** A layer with a dot wherever one stands. `colours` gives "#rrggbb" by label, and `indexFor` picks one of them. */
  dots(colours: Readonly<Record<string, string>>, indexFor: (creature: number) => number = () => 0): Layer {
    const { head, first } = this;
    const { paints, squares } = this.placedOn().colour(colours, (at) =>
      head[at] > 0 ? indexFor(first + head[at] - 1) : -1,
    );
    return { shape: "dot", paints: paints.map((paint) => ({ ...paint, glyph: paint.glyph.toUpperCase() })), squares };
  }

  /** The same, with a colour for each state of their machine. */
  dotsByState(): Layer {
    const { states } = this.nursery;
    const names = this.capacity === 0 ? [] : states.allFor(this.first);
    const colours = Object.fromEntries(names.map((name, at) => [name, DOT_COLOURS[at % DOT_COLOURS.length]]));
    const labels = Object.keys(colours);
    return this.dots(colours, (creature) => labels.indexOf(states.of(creature)));
  }

  private placedOn(): Space {
    if (this.space === undefined)
      throw new RangeError(`the ${this.kind} population was opened with no grid or network`);
    return this.space;
  }

  private slotOf(creature: number): number {
    if (!this.has(creature)) throw new RangeError(`there is no living ${this.kind} with the number ${creature}`);
    return creature - this.first;
  }

  private place(slot: number, square: number, space: Space): void {
    const after = this.head[square];
    if (after === undefined) throw new RangeError(`there is no square ${square} for a ${this.kind} to stand on`);
    this.square[slot] = square;
    this.next[slot] = after;
    this.previous[slot + 1] = 0;
    this.previous[after] = slot + 1;
    this.head[square] = slot + 1;
    space.countAt(square, 1);
  }

  private lift(slot: number, space: Space): void {
    const square = this.square[slot];
    const before = this.previous[slot + 1];
    const after = this.next[slot];
    if (before > 0) this.next[before - 1] = after;
    else this.head[square] = after;
    this.previous[after] = before;
    space.countAt(square, -1);
  }
}

/** Puts the items in a random order, in place, and returns them. */
export function shuffle<Item>(items: Item[], dice: Dice): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = dice.below(last + 1);
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}
