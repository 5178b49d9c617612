// Text that has been typed in a field, and is not yet part of the level.
import { isMapping } from "../../../../scenario/fault.js";
import type { Identity, Level } from "../level.js";

/** One text field of the panel. */
export interface Slot {
  readonly owner: Identity | "level" | "options";
  readonly field: string;
}

export interface Typing extends Slot {
  readonly text: string;
  /** Why the level did not take it. */
  readonly refusal?: string;
}

/** The fields of the level that hold numbers. */
export const ALLOWANCES: readonly string[] = ["capacity", "leadership"];

export function isSameSlot(one: Slot, other: Slot): boolean {
  return one.owner === other.owner && one.field === other.field;
}

/** What is not a number is kept as it was typed, for the compiler to name. */
export function numberOf(text: string): unknown {
  return text === "" ? undefined : Number.isFinite(Number(text)) ? Number(text) : text;
}

/** What the level has in a field. Undefined if its owner is gone. */
export function textIn(level: Level, { owner, field }: Slot): string | undefined {
  const thing = typeof owner === "number" ? level.thingOf(owner) : undefined;
  if (typeof owner === "number" && thing === undefined) return undefined;
  const entry = thing ? level.get(thing) : owner === "level" ? level.document : level.document.options;
  const value = isMapping(entry) ? entry[field] : undefined;
  return typeof value === "object" ? "" : String(value ?? "");
}

/** Why the level cannot take a text. */
export function objectionTo(level: Level, { owner, field, text }: Typing): string | undefined {
  if (typeof owner !== "number") return undefined;
  const thing = level.thingOf(owner);
  if (thing === undefined) return "What it was typed for is not in the level.";
  return field === "name" ? level.nameClash(thing, text.trim()) : undefined;
}

/** Puts a text into the level, or throws the objection to it. */
export function enter(level: Level, typing: Typing): void {
  const objection = objectionTo(level, typing);
  if (objection !== undefined) throw new Error(objection);
  const { owner, field } = typing;
  const text = typing.text.trim();
  const thing = typeof owner === "number" ? level.thingOf(owner) : undefined;
  if (thing && field === "name") level.rename(thing, text);
  else if (thing) level.set(thing, { [field]: text || undefined });
  else if (owner === "options") level.setOption(field, numberOf(text));
  else level.document[field] = ALLOWANCES.includes(field) ? numberOf(text) : text || undefined;
}
