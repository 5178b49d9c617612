import { InputError } from "../core/errors.js";
import type { Path } from "../core/format.js";
import { quote, unknownName } from "../core/words.js";
import { found, isMapping } from "./fault.js";
import { spelling } from "./options.js";

/** One `name=value`. */
export interface Setting {
  /** What an error blames: "--set lives=3". */
  readonly origin: string;
  /** The name, split at its dots. */
  readonly steps: readonly string[];
  readonly value: string;
}

export function parseSetting(flag: "--set" | "--sweep", text: string): Setting {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InputError(`${flag} needs name=value, such as maxTicks=500, but found ${quote(text)}.`);
  const steps = text.slice(0, equals).trim().split(".");
  return {
    origin: `${flag} ${text}`,
    steps: steps[0] === "options" && steps.length === 2 ? [steps[1]] : steps,
    value: text.slice(equals + 1).trim(),
  };
}

/** Changes one thing in a document, and returns its path. Whether the result is valid is for the schema to say. */
export async function applySetting(document: Record<string, unknown>, { steps, value }: Setting): Promise<Path> {
  const path: (string | number)[] = [];
  let parent: unknown = document;
  for (const [depth, step] of steps.entries()) {
    const where = steps.slice(0, depth).join(".");
    let key: string | number = step;
    if (Array.isArray(parent)) {
      key = itemIndex(parent, step);
      if (key < 0) throw new InputError(`${missingItem(parent, step)} (in ${where})`);
    } else if (!isMapping(parent)) throw new InputError(`${where} is ${found(parent)}, so it has no ${quote(step)}.`);
    else if (step in Object.prototype) throw new InputError(`There is no field ${quote(step)}.`);
    path.push(key);
    const holder = parent as Record<string | number, unknown>;
    if (depth === steps.length - 1) holder[key] = await parseValue(value);
    else holder[key] = openedUp(holder[key], Array.isArray(parent));
    parent = holder[key];
  }
  return path;
}

/** A copy that may be changed. The original may be shared with other combinations of a sweep, or by a YAML alias. */
function openedUp(value: unknown, inList: boolean): unknown {
  if (Array.isArray(value)) return [...value];
  if (inList && typeof value === "string") return { name: value };
  return isMapping(value) || value === undefined || value === null ? { ...value } : value;
}

function namesIn(list: readonly unknown[]): (string | undefined)[] {
  return list.map((item) => {
    const name = isMapping(item) ? item.name : item;
    return typeof name === "string" ? name : undefined;
  });
}

function itemIndex(list: readonly unknown[], step: string): number {
  const names = namesIn(list);
  const name = spelling(
    step,
    names.filter((known) => known !== undefined),
  );
  if (name !== undefined) return names.indexOf(name);
  return /^\d+$/.test(step) && Number(step) < list.length ? Number(step) : -1;
}

function missingItem(list: readonly unknown[], step: string): string {
  const names = namesIn(list).filter((name) => name !== undefined);
  if (names.length > 0 && !/^\d+$/.test(step)) return unknownName("item", step, names);
  return `There is no item ${quote(step)}: ${list.length === 0 ? "the list is empty" : `they run from 0 to ${list.length - 1}`}.`;
}

/** A number, a truth value or a [list], as in YAML. Anything else is text. */
async function parseValue(text: string): Promise<unknown> {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (!/^[[{"]/.test(text)) return text;
  const document = (await import("yaml")).parseDocument(text);
  return document.errors.length === 0 ? document.toJS() : text;
}
