// A case is sketched with names, and gets its numbers from the seed. A world is a list of words:
//
//   ab  ab2  ab*     doors between rooms a and b. A star locks one. The last door is the exit, and leads to x
//   k@a>ab           key k lies in room a, and fits door ab
//   P@a  E@b  G@c>E  the player, an escapee and a guard with its target, each at home
//   Z@z              an escapee far away: the target of a guard that is to follow nobody
//   capacity=1       3 unless it is given. Likewise leadership, 2
//   b<c              room b gets a lower number than room c
import type { Case, Ending, Rule } from "../../../core/course.js";
import { KeyedDice, mix, runSeed } from "../../../core/dice.js";

/** Rooms with no doors, so that even the smallest world can be numbered in many ways. */
const SPARE_ROOMS = ["", ""];

export interface Sketch extends Omit<Case, "document" | "commands"> {
  readonly world: string;
  /** Commands between commas. */
  readonly play: string;
  /** Its point is that the player is caught this often, which loses the game if there are no more lives. */
  readonly catches?: number;
}

export type SketchedRule = Rule<Sketch>;

const endingIn =
  (ends: Ending) =>
  (name: string, point: string, world: string, play: string, options?: Case["options"]): Sketch => ({
    name,
    point,
    world,
    play,
    ends,
    options,
  });

export const won: ReturnType<typeof endingIn> = endingIn("won");
export const lost: ReturnType<typeof endingIn> = endingIn("lost");
export const playing: ReturnType<typeof endingIn> = endingIn("playing");
export const caught: typeof playing = (...sketch) => ({ ...playing(...sketch), catches: 1 });
export const caughtTwice: typeof playing = (...sketch) => ({ ...playing(...sketch), catches: 2 });

/** The pieces that `piece` gives for 1 to `count`, joined. */
export function times(count: number, piece: (n: number) => string, joint = ", "): string {
  return Array.from({ length: count }, (_, i) => piece(i + 1)).join(joint);
}

export const LEAVE = "pass ab, pass bx";

/** Some commands so many times over, and then the exit at home. */
export function again(count: number, play: string): string {
  return `${times(count, () => play)}, pass ax`;
}

/** Whether room x is more than the far side of the exit, so that -1 cannot stand for it. */
export function usesFarSide({ world }: Sketch): boolean {
  return world.split(" ").filter((word) => word.split(">")[0].includes("x")).length > 1;
}

/** Two sketches of one world get the same numbers, so that a pair such as "either key" covers both orders. */
export function numbered(
  { world, play, catches: _, ...about }: Sketch,
  seed: number,
  exitTo: "room" | "outside",
): Case {
  const hash = [...world].reduce((sum, letter) => mix(sum ^ letter.charCodeAt(0)), 0);
  const dice = KeyedDice.from(runSeed(seed, hash >>> 0));
  const shuffled = <Item>(items: Item[]): Item[] => {
    const deck: Item[] = [];
    for (const item of items) deck.splice(dice.below(deck.length + 1), 0, item);
    return deck;
  };
  const words = (pattern: RegExp): string[][] =>
    world.split(" ").flatMap((word) => (pattern.test(word) ? [pattern.exec(word)?.slice(1) as string[]] : []));

  const sketchedDoors = words(/^((\w)(\w)\d?)(\*?)$/);
  const exit = sketchedDoors.at(-1) as string[];
  const doors = shuffled(sketchedDoors);
  const keys = shuffled(words(/^([a-z]\d*)@(\w)>(\w+)$/));
  const creatures = words(/^([A-Z]\d*)@(\w)(?:>(\w+))?$/);
  const named = [...doors.flatMap(([, from, to]) => [from, to]), ...[...keys, ...creatures].map(([, room]) => room)];
  const rooms = shuffled([...new Set(named), ...SPARE_ROOMS]);
  for (const pair of words(/^(\w)<(\w)$/)) {
    const [low, high] = pair.map((room) => rooms.indexOf(room)).sort((one, other) => one - other);
    [rooms[low], rooms[high]] = pair;
  }

  const numberIn = (things: string[][], name: string): number => things.findIndex(([own]) => own === name);
  const numberOf = (name: string): number => Math.max(...[doors, keys, creatures].map((all) => numberIn(all, name)));
  const document = {
    rooms: rooms.length,
    doors: doors.map((door) => ({
      from: rooms.indexOf(door[1]),
      to: door === exit && exitTo === "outside" ? exitTo : rooms.indexOf(door[2]),
      locked: door[3] === "*",
    })),
    keys: keys.map(([, room, door]) => ({ room: rooms.indexOf(room), opens: numberOf(door) })),
    creatures: creatures.map(([name, room, target]) => ({
      room: rooms.indexOf(room),
      ...(target ? { kind: "guard", target: numberOf(target) } : { kind: name === "P" ? "player" : "escapee" }),
    })),
    // They differ, so that a program that mixes the two up is found out.
    capacity: 3,
    leadership: 2,
    ...Object.fromEntries(words(/^(\w+)=(\d+)$/).map(([limit, count]) => [limit, Number(count)])),
    exit: doors.indexOf(exit),
  };
  const commands = play.split(", ").filter(Boolean);
  return {
    ...about,
    document,
    commands: commands.map((line) => line.replace(/(?<= )[a-z]\w*/i, (name) => String(numberOf(name)))),
  };
}
