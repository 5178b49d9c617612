import type { MetricStatistics } from "./summary.js";

/** `sum` is in units of 2^-scale and `squares` in units of 4^-scale. Both are whole numbers, written in decimal. */
export type StoredMoments = readonly [
  runs: number,
  scale: number,
  sum: string,
  squares: string,
  min: number,
  max: number,
];

/** 95% of a normal distribution lies within this many standard deviations. */
export const Z = 1.959963984540054;
const T_FOR_FEW = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624];

/** Whole numbers below this are added as doubles, which is quick, until their squares come near to losing a bit. */
const SMALL = 2 ** 20;
const SAFE_SQUARES = 2 ** 52;

/**
 * The sum of some real numbers, and of their squares, with no rounding. Every double is a whole number times a power
 * of two, so big integers hold both exactly, and the order in which values are added cannot change a result.
 */
export class Moments {
  runs = 0;
  private min = Number.POSITIVE_INFINITY;
  private max = Number.NEGATIVE_INFINITY;
  private smallSum = 0;
  private smallSquares = 0;
  private scale = 0;
  private sum = 0n;
  private squares = 0n;

  /** NaN and the infinities count as no value. */
  add(value: number): void {
    if (!Number.isFinite(value)) return;
    this.runs++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    if (Number.isInteger(value) && Math.abs(value) < SMALL) {
      this.smallSum += value;
      this.smallSquares += value * value;
      if (this.smallSquares > SAFE_SQUARES) this.carry();
    } else this.addReal(value);
  }

  merge([runs, scale, sum, squares, min, max]: StoredMoments): void {
    if (runs === 0) return;
    this.runs += runs;
    this.min = Math.min(this.min, min);
    this.max = Math.max(this.max, max);
    this.addScaled(scale, BigInt(sum), BigInt(squares));
  }

  /** These and the others together. It stays as it is. */
  with(others: StoredMoments): StoredMoments {
    const both = new Moments();
    both.merge(this.stored());
    both.merge(others);
    return both.stored();
  }

  /** Takes in values whose sum, and whose sum of squares, are each given exactly as a few doubles. */
  mergeParts(runs: number, sums: readonly number[], squares: readonly number[], min: number, max: number): void {
    this.runs += runs;
    this.min = Math.min(this.min, min);
    this.max = Math.max(this.max, max);
    for (const [whole, scale] of sums.map(asScaled)) this.addScaled(scale, whole, 0n);
    for (const [whole, scale] of squares.map(asScaled)) {
      const half = 32 * Math.ceil(scale / 64);
      this.addScaled(half, 0n, whole << BigInt(2 * half - scale));
    }
  }

  stored(): StoredMoments {
    this.carry();
    const { runs, scale, sum, squares, min, max } = this;
    // Adding 0 turns -0 into 0, as JSON would.
    return [runs, scale, String(sum), String(squares), runs && min + 0, runs && max + 0];
  }

  private addReal(value: number): void {
    const [whole, scale] = asScaled(value);
    this.addScaled(scale, whole, whole ** 2n);
  }

  private carry(): void {
    this.addScaled(0, BigInt(this.smallSum), BigInt(this.smallSquares));
    this.smallSum = this.smallSquares = 0;
  }

  private addScaled(scale: number, sum: bigint, squares: bigint): void {
    const finest = Math.max(scale, this.scale);
    const [ours, theirs] = [BigInt(finest - this.scale), BigInt(finest - scale)];
    this.sum = (this.sum << ours) + (sum << theirs);
    this.squares = (this.squares << (2n * ours)) + (squares << (2n * theirs));
    this.scale = finest;
  }
}

/** A double as a whole number of units of 2^-scale. */
function asScaled(value: number): [whole: bigint, scale: number] {
  let [whole, scale] = [value, 0];
  for (; !Number.isInteger(whole); scale += 32) whole *= 2 ** 32;
  return [BigInt(whole), scale];
}

/** Of at least one value. With only one, the deviation is 0 and the interval is that value. */
export function statisticsOf([runs, scale, sum, squares, min, max]: StoredMoments): MetricStatistics {
  const count = BigInt(runs);
  const mean = rootOfRatio(BigInt(sum), count << BigInt(scale), 1);
  if (runs === 1) return { mean, sd: 0, low: mean, high: mean, min, max };
  const spread = count * BigInt(squares) - BigInt(sum) ** 2n;
  const sd = rootOfRatio(spread, (count * (count - 1n)) << BigInt(2 * scale), 2);
  const reach = (studentT(runs - 1) * sd) / Math.sqrt(runs);
  return { mean, sd, low: mean - reach, high: mean + reach, min, max };
}

/** What takes the place of `Z` for the mean of a sample. Past the table, Fisher's expansion is right to four digits. */
export function studentT(degrees: number): number {
  if (degrees <= T_FOR_FEW.length + 1 && !Number.isInteger(degrees)) {
    // Between whole degrees, as Welch's interval has them, its logarithm is nearly linear in 1 / degrees.
    const fewer = Math.floor(degrees);
    const share = ((degrees - fewer) * (fewer + 1)) / degrees;
    return studentT(fewer) ** (1 - share) * studentT(fewer + 1) ** share;
  }
  const square = Z * Z;
  const first = (square + 1) / 4;
  const second = ((5 * square + 16) * square + 3) / 96;
  const third = (((3 * square + 19) * square + 17) * square - 15) / 384;
  return T_FOR_FEW[degrees - 1] ?? Z * (1 + (first + (second + third / degrees) / degrees) / degrees);
}

/** The quotient, or its square root, of integers that may be far too large for a double. */
function rootOfRatio(top: bigint, bottom: bigint, root: 1 | 2): number {
  const shift = 4 * (bottom.toString(16).length - top.toString(16).length) + 128;
  const quotient = Number((top << BigInt(shift)) / bottom);
  // In two steps, since the whole power may be out of a double's range.
  const half = 2 ** (-shift / root / 2);
  return (root === 1 ? quotient : Math.sqrt(quotient)) * half * half;
}
