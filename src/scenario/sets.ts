import { InputError } from "../core/errors.js";
import type { Path } from "../core/format.js";
import { listed, nearest, printable, quote, unknownName } from "../core/words.js";
import { readYaml } from "./document.js";
import { found, isMapping } from "./fault.js";
import { spelling } from "./options.js";

/** One `name=value`. */
export interface Setting {
  /** What an error blames: "--set lives=3". */
  readonly origin: string;
  /** The name, split at each dot that is not in double quotes. */
  readonly steps: readonly string[];
  readonly value: string;
}

export function parseSetting(flag: "--set" | "--sweep", text: string): Setting {
  const name = /^(?:(?<=\.)"[^"]*"(?=\s*[.=])|[^=])+(?==)/.exec(text)?.[0];
  if (name === undefined)
    throw new InputError(`${flag} needs name=value, such as maxTicks=500, but found ${quote(text)}.`);
  const steps = Array.from(
    `.${name.trim()}`.matchAll(/\.(?:"([^"]*)"(?=\.|$)|([^.]*))/g),
    (step) => step[1] ?? step[2],
  );
  return {
    origin: `${flag} ${printable(text)}`,
    steps: steps[0] === "options" && steps.length === 2 ? [steps[1]] : steps,
    value: text.slice(name.length + 1).trim(),
  };
}

export function unquoted(value: string): string {
  return value.replace(/^"(.*)"$/, "$1");
}

/** The path of the item that a setting such as `creatures.Cole=none` takes out. Undefined for any other setting. */
export function removalOf(
  document: Record<string, unknown>,
  { steps: [field, ...steps], value }: Setting,
  removable: readonly string[],
): Path | undefined {
  const list = document[field] ?? [];
  if (value.toLowerCase() !== "none" || removable.length === 0 || steps.length === 0) return undefined;
  if (!Array.isArray(list) || (list.length === 0 && !removable.includes(field))) return undefined;
  const [index, used] = findItem(list, steps, field);
  if (used < steps.length) return undefined;
  if (removable.includes(field)) return [field, index];
  throw new InputError(`Only ${listed(removable)} can be taken out, and not ${field}.`);
}

/** Changes one thing in a document, and returns its path. Whether the result is valid is for the schema to say. */
export async function applySetting(document: Record<string, unknown>, { steps, value }: Setting): Promise<Path> {
  const path: (string | number)[] = [];
  let parent: unknown = document;
  for (let depth = 0; depth < steps.length; ) {
    const where = steps.slice(0, depth).join(".");
    const step = steps[depth];
    if (!Array.isArray(parent)) {
      if (!isMapping(parent)) throw new InputError(`${where} is ${found(parent)}, so it has no ${quote(step)}.`);
      if (step in Object.prototype) throw new InputError(`There is no field ${quote(step)}.`);
    }
    const [key, used] = Array.isArray(parent) ? findItem(parent, steps.slice(depth), where) : [step, 1];
    path.push(key);
    depth += used;
    const holder = parent as Record<string | number, unknown>;
    holder[key] = depth === steps.length ? await parseValue(value) : openedUp(holder[key], Array.isArray(parent));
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

/** The item that the first steps name, and how many steps that takes, since a name may have dots in it. */
function findItem(list: readonly unknown[], steps: readonly string[], where: string): [index: number, used: number] {
  const names = list.map((item) => (isMapping(item) ? item.name : item)).map(trimmed);
  const known = names.filter((name) => typeof name === "string");
  // The longest name that leaves a field to set comes first, so "Sgt. Pike.room" is not taken for a field of "Sgt".
  const counts = [...steps.keys()].reverse().map((count) => count || steps.length);
  const readings = counts.map((count) => steps.slice(0, count).join("."));
  for (const [i, reading] of readings.entries()) {
    const name = spelling(reading, known);
    if (name !== undefined) return [names.indexOf(name), counts[i]];
  }
  const isNumber = /^\d+$/.test(steps[0]);
  if (isNumber && Number(steps[0]) < list.length) return [Number(steps[0]), 1];
  const range = list.length === 0 ? "the list is empty" : `they run from 0 to ${list.length - 1}`;
  const meant = readings.find((reading) => nearest(reading, known) !== undefined) ?? steps[0];
  const why =
    isNumber || known.length === 0
      ? `There is no item ${quote(steps[0])}: ${range}.`
      : unknownName("item", meant, known);
  throw new InputError(`${why} (in ${where})`);
}

function trimmed(name: unknown): unknown {
  return typeof name === "string" ? name.trim() : name;
}

/** A number, a truth value, a "quoted text", a [list] or a {mapping}, as in YAML. Anything else is text. */
async function parseValue(text: string): Promise<unknown> {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^[+-]?(\d+(\.\d+)?|\.\d+)$/.test(text)) return Number(text);
  if (!/^[[{"]/.test(text)) return text;
  try {
    return (await readYaml(text)).value;
  } catch (error) {
    // Prose may begin with a quotation or a bracket. What also ends with one was meant as YAML.
    if (/^(\[.*\]|\{.*\})$/s.test(text)) throw error;
    return text;
  }
}
