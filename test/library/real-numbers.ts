/** A game that puts every approximate function, written in every way, and several kinds of NaN into its digest. */
export function realNumbersGame(path) {
  path("curves.ts", "const { exp } = Math; export const fade = (x) => exp(-x) + globalThis.Math.sin(x);");
  return path(
    "reals.ts",
    `import { defineGame } from "warren-sim";
    import { fade } from "./curves.js";
    const NAMES = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh";
    const WAYS = [...NAMES.split(" ").map((name) => Math[name]), fade, (x, y) => x ** y, (x, y) => (x **= y), () => NaN, (x) => (x - x) / 0];
    export default defineGame({
      name: "reals",
      cast: () => ({ size: 1, outcomes: ["done"] }),
      open: (_, columns) => ({ values: columns.real("values", 40 * WAYS.length) }),
      resolve({ values }, tick) {
        for (let i = 0; i < values.length; i++) values[i] = WAYS[i % WAYS.length](3 * tick.dice.real(), 3 * tick.dice.real());
        if (tick.number >= 5) return "done";
      },
    });`,
  );
}

/** Of seed 1, on every engine. */
export const REAL_NUMBERS_DIGEST = "66abf055c8d2629b";
