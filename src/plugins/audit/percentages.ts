// A chance over 1 may be right, as a rate times a count may be. So only a line that never gives anything else is at fault.
import { thrownAt } from "../../core/errors.js";

/** A smaller whole number may well be a rate of 1 times a constant. */
const LEAST = 5;
/** Fewer calls may be alike by luck. */
const ENOUGH_CALLS = 20;

/** Finds a line that gives `chance` the same whole number from 5 to 100 each time. */
export class Percentages {
  /** By place in the user's code. */
  private readonly suspects = new Map<string, { readonly value: number; calls: number }>();
  private readonly cleared = new Set<string>();

  note(value: unknown): void {
    const isSuspect = typeof value === "number" && Number.isInteger(value) && value >= LEAST && value <= 100;
    // Finding the place is slow.
    if (!isSuspect && this.suspects.size === 0) return;
    const place = thrownAt(new Error());
    if (place === "" || this.cleared.has(place)) return;
    const known = this.suspects.get(place);
    if (isSuspect && known === undefined) this.suspects.set(place, { value, calls: 1 });
    else if (known !== undefined && known.value === value) known.calls++;
    else {
      this.suspects.delete(place);
      this.cleared.add(place);
    }
  }

  /** The fault and its cure, once the whole sample has been played. */
  fault(): string | undefined {
    const found = [...this.suspects].find(([, { calls }]) => calls >= ENOUGH_CALLS);
    if (found === undefined) return undefined;
    const [place, { value }] = found;
    return `it calls chance(${value})${place}, which is always true. A chance is from 0 to 1, so ${value}% is ${value / 100}. If it is meant to be certain, use Math.min(1, ...).`;
  }
}
