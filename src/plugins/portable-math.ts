// ECMAScript leaves the last bit of these functions to the engine. The library's versions use only exact operations.
import acos from "@stdlib/math-base-special-acos";
import acosh from "@stdlib/math-base-special-acosh";
import asin from "@stdlib/math-base-special-asin";
import asinh from "@stdlib/math-base-special-asinh";
import atan from "@stdlib/math-base-special-atan";
import atan2 from "@stdlib/math-base-special-atan2";
import atanh from "@stdlib/math-base-special-atanh";
import cbrt from "@stdlib/math-base-special-cbrt";
import cos from "@stdlib/math-base-special-cos";
import cosh from "@stdlib/math-base-special-cosh";
import exp from "@stdlib/math-base-special-exp";
import expm1 from "@stdlib/math-base-special-expm1";
import hypot from "@stdlib/math-base-special-hypot";
import ln from "@stdlib/math-base-special-ln";
import log1p from "@stdlib/math-base-special-log1p";
import log2 from "@stdlib/math-base-special-log2";
import log10 from "@stdlib/math-base-special-log10";
import pow from "@stdlib/math-base-special-pow";
import sin from "@stdlib/math-base-special-sin";
import sinh from "@stdlib/math-base-special-sinh";
import tan from "@stdlib/math-base-special-tan";
import tanh from "@stdlib/math-base-special-tanh";

const UNARY = {
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atanh,
  cbrt,
  cos,
  cosh,
  // The library's answer for 1 is a bit away from the constant.
  exp: (x: number) => (x === 1 ? Math.E : exp(x)),
  expm1,
  log: ln,
  log10,
  log1p,
  log2,
  sin,
  sinh,
  tan,
  tanh,
};
/** A sum of squares that is smaller may have lost digits. */
const LEAST_SAFE_SQUARES = 1e-290;

/** Stands for `**` too, which takes big integers. */
function power(base: number, exponent: number): number {
  if (typeof base === "bigint") return base ** exponent;
  const x = +base;
  const y = +exponent;
  if (y === 2) return x * x;
  // The language fixes these answers, and the library's differ.
  if (x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y)) return x ** y;
  // The library takes a huge exponent for an odd one.
  return pow(y % 2 === 0 ? Math.abs(x) : x, y);
}

/** The plain formula comes first, because it is exact where whole sides have a whole length. */
function length(...sides: number[]): number {
  let squares = 0;
  for (const side of sides) squares += side * side;
  if (squares > LEAST_SAFE_SQUARES && squares < Infinity) return Math.sqrt(squares);
  if (sides.some((side) => Math.abs(side) === Infinity)) return Infinity;
  return sides.reduce((sum, side) => hypot(sum, +side), 0);
}

/** What `Math` means in users' files. It inherits the exact functions and `random` from the real one. */
export const portableMath: Math = Object.assign(
  Object.create(Math),
  Object.fromEntries(Object.entries(UNARY).map(([name, unary]) => [name, (x: number) => unary(+x)])),
  { atan2: (y: number, x: number) => atan2(+y, +x), hypot: length, pow: power },
);

/** The engine's own answers, for runs that were stored with them. */
export const nativeMath: Math = Object.assign(Object.create(Math), { pow: (x: number, y: number) => x ** y });
