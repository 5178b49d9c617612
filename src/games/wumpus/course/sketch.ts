// The cave cannot be renumbered, so a case is sketched on a walk through it, and the seed picks the walk.
import type { Case, Ending, Rule } from "../../../core/course.js";
import type { Dice } from "../../../core/dice.js";
import { ALL_ROOMS, AROUND, aroundAny, lowest, randomRoom, setOf } from "../rules/cave.js";
import { HELD, PIECES } from "../rules/world.js";

type Places = Partial<Record<(typeof PIECES)[number], number>>;

/** Five different rooms, each adjacent to the next and not to the two after that. */
export interface Walk {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  /** Where `reset` puts a Wumpus that is given no room. */
  readonly den: number;
  /** An R command. The player is in `a` with the arrow, and the rest are out of the way, unless they are given rooms. */
  reset(places?: Places): string;
}

export interface Sketch extends Omit<Case, "document" | "commands"> {
  /** Commands between commas. */
  play(walk: Walk): string;
  /** What the walk must be like. */
  where?(walk: Walk): boolean;
}

export type SketchedRule = Rule<Sketch>;

const endingIn =
  (ends: Ending) =>
  (name: string, point: string, play: Sketch["play"], where?: Sketch["where"]): Sketch => ({
    name,
    point,
    play,
    where,
    ends,
  });

export const won: ReturnType<typeof endingIn> = endingIn("won");
export const lost: ReturnType<typeof endingIn> = endingIn("lost");
export const playing: ReturnType<typeof endingIn> = endingIn("playing");

/** A room's lowest-numbered neighbour. */
export function low(room: number): number {
  return lowest(AROUND[room]);
}

export function isEven(room: number): boolean {
  return room % 2 === 0;
}

export function placed({ play, where, ...about }: Sketch, dice: Dice): Case {
  for (;;) {
    const walk = randomWalk(dice);
    if (where?.(walk) ?? true) return { ...about, document: {}, commands: play(walk).split(", ") };
  }
}

/** `count` different rooms that are neither among these nor next to them. */
export function awayFrom(rooms: readonly number[], count: number, dice: Dice): number[] {
  const near = setOf(rooms) | aroundAny(setOf(rooms));
  const picked: number[] = [];
  while (picked.length < count) picked.push(randomRoom(ALL_ROOMS & ~near & ~setOf(picked), dice));
  return picked;
}

function randomWalk(dice: Dice): Walk {
  const rooms = [randomRoom(ALL_ROOMS, dice)];
  while (rooms.length < 5) rooms.push(randomRoom(AROUND[rooms[rooms.length - 1]] & ~setOf(rooms), dice));
  const [a, b, c, d, e] = rooms;
  const [wumpus, pit1, pit2, bats1, bats2] = awayFrom(rooms, 5, dice);
  const usual = { player: a, wumpus, pit1, pit2, bats1, bats2, arrow: HELD };
  const reset = (places?: Places): string => `R ${PIECES.map((piece) => places?.[piece] ?? usual[piece]).join(" ")}`;
  return { a, b, c, d, e, den: wumpus, reset };
}
