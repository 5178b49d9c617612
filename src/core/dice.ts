import { activity, DRAWS } from "./activity.js";

/** Random numbers that follow from the run's seed. */
export interface Dice {
  /** A whole number from 0 to `bound - 1`, exactly uniform for any bound up to 2^31. */
  below(bound: number): number;
  /** True with the given probability. */
  chance(probability: number): boolean;
  /** A real number from 0 up to 1, in steps of 2^-32. */
  real(): number;
}

const TWO_TO_32 = 4294967296;

/** A bijection on 32-bit words in which every input bit reaches every output bit. */
export function mix(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

/** The seed of a stress test's run: a 53-bit hash of the test's seed and the run's index. */
export function runSeed(seed: number, index: number): number {
  let low = mix((seed | 0) ^ 0x3c6ef372);
  let high = mix(((seed / TWO_TO_32) | 0) + low);
  low = mix(low + mix(high ^ (index | 0)));
  high = mix(high + mix(low ^ ((index / TWO_TO_32) | 0)));
  return (high >>> 11) * TWO_TO_32 + (mix(low + high) >>> 0);
}

/**
 * Dice whose every draw is a hash of (seed, tick, round, creature, draw). No stream is shared, so it does not matter
 * which thread draws for which creature, or in what order.
 */
export class KeyedDice implements Dice {
  /** Whether anything has been left to chance since `reseed`. */
  used = false;
  private seedLow = 0;
  private seedHigh = 0;
  private roundLow = 0;
  private roundHigh = 0;
  private key = 0;
  private counter = 0;

  /** A plain stream, for use outside a run. */
  static from(seed: number): KeyedDice {
    const dice = new KeyedDice();
    dice.reseed(seed);
    dice.enterRound(-1, 0);
    dice.handTo(0);
    return dice;
  }

  reseed(seed: number): void {
    const low = mix((seed | 0) ^ 0x510e527f);
    this.seedHigh = mix(((seed / TWO_TO_32) | 0) + low);
    this.seedLow = mix(low ^ mix(this.seedHigh + 0x1f83d9ab));
    this.used = false;
  }

  enterRound(tick: number, round: number): void {
    this.roundLow = mix((this.seedLow + Math.imul(tick, 0x9e3779b1)) | 0);
    this.roundHigh = ((this.seedHigh ^ this.roundLow) + Math.imul(round, 0x85ebca6b)) | 0;
  }

  /** Starts the draws of one creature in this round. The rules themselves draw as creature -1. */
  handTo(creature: number): void {
    const key = Math.imul(this.roundLow ^ creature, 0x2c1b3c6d);
    this.key = Math.imul(key ^ (key >>> 15), 0x297a2d39);
    this.counter = this.roundHigh;
  }

  below(bound: number): number {
    if (!(bound > 1)) return 0;
    // Lemire's method on 16 bits. What is rare is left to other methods, so that this one is small enough to inline.
    const product = Math.imul(this.draw() >>> 16, bound);
    return (product & 0xffff) >= bound ? product >>> 16 : this.belowInDoubt(bound, product);
  }

  chance(probability: number): boolean {
    if (probability > 0) return probability >= 1 || this.draw() >>> 0 < probability * TWO_TO_32;
    if (probability <= 0) return false;
    throw new RangeError(`a chance must be a number, and not ${probability}`);
  }

  real(): number {
    return (this.draw() >>> 0) / TWO_TO_32;
  }

  private belowInDoubt(bound: number, product: number): number {
    if (bound > 0xffff) return this.belowLarge(bound);
    return (product & 0xffff) >= 0x10000 % bound ? product >>> 16 : this.below(bound);
  }

  private belowLarge(bound: number): number {
    const limit = TWO_TO_32 - (TWO_TO_32 % bound);
    for (;;) {
      const word = this.draw() >>> 0;
      if (word < limit) return word % bound;
    }
  }

  private draw(): number {
    this.used = true;
    this.counter = (this.counter + 0x61c88647) | 0;
    if ((this.counter & 0x3ff) === 0) activity.words[DRAWS]++;
    return mix(this.key ^ this.counter);
  }
}
