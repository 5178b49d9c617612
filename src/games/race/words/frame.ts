import { pointOf, type World } from "../rules/world.js";
import type { Setup } from "../setup.js";

/** A rectangle of the board: as much of it as a viewer is shown. */
interface Frame {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A frame of at most this size, with a square as near its middle as the board's edges allow. */
export function frameAround(setup: Setup, square: number, maxWidth: number, maxHeight: number): Frame {
  const [x, y] = pointOf(setup, square);
  const width = Math.min(setup.width, maxWidth);
  const height = Math.min(setup.height, maxHeight);
  const edge = (middle: number, size: number, whole: number): number =>
    Math.max(0, Math.min(middle - (size >> 1), whole - size));
  return { left: edge(x, width, setup.width), top: edge(y, height, setup.height), width, height };
}

/** The squares of a frame, row by row. */
export function rowsOf(setup: Setup, { left, top, width, height }: Frame): number[][] {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (top + y) * setup.width + left + x),
  );
}

/** The square to keep in sight: the player's or, once it is out, that of the martian who caught it. */
export function focusOf(world: World): number {
  const { human, martian } = world.setup;
  return Math.max(0, world.at[world.isRacing(human) ? human : martian]);
}

/** "B", or "B(C)" for a carrier. */
export function glyphOf({ setup, carried }: World, runner: number): string {
  return `${setup.runners[runner].letter}${carried[runner] > 0 ? "(C)" : ""}`;
}
