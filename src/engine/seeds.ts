/** A seed for a run that was given none: short enough to read out and type again. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 1_000_000_000);
}
