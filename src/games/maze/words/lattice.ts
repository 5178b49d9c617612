// The lab format has no positions, but a large maze is nearly always a grid whose rooms are numbered row by row.
import type { Setup } from "../setup.js";

/** Fewer rooms may look like a grid by chance, and are laid out well enough by forces. */
const FEWEST_ROOMS = 20;

const widths = new WeakMap<Setup, number>();

/** How many rooms make a row, if every door joins neighbours on such a grid. Otherwise 0. */
export function latticeWidth(setup: Setup): number {
  if (!widths.has(setup)) widths.set(setup, setup.rooms < FEWEST_ROOMS || setup.roomAt ? 0 : findWidth(setup));
  return widths.get(setup) as number;
}

/** Where a room is drawn, if the scenario or its grid says. */
export function positionOf(setup: Setup, room: number): readonly [x: number, y: number] | undefined {
  const width = latticeWidth(setup);
  return width > 0 ? [room % width, Math.floor(room / width)] : (setup.roomAt?.[room] ?? undefined);
}

function findWidth({ doorFrom, doorTo, exit }: Setup): number {
  const gap = (door: number): number => (door === exit ? 0 : Math.abs(doorFrom[door] - doorTo[door]));
  const width = doorFrom.reduce((widest, _, door) => Math.max(widest, gap(door)), 0);
  const fits = (from: number, door: number): boolean =>
    gap(door) === 1 ? Math.max(from, doorTo[door]) % width !== 0 : gap(door) % width === 0;
  return width > 1 && doorFrom.every(fits) ? width : 0;
}
