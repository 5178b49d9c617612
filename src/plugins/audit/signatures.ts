// What each method that users' code can call takes. The methods themselves are too hot to check that, so the audit does.
import type { Self } from "../../core/behaviour.js";
import type { Dice } from "../../core/dice.js";
import type { Grid } from "../../core/grid.js";
import type { Network } from "../../core/network.js";
import type { Population } from "../../core/population.js";
import type { Space } from "../../core/space.js";
import type { States } from "../../core/states.js";
import type { Tick } from "../../core/tick.js";

/** A sort of value. Whether a number is in range is the method's own business: `NOWHERE` and `below(0)` have their uses. */
export interface Sort {
  /** It follows "must be". */
  readonly words: string;
  accepts(value: unknown): boolean;
  /** For a function that is a method's first argument: what it must return. */
  readonly returns?: Sort;
}

/** Parameters by name, in order. One whose name ends in "?" may be left out, or be undefined before one that is given. */
export type Signature = Readonly<Record<string, Sort>>;

/** The compiler asks for a line for each public method. */
type Signatures<Owner> = {
  readonly [Name in keyof Owner as Owner[Name] extends CallableFunction ? Name : never]: Signature;
};

const ANYTHING: Sort = { words: "anything", accepts: () => true };
const WHOLE: Sort = { words: "a whole number", accepts: Number.isInteger };
const NUMBER: Sort = { words: "a number", accepts: (value) => typeof value === "number" };
const QUANTITY: Sort = { words: "a number", accepts: (value) => NUMBER.accepts(value) || typeof value === "boolean" };
const TEXT: Sort = { words: "text", accepts: (value) => typeof value === "string" };
const FUNCTION: Sort = { words: "a function", accepts: (value) => typeof value === "function" };
const LIST: Sort = { words: "a list", accepts: (value) => Number.isInteger(Object(value).length) };
const COLOURS: Sort = { words: "an object of colours by label", accepts: (value) => typeof value === "object" };
const SOME_DICE: Sort = { words: "the dice", accepts: (value) => FUNCTION.accepts(Object(value).below) };
const SQUARE: Sort = { ...WHOLE, words: "a square's number" };
export const CREATURE: Sort = { ...WHOLE, words: "one creature's number" };
const DIRECTION: Sort = { ...WHOLE, words: "a direction's number, such as 1 for north" };

function orUndefined(sort: Sort): Sort {
  return { ...sort, accepts: (value) => value === undefined || sort.accepts(value) };
}

export const DICE: Signatures<Dice> = {
  below: { bound: WHOLE },
  chance: { probability: QUANTITY },
  real: {},
};

export const SELF: Signatures<Self> = {
  ...DICE,
  pick: { items: LIST },
  recall: { slot: WHOLE },
  remember: { slot: WHOLE, value: ANYTHING },
  send: { word: TEXT, "to?": { ...CREATURE, words: `${CREATURE.words}, or be left out to tell all who can hear` } },
  heard: { word: TEXT },
};

export const TICK: Signatures<Tick> = {
  emit: { code: ANYTHING, "first?": ANYTHING, "second?": ANYTHING, "third?": ANYTHING },
  send: { word: TEXT, "to?": { ...CREATURE, words: `${CREATURE.words}, or be left out` }, "sender?": CREATURE },
};

export const STATES: Signatures<States> = {
  of: { id: CREATURE },
  isIn: { id: CREATURE, state: TEXT },
  count: { state: TEXT },
};

const SPACE: Signatures<Omit<Space, "countAt">> = {
  neighbours: { square: SQUARE },
  forEachNeighbour: { square: SQUARE, visit: FUNCTION },
  distance: { from: SQUARE, to: SQUARE },
  distancesFrom: { square: SQUARE },
  isEmpty: { square: SQUARE },
  randomEmptySquare: { dice: SOME_DICE },
  colour: { colours: COLOURS, index: FUNCTION },
  shade: { label: TEXT, colour: TEXT, most: NUMBER, value: FUNCTION },
};

export const GRID: Signatures<Omit<Grid, "countAt">> = {
  ...SPACE,
  x: { square: SQUARE },
  y: { square: SQUARE },
  at: { x: WHOLE, y: WHOLE },
  step: { square: SQUARE, direction: DIRECTION },
  compassStep: { square: SQUARE, direction: DIRECTION },
};

export const NETWORK: Signatures<Omit<Network, "countAt" | "draw">> = {
  ...SPACE,
  name: { node: SQUARE },
};

export const POPULATION: Signatures<Population> = {
  // The first of an empty list is nobody, and `has` rightly says so.
  has: { id: orUndefined(CREATURE) },
  add: { "square?": orUndefined(SQUARE), "state?": orUndefined(TEXT) },
  remove: { id: CREATURE },
  bornIn: { id: CREATURE },
  squareOf: { id: CREATURE },
  moveTo: { id: CREATURE, square: SQUARE },
  on: { square: SQUARE },
  randomOn: { square: SQUARE, dice: SOME_DICE },
  all: {},
  filter: { test: FUNCTION },
  every: { test: FUNCTION },
  inRandomOrder: { dice: SOME_DICE, act: FUNCTION },
  mean: { value: { ...FUNCTION, returns: QUANTITY } },
  dots: { colours: COLOURS, "index?": orUndefined(FUNCTION) },
  dotsByState: {},
};
