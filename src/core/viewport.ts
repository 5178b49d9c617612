// Which part of a large board a viewer is shown. Squares are numbered row by row, and the last row may be short.
import type { Bounds } from "./scene.js";

const GOLDEN_RATIO = 0.6180339887498949;

/** The rows of a block of at most `across` by `down` squares, with one as near its middle as the edges allow. */
export function rowsAround(width: number, height: number, centre: number, across: number, down: number): number[][] {
  const span = (middle: number, most: number, whole: number): number[] => {
    const first = Math.max(0, Math.min(middle - (most >> 1), whole - most));
    return Array.from({ length: Math.min(most, whole) }, (_, i) => first + i);
  };
  const columns = span(centre % width, across, width);
  return span(Math.floor(centre / width), down, height).map((row) => columns.map((column) => row * width + column));
}

/** A block that is as near to a square as the board's shape allows or, if they are `scattered`, squares from all over. */
export function squaresToShow(
  count: number,
  width: number,
  centre: number,
  { maxPlaces, scattered }: Bounds,
): number[] {
  if (scattered && count > maxPlaces) {
    // Steps of the golden ratio fall evenly, and in no columns.
    return Array.from({ length: maxPlaces }, (_, i) => Math.floor(((i * GOLDEN_RATIO) % 1) * count));
  }
  const height = Math.ceil(count / width);
  const across = Math.min(width, Math.max(1, Math.floor(Math.sqrt(maxPlaces)), Math.floor(maxPlaces / height)));
  const rows = rowsAround(width, height, centre, across, Math.max(1, Math.floor(maxPlaces / across)));
  return rows.flat().filter((square) => square < count);
}
