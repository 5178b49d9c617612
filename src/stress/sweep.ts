import { InputError } from "../core/errors.js";
import { grouped, quote } from "../core/words.js";
import type { SweptOptions } from "./summary/summary.js";

const MAX_COMBINATIONS = 10_000;

/** One point of a sweep. */
interface Combination {
  /** The values as they would be given to `--set`. */
  readonly swept: readonly string[];
  /** Undefined when nothing is swept. */
  readonly values?: SweptOptions;
}

/** Every combination of the `--sweep` flags, the last varying fastest. `sets` are the `--set` flags. */
export function combinations(sweeps: readonly string[], sets: readonly string[]): Combination[] {
  const taken = new Set(sets.map((set) => sameName(set.split("=")[0])));
  let all: Combination[] = [{ swept: [] }];
  for (const sweep of sweeps) {
    const { name, values } = parseSweep(sweep);
    if (taken.has(sameName(name))) {
      throw new InputError(`--sweep ${sweep}: another --sweep or --set gives ${name} a value too. Keep one of them.`);
    }
    taken.add(sameName(name));
    if (all.length * values.length > MAX_COMBINATIONS) throw tooMany(sweep);
    all = all.flatMap((earlier) =>
      values.map((value) => ({
        swept: [...earlier.swept, `${name}=${value}`],
        values: { ...earlier.values, [name]: /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value },
      })),
    );
  }
  return all;
}

function sameName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/^options\./, "");
}

function parseSweep(sweep: string): { name: string; values: string[] } {
  const equals = sweep.indexOf("=");
  const name = sweep.slice(0, equals).trim();
  const items = splitAtCommas(sweep.slice(equals + 1));
  if (equals < 0 || name === "" || items.includes("")) {
    throw new InputError(`--sweep needs name=a,b,c, such as maxTicks=50,100,200, but found ${quote(sweep)}.`);
  }
  const values = items.flatMap((item) => expand(item, sweep));
  const twice = values.find((value, at) => values.indexOf(value) < at);
  if (twice !== undefined) throw new InputError(`--sweep ${sweep}: ${quote(twice)} is there twice.`);
  return { name, values };
}

/** A comma in brackets or double quotes belongs to its value: `[0,0],[2,2]` is two. */
function splitAtCommas(list: string): string[] {
  const items = [""];
  let depth = 0;
  let quoted = false;
  for (const character of list) {
    if (character === '"') quoted = !quoted;
    else if (!quoted && "[{".includes(character)) depth++;
    else if (!quoted && "]}".includes(character)) depth--;
    if (character === "," && depth === 0 && !quoted) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim());
}

/** `2..5` stands for 2, 3, 4 and 5. */
function expand(item: string, sweep: string): string[] {
  const ends = /^(-?\d+)\.\.(-?\d+)$/.exec(item);
  if (ends === null) return [item];
  const [first, last] = [Number(ends[1]), Number(ends[2])];
  const length = Math.abs(last - first) + 1;
  if (length > MAX_COMBINATIONS) throw tooMany(sweep);
  return Array.from({ length }, (_, step) => String(first + step * Math.sign(last - first)));
}

function tooMany(sweep: string): InputError {
  return new InputError(`--sweep ${sweep}: that makes more than ${grouped(MAX_COMBINATIONS)} combinations.`);
}
