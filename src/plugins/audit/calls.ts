// Has the methods of an object check their arguments against their signatures.
import { counted, shown } from "../../core/words.js";
import type { Signature, Sort } from "./signatures.js";

export type Method = (...values: unknown[]) => unknown;

/** What the checks need of a `Guard`. */
interface Judge {
  /** Counts a use, and may stop the code because time is up. */
  use(): void;
  fail(what: string, cure: string): never;
}

/** Gives an object its own version of a method, which calls `before` first. That may replace the values. */
export function intercept(owner: object, name: string, before: (values: unknown[], entry: Method) => void): void {
  const method: Method = Reflect.get(owner, name);
  const entry: Method = (...values) => {
    before(values, entry);
    return method.apply(owner, values);
  };
  Reflect.set(owner, name, entry);
}

export function checkCalls<Owner extends object>(
  owner: Owner,
  signatures: Readonly<Record<string, Signature>>,
  judge: Judge,
): Owner {
  for (const [name, signature] of Object.entries(signatures)) intercept(owner, name, checker(name, signature, judge));
  return owner;
}

function checker(name: string, signature: Signature, judge: Judge): (values: unknown[], entry: Method) => void {
  const sorts = Object.values(signature);
  const names = Object.keys(signature).map((key) => key.replace("?", ""));
  const needed = Object.keys(signature).filter((key) => !key.endsWith("?")).length;
  const usage = `${name}(${names.join(", ")})`;
  const cureFor = (values: readonly unknown[]): string | undefined => {
    if (values.some((value, at) => at >= sorts.length && value !== undefined))
      return `${usage} takes ${sorts.length === 0 ? "no arguments" : counted(sorts.length, "argument")}.`;
    const isLeftOut = (at: number): boolean => at >= needed && values[at] === undefined && at !== values.length - 1;
    const wrong = sorts.findIndex(({ accepts }, at) => !accepts(values[at]) && !isLeftOut(at));
    return wrong < 0 ? undefined : `In ${usage}, \`${names[wrong]}\` must be ${sorts[wrong].words}.`;
  };
  return (values, entry) => {
    judge.use();
    let cure = cureFor(values);
    // The index that `map` and its like add does no harm, unless it is taken for the next argument.
    if (cure !== undefined && !sorts[1]?.accepts(values[1]) && isCallback(values, entry))
      cure = cureFor(values.slice(0, Math.min(1, sorts.length)));
    if (cure !== undefined) judge.fail(`called ${name}(${values.map(shown).join(", ")})`, cure);
    const returns = sorts[0]?.returns;
    if (returns !== undefined) values[0] = checkedCallback(values[0] as Method, returns, name, judge);
  };
}

function checkedCallback(callback: Method, { accepts, words }: Sort, taker: string, judge: Judge): Method {
  return (...values) => {
    const result = callback(...values);
    if (accepts(result)) return result;
    return judge.fail(`gave \`${taker}\` a function that returned ${shown(result)}`, `It must return ${words}.`);
  };
}

/** Whether a method was handed to `map` or its like. `Array.from` passes no list, so only the slow stack shows that one. */
function isCallback([item, index, list]: readonly unknown[], entry: Method): boolean {
  if (typeof list === "object" && list !== null && Object.is(Reflect.get(list, String(index)), item)) return true;
  const holder = new Error();
  Error.captureStackTrace(holder, entry);
  return holder.stack?.split("\n")[1]?.endsWith("(<anonymous>)") === true;
}
