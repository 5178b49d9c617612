/**
 * An intent is a way to step, 1 to 8 clockwise from north or 0 to stay, plus `FIRE` to fire the time machine.
 * A set of ways is a mask with the bit `1 << way` for each.
 */
export const FIRE = 16;
export const LAST_WAY = 8;

interface Heading {
  readonly command: string;
  readonly name: string;
  readonly dx: number;
  readonly dy: number;
}

/** By way. */
export const HEADINGS: readonly Heading[] = [
  { command: "wait", name: "stay", dx: 0, dy: 0 },
  { command: "n", name: "north", dx: 0, dy: -1 },
  { command: "ne", name: "north-east", dx: 1, dy: -1 },
  { command: "e", name: "east", dx: 1, dy: 0 },
  { command: "se", name: "south-east", dx: 1, dy: 1 },
  { command: "s", name: "south", dx: 0, dy: 1 },
  { command: "sw", name: "south-west", dx: -1, dy: 1 },
  { command: "w", name: "west", dx: -1, dy: 0 },
  { command: "nw", name: "north-west", dx: -1, dy: -1 },
];

/** The way of an intent. An integer that is no intent means staying. */
export function wayOf(intent: number): number {
  const way = intent & ~FIRE;
  return way >= 0 && way <= LAST_WAY ? way : 0;
}

export function fires(intent: number): boolean {
  return intent >= FIRE && intent <= FIRE + LAST_WAY;
}

/** "ne", "north-east" and "northeast" are one way. */
export const WAYS: ReadonlyMap<string, number> = new Map(
  HEADINGS.flatMap(({ command, name }, way) => [command, name, name.replace("-", "")].map((word) => [word, way])),
);

/** The ways to step on a board whose squares have 4 or 8 neighbours. The even ones are diagonals. */
export function waysOn({ neighbours }: { readonly neighbours: number }): number[] {
  return waysIn(~1).filter((way) => neighbours === 8 || way % 2 === 1);
}

export function waysIn(mask: number): number[] {
  return [...HEADINGS.keys()].filter((way) => (mask >> way) & 1);
}
