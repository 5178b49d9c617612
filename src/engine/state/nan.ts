/** The high word of the NaN that x86 makes of 0 / 0. Its low word is 0. Digests depend on this choice. */
const NAN_HIGH = 0xfff80000 | 0;

/** Gives every NaN in a column of reals the same bits, which engines and processors each choose for themselves. */
export function unifyNaNs(reals: Float64Array, words: Int32Array): void {
  for (let i = 0; i < reals.length; i++) {
    if (!Number.isNaN(reals[i])) continue;
    words[2 * i] = 0;
    words[2 * i + 1] = NAN_HIGH;
  }
}
