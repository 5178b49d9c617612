import type { Path } from "../core/format.js";
import { quote } from "../core/words.js";

/** Something that is wrong with a scenario. */
export interface Fault {
  /** The part of the document at fault. It is empty when that is the whole of it. */
  readonly path: Path;
  readonly message: string;
  /** The flag that brought the fault in, if one did: "--set lives=0". */
  readonly setting?: string;
  /** Its line, when the scenario was compiled from a text. */
  readonly line?: number;
}

/** Whether one path is the other, or leads into it. */
export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, i) => step === path[i]);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A value as it is named in "found ...". */
export function found(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "a mapping" : String(value);
}
