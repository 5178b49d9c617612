import type { Compiling, Path } from "../../core/format.js";
import type { Option } from "../../core/options.js";
import { counted, grouped, listed, quote, unknownName } from "../../core/words.js";
import { FIRE, HEADINGS, WAYS } from "./rules/compass.js";

const MAX_SQUARES = 1_000_000;
/** In place of a square: the piece starts wherever the seed puts it. */
export const ANYWHERE = -1;

/** C and F are how carrots and the mountain are drawn. */
const LETTERS = [..."ABDEGHIJKLMNOPQRSTUVWXYZ"];
export const MAX_RUNNERS: number = LETTERS.length;

const CLASSIC_TITLES: Readonly<Record<string, string>> = {
  B: "Bugs Bunny",
  D: "Taz Devil",
  T: "Tweety",
  M: "Marvin",
};

export const OPTIONS: Readonly<Record<string, Option>> = {
  width: { kind: "integer", min: 1, max: MAX_SQUARES, default: 5, summary: "the board's squares from west to east" },
  height: { kind: "integer", min: 1, max: MAX_SQUARES, default: 5, summary: "the board's squares from north to south" },
  carrots: { kind: "integer", min: 1, max: MAX_SQUARES, default: 2, summary: "how many carrots there are" },
  neighbours: { kind: "choice", choices: [8, 4], default: 8, summary: "4 forbids diagonal moves" },
  shiftEvery: {
    kind: "integer",
    min: 0,
    max: 1_000_000_000,
    default: 3,
    summary: "the ticks that the time machine takes to charge; with 0 the mountain never moves",
  },
  order: {
    kind: "choice",
    choices: ["shuffled", "fixed", "arrival"],
    default: "shuffled",
    summary: "who moves first in a tick: by chance, by the roster, or whose thread answered first",
  },
  human: { kind: "choice", choices: LETTERS, summary: "whom you steer in play: B, or else the first of the roster" },
  behaviour: { kind: "behaviour", role: "runner", default: "walker", summary: "how the runners choose their moves" },
};

type Point = readonly [x: number, y: number];

/** A scenario file, less the fields that all games share. */
interface RaceDocument {
  readonly runners?: readonly {
    readonly name: string;
    readonly title?: string;
    readonly martian?: boolean;
    readonly behaviour?: string;
    readonly at?: Point;
    readonly moves?: readonly string[];
  }[];
  readonly pieces?: { readonly mountain?: Point; readonly carrots?: readonly Point[] };
}

export interface Runner {
  readonly letter: string;
  readonly title: string;
  readonly behaviour: string;
  readonly start: number;
  /** In a shrunk setup: how many random squares went to pieces since removed, so that this one starts where it did. */
  readonly skips: number;
  /** Its intents in the first ticks, if the scenario gives any. */
  readonly moves?: readonly number[];
}

/** Squares are numbered row by row from the top left. */
export interface Setup {
  readonly width: number;
  readonly height: number;
  readonly neighbours: number;
  readonly shiftEvery: number;
  readonly order: "shuffled" | "fixed" | "arrival";
  readonly runners: readonly Runner[];
  /** The runner who eliminates others and owns the time machine, or `NOBODY`. */
  readonly martian: number;
  readonly human: number;
  readonly mountain: number;
  /** How many there are. Those not in `placedCarrots` start anywhere. */
  readonly carrots: number;
  readonly placedCarrots: readonly number[];
}

type Roster = NonNullable<RaceDocument["runners"]>;
type Placer = (point: Point | undefined, path: Path, piece: string) => number;

export function compile(document: RaceDocument, context: Compiling): Setup {
  const { options } = context;
  const [width, height, carrots] = [options.width, options.height, options.carrots].map(Number);
  const roster: Roster = document.runners ?? Object.keys(CLASSIC_TITLES).map((name) => ({ name }));
  const { mountain, carrots: carrotPoints = [] } = document.pieces ?? {};
  checkRoom(width, height, roster.length, carrots, context);
  if (carrotPoints.length > carrots) {
    const found = `${counted(carrotPoints.length, "carrot")} are placed, but the option "carrots" is ${carrots}.`;
    context.report(["pieces", "carrots"], `${found} Raise it to ${carrotPoints.length}, or place fewer.`);
  }
  const place = placer(width, height, context);
  const runners = compileRunners(roster, place, context);
  return {
    width,
    height,
    neighbours: Number(options.neighbours),
    shiftEvery: Number(options.shiftEvery),
    order: options.order as Setup["order"],
    runners,
    martian: findMartian(roster, runners, context),
    human: findHuman(runners, context),
    mountain: place(mountain, ["pieces", "mountain"], "the mountain"),
    carrots,
    placedCarrots: carrotPoints.map((point, index) => place(point, ["pieces", "carrots", index], "a carrot")),
  };
}

/** Whether the human has a time machine to fire. */
export function ownsMachine({ human, martian, shiftEvery }: Setup): boolean {
  return human === martian && shiftEvery > 0;
}

function checkRoom(width: number, height: number, runners: number, carrots: number, context: Compiling): void {
  const squares = width * height;
  const pieces = runners + carrots + 1;
  const blamed = ["width", "height", "carrots"].map((name) => ["options", name]);
  const path = blamed.find((option) => context.wasSet(option)) ?? blamed[0];
  const board = `A board of ${grouped(width)} by ${grouped(height)} has ${counted(squares, "square")}`;
  if (squares > MAX_SQUARES) context.report(path, `${board}, and the most it may have is ${grouped(MAX_SQUARES)}.`);
  if (squares < pieces) {
    const all = listed([counted(runners, "runner"), counted(carrots, "carrot"), "the mountain"]);
    context.report(path, `${board}, but ${all} need ${grouped(pieces)}.`);
  }
}

/** Turns points into squares, and refuses one that is off the board or taken. */
function placer(width: number, height: number, context: Compiling): Placer {
  const taken = new Map<number, string>();
  return (point, path, piece) => {
    if (!Array.isArray(point)) return ANYWHERE;
    const [x, y] = point;
    if (x < 0 || x >= width || y < 0 || y >= height) {
      context.report(path, `[${x}, ${y}] is off the board, which runs from [0, 0] to [${width - 1}, ${height - 1}].`);
      return ANYWHERE;
    }
    const square = y * width + x;
    const other = taken.get(square);
    if (other === undefined) taken.set(square, piece);
    else context.report(path, `[${x}, ${y}] already holds ${other}. Each piece needs its own square.`);
    return square;
  };
}

function compileRunners(roster: Roster, place: Placer, context: Compiling): Runner[] {
  const everyone = ["options", "behaviour"];
  const seen = new Set<string>();
  return roster.map(({ name = "", title, behaviour, at, moves = [] }, index) => {
    const field = (key: string): Path => ["runners", index, key];
    const letter = name.toUpperCase();
    if (!LETTERS.includes(letter)) {
      const rule = "A runner's name is one letter other than C (a carrot) and F (the mountain)";
      context.report(field("name"), `${rule}, not ${quote(name)}. A longer name goes in "title".`);
    } else if (seen.has(letter)) {
      context.report(field("name"), `Two runners are named ${letter}. Give each its own letter.`);
    }
    seen.add(letter);
    const hasOwn = behaviour !== undefined && (context.wasSet(field("behaviour")) || !context.wasSet(everyone));
    return {
      letter,
      title: title ?? CLASSIC_TITLES[letter] ?? letter,
      behaviour: hasOwn
        ? context.behaviour("runner", behaviour, field("behaviour"))
        : String(context.options.behaviour),
      start: place(at, field("at"), `runner ${letter}`),
      skips: 0,
      // Absent when there are none, so that a scenario without them keeps its fingerprint.
      ...(moves.length > 0 && { moves: moves.map((move, tick) => intentOf(move, [...field("moves"), tick], context)) }),
    };
  });
}

function intentOf(move: string, path: Path, context: Compiling): number {
  const [, word, shift] = /^(.*?)(\s+shift)?$/s.exec(String(move).trim().toLowerCase()) as RegExpExecArray;
  const way = WAYS.get(word);
  const known = HEADINGS.map(({ command }) => command);
  if (way === undefined) context.report(path, unknownName("move", word, known));
  return (way ?? 0) + (shift === undefined ? 0 : FIRE);
}

/** Whoever is marked as the martian, or else M unless it is marked as none. */
function findMartian(roster: Roster, runners: readonly Runner[], context: Compiling): number {
  const [first, ...others] = roster.flatMap(({ martian }, index) => (martian ? [index] : []));
  for (const second of others) {
    const both = `${runners[first].letter} and ${runners[second].letter} are both martians`;
    context.report(["runners", second, "martian"], `${both}, but a race has at most one.`);
  }
  return first ?? runners.findIndex(({ letter }, index) => letter === "M" && roster[index].martian !== false);
}

function findHuman(runners: readonly Runner[], context: Compiling): number {
  const letters = runners.map(({ letter }) => letter);
  const { human } = context.options;
  if (human === undefined) return Math.max(0, letters.indexOf("B"));
  if (!letters.includes(String(human))) {
    context.report(["options", "human"], `No runner is named ${human}. Choose from ${listed(letters, "or")}.`);
  }
  return letters.indexOf(String(human));
}
