// The cave cannot be renumbered, so a case is sketched on a walk through it, and the seed picks the walk. In a command:
//
//   a b c d e           five different rooms, each adjacent to the next and not to the two after that
//   den                 a room away from those
//   low(b)              the lowest-numbered neighbour of b
//   R  R pit1=b         the player is in a with the arrow, the Wumpus in its den, and the rest are out of the way, unless
//                       they are given rooms. The case is left out of a course whose R lacks a piece that is given one
//   R bats1?=b          the case holds without that piece too
//
// No R puts the player in a room with anything else, since a program may look for hazards before every prompt.
import type { Case, Ending, Rule } from "../../../core/course.js";
import type { Dice } from "../../../core/dice.js";
import { ALL_ROOMS, AROUND, aroundAny, lowest, randomRoom, setOf } from "../rules/cave.js";
import { HAZARDS, HELD, PIECES } from "../rules/world.js";

export type Walk = Readonly<Record<"a" | "b" | "c" | "d" | "e" | "den", number>>;

export interface Sketch extends Omit<Case, "document" | "commands"> {
  /** Commands between commas, or a function that makes them up. */
  readonly play: string | ((dice: Dice, walk: Walk) => string);
  /** Makes it a case of chance. */
  luck?(walk: Walk): Case["chance"];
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

/** Compares the number of the move too. Other cases compare only the room. */
export function counting(sketch: Sketch): Sketch {
  return { ...sketch, heeds: ["room", "move"] };
}

export function onSide(side: string, ...sketches: Sketch[]): Sketch[] {
  return sketches.map((sketch) => ({ ...sketch, side }));
}

/** A room's lowest-numbered neighbour. */
export function low(room: number): number {
  return lowest(AROUND[room]);
}

export function isEven(room: number): boolean {
  return room % 2 === 0;
}

export function placed({ play, where, luck, ...about }: Sketch, dice: Dice): Case {
  for (;;) {
    const rooms = [randomRoom(ALL_ROOMS, dice)];
    while (rooms.length < 5) rooms.push(randomRoom(AROUND[rooms[rooms.length - 1]] & ~setOf(rooms), dice));
    const [a, b, c, d, e] = rooms;
    const hazards = awayFrom(rooms, HAZARDS.length, dice);
    const walk = { a, b, c, d, e, den: hazards[0] };
    if (where !== undefined && !where(walk)) continue;
    const sketched = typeof play === "string" ? play : play(dice, walk);
    // Only R can tell where the arrow is, so a shot needs it as much as a piece that is given a room.
    const pieces = PIECES.filter(
      (piece) => sketched.includes(`${piece}=`) || (piece === "arrow" && /S/.test(sketched)),
    );
    const numbered = sketched
      .replace(/\b([a-e]|den)\b/g, (name) => String(walk[name as keyof Walk]))
      .replace(/low\((\d+)\)/g, (_, room) => String(low(Number(room))))
      .replace(/R([^,]*)/g, (_, given) => reset(given, [a, ...hazards, HELD]));
    return { heeds: ["room"], ...about, pieces, chance: luck?.(walk), document: {}, commands: numbered.split(", ") };
  }
}

/** A whole R command. `usual` has a room for each piece that is not `given` one. */
function reset(given: string, usual: readonly number[]): string {
  const rooms = Object.fromEntries(given.split(" ").map((word) => word.split(/\??=/)));
  return `R ${PIECES.map((name, piece) => rooms[name] ?? usual[piece]).join(" ")}`;
}

/** `count` different rooms that are neither among these nor next to them. */
export function awayFrom(rooms: readonly number[], count: number, dice: Dice): number[] {
  const near = setOf(rooms) | aroundAny(setOf(rooms));
  const picked: number[] = [];
  while (picked.length < count) picked.push(randomRoom(ALL_ROOMS & ~near & ~setOf(picked), dice));
  return picked;
}
