// The creatures of a raster, which has no tokens to stand for them.
import { spaceOf } from "../core/space.js";
import type { Run } from "../engine/run.js";

/** A dead creature's number is used again, so it takes the tick of its birth as well to say which one is meant. */
export interface Picked {
  readonly creature: number;
  readonly born: number;
}

const MAX_PICKED = 60;

/** Those on a square, beginning with the one that is drawn on top. */
export function pickedOn({ world, columns }: Run, square: number): Picked[] {
  const drawn = columns.populations.filter(({ space }) => space !== undefined && space === spaceOf(world));
  return drawn
    .toReversed()
    .flatMap((population) => population.on(square).map((creature) => ({ creature, born: population.bornIn(creature) })))
    .slice(0, MAX_PICKED);
}

/** Where one stands now. Undefined if it is not alive. */
export function squareOf({ columns }: Run, { creature, born }: Picked): number | undefined {
  const population = columns.populations.find((each) => each.has(creature));
  return population?.bornIn(creature) === born ? population.squareOf(creature) : undefined;
}
