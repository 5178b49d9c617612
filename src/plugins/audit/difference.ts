import { Buffer } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { quote } from "../../core/words.js";
import { creatureLabel } from "../../engine/failures.js";
import type { Run } from "../../engine/run.js";

/** Who did what otherwise, if two runs that began a step alike have not ended it alike. `rules` names the step. */
export function differenceOf(one: Run, other: Run, rules: string): string | undefined {
  const stray =
    one.number === 0 ? undefined : (firstChange(one.intents, other.intents) ?? firstChange(one.modes, other.modes));
  if (stray !== undefined) return `the behaviour of ${creatureLabel(one.cast, stray)} decided otherwise`;
  const { byName, realNames } = one.columns;
  for (const name in byName) {
    const [ours, theirs] = [byName[name], other.columns.byName[name]];
    if (theirs?.length === ours.length && (IGNORED.includes(name) || areEqual(ours, theirs))) continue;
    // Two NaNs need not have the same bits.
    if (theirs !== undefined && realNames.includes(name) && isDeepStrictEqual(reals(ours), reals(theirs))) continue;
    if (name === "engine.memory") return "a behaviour remembered something else";
    if (name === "engine.inboxes") return "other messages were sent";
    return `${rules} left other values in the column ${quote(name)}`;
  }
  if (one.outcome !== other.outcome) return `${rules} gave another outcome`;
  return one.log.low === other.log.low ? undefined : `${rules} emitted other events`;
}

/** These are no part of a run's state, and hold what was left in them. */
const IGNORED = ["engine.clock", "engine.intents", "engine.percepts"];

function firstChange(one: Int32Array, other: Int32Array): number | undefined {
  return areEqual(one, other) ? undefined : one.findIndex((value, index) => value !== other[index]);
}

function areEqual(one: Int32Array, other: Int32Array): boolean {
  if (one.length > 64) return Buffer.from(one.buffer).equals(Buffer.from(other.buffer));
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}

function reals(words: Int32Array): number[] {
  return Array.from(new Float64Array(words.buffer));
}
