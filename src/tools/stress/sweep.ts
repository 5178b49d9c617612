import { InputError } from "../../core/errors.js";
import type { Ablation, Game, Scenario } from "../../core/game.js";
import { grouped, quote } from "../../core/words.js";
import { parseSetting, unquoted } from "../../scenario/sets.js";
import type { SweptOptions } from "./summary/summary.js";

const MAX_COMBINATIONS = 10_000;
const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)`;

/** One point of a sweep. */
interface Combination {
  /** The values as they would be given to `--set`. */
  readonly swept: readonly string[];
  /** Undefined when nothing is swept. */
  readonly values?: SweptOptions;
  readonly ablation?: Ablation;
}

/** The sweep that a game proposes: the scenario as it is, and then with each single change. */
export function ablationsOf(game: Game, { name, setup }: Scenario): Combination[] {
  const all: Combination[] = [{ swept: [] }];
  for (const ablation of game.ablations?.(setup) ?? []) {
    if (all.push({ swept: [ablation.setting], ablation }) <= MAX_COMBINATIONS) continue;
    throw new InputError(`--ablate: ${name} has more than ${grouped(MAX_COMBINATIONS)} things to change.`);
  }
  if (all.length > 1) return all;
  const why = game.vary?.(setup, 0) === undefined ? "has nothing to take out or open" : "is a new world for each seed";
  throw new InputError(`--ablate: ${name} ${why}. To try other values of its options, use --sweep.`);
}

/** Every combination of the `--sweep` flags, the last varying fastest. `sets` are the `--set` flags. */
export function combinations(sweeps: readonly string[], sets: readonly string[]): Combination[] {
  const taken = new Set(sets.map(nameSetBy));
  let all: Combination[] = [{ swept: [] }];
  for (const sweep of sweeps) {
    const { name, texts } = parseSweep(sweep);
    if (taken.has(sameName(name))) {
      throw new InputError(`--sweep ${sweep}: another --sweep or --set gives ${name} a value too. Keep one of them.`);
    }
    taken.add(sameName(name));
    if (all.length * texts.length > MAX_COMBINATIONS) throw tooMany(sweep);
    all = all.flatMap((earlier) =>
      texts.map((text) => ({
        swept: [...earlier.swept, `${name}=${text}`],
        values: { ...earlier.values, [name]: parseValue(text) },
      })),
    );
  }
  return all;
}

/** The name in `name=value`, in lower case. */
export function nameSetBy(setting: string): string {
  return sameName(setting.split("=")[0]);
}

function sameName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replaceAll('"', "")
    .replace(/^options\./, "");
}

function parseSweep(sweep: string): { name: string; texts: string[] } {
  const list = /^\s*[^=\s].*=/s.test(sweep) ? parseSetting("--sweep", sweep).value : "";
  const items = splitAtCommas(list);
  if (items.includes("")) {
    throw new InputError(`--sweep needs name=a,b,c, such as maxTicks=50,100,200, but found ${quote(sweep)}.`);
  }
  const texts = items.flatMap((item) => expand(item, sweep));
  const seen = new Set<string | number>();
  const twice = texts.find((text) => seen.size === seen.add(parseValue(text)).size);
  if (twice !== undefined) throw new InputError(`--sweep ${sweep}: ${quote(unquoted(twice))} is there twice.`);
  return {
    name: sweep
      .trim()
      .slice(0, -list.length)
      .replace(/\s*=\s*$/, ""),
    texts,
  };
}

/** A value as summaries and rows hold it. */
function parseValue(text: string): string | number {
  const isNumber = new RegExp(`^${NUMBER}(e[+-]?\\d+)?$`, "i").test(text) && Number.isFinite(Number(text));
  return isNumber ? Number(text) : unquoted(text).replace(/\\(["\\])/g, "$1");
}

/** A comma in brackets or double quotes belongs to its value: `[0,0],[2,2]` is two. */
function splitAtCommas(list: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/"(?:\\.|[^"\\])*"|./gs)) {
    if ("[{".includes(token)) depth++;
    else if ("]}".includes(token)) depth--;
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim());
}

/** `2..5` stands for 2, 3, 4 and 5, and `0.1..0.5:0.2` for 0.1, 0.3 and 0.5. */
function expand(item: string, sweep: string): string[] {
  const range = new RegExp(`^(${NUMBER}) *\\.\\. *(${NUMBER})(?: *: *(${NUMBER}))?$`).exec(item);
  if (range === null) return [item];
  const texts = [range[1], range[2], range[3] ?? "1"];
  // Counted in units of the last decimal, because adding 0.1 to 0.2 does not give 0.3.
  const decimals = Math.max(...texts.map((text) => text.split(".")[1]?.length ?? 0));
  const [first, last, step] = texts.map((text) => Number(`${text}e${decimals}`));
  if (step === 0 || (decimals > 0 && range[3] === undefined)) {
    throw new InputError(`--sweep ${sweep}: ${quote(item)} needs a step above 0, as in 0.1..0.5:0.1.`);
  }
  const length = Math.floor(Math.abs((last - first) / step)) + 1;
  if (length > MAX_COMBINATIONS) throw tooMany(sweep);
  const stride = Math.abs(step) * Math.sign(last - first);
  return Array.from({ length }, (_, at) =>
    Number(`${first + at * stride}e-${decimals}`)
      .toFixed(decimals)
      .replace(/(\.\d*[1-9])0+$|\.0+$/, "$1"),
  );
}

function tooMany(sweep: string): InputError {
  return new InputError(`--sweep ${sweep}: that makes more than ${grouped(MAX_COMBINATIONS)} combinations.`);
}
