// What the games draw their figures with, so that they look like one family.
import type { Figure, Stroke } from "./scene.js";

export const INK = "#261d2e";
export const GOLD = "#f7c948";
export const WHITE = "#fffaf0";
/** The colour of the token that is drawn. */
export const OWN: undefined = undefined;

export function shape(colour: string | undefined, path: string): Stroke {
  return { path, colour };
}

export function patch(colour: string, path: string): Stroke {
  return { path, colour, outline: false };
}

export function line(colour: string, width: number, path: string): Stroke {
  return { path, colour, width };
}

export function disc(x: number, y: number, r: number, ry: number = r): string {
  return `M${x - r},${y}a${r},${ry} 0 1 0 ${2 * r},0a${r},${ry} 0 1 0 ${-2 * r},0`;
}

export const SHADOW: Stroke = patch("#0004", disc(0, 18, 11, 2.6));
export const LEGS = "M-6,9v8.5h5V12h2v5.5h5V9z";
export const COAT = "M-5,-3q-6,1 -6.5,10h4v4h15V7h4q-.5,-9 -6.5,-10z";
export const FACE: Figure = [shape("#f3c9a0", disc(0, -9, 7.5)), patch(INK, disc(-2.8, -8, 1.1) + disc(2.8, -8, 1.1))];
