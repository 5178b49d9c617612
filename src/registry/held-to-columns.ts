// One world serves many runs, and only its columns are cleared, saved and shared. State that an author keeps beside
// them would leak from each run into the next, and give wrong figures without a sign.
import type { Tick } from "../core/game.js";

type Fields = Readonly<Record<string, unknown>>;
type Rule<Result> = (world: unknown, tick: Tick) => Result;

/** The same rule, which now fails if it sets a field of the world, or changes a list or a plain object in one. */
export function heldToColumns<Result>(rule: Rule<Result>): Rule<Result> {
  if (typeof rule !== "function") return rule;
  const checks = new WeakMap<Fields, () => void>();
  return function (this: unknown, world, tick) {
    if (ArrayBuffer.isView(world)) return rule.call(this, world, tick);
    const fields: Fields = Object(world);
    const check = checks.get(fields) ?? checkOf(fields);
    checks.set(fields, check);
    const result = rule.call(this, world, tick);
    check();
    return result;
  };
}

function checkOf(world: Fields): () => void {
  const first = new Map(
    Object.entries(world).map(([key, value]) => [key, { value, size: sizeOf(value), contents: contentsOf(value) }]),
  );
  const total = [...first.values()].reduce((sum, { contents }) => sum + contents.length, 0);
  let [calls, deepCheckAt] = [0, 1];
  return () => {
    // A change stays, so a later look finds it too. Spacing the looks keeps a large map from slowing every tick.
    const isDeep = ++calls === deepCheckAt;
    if (isDeep) deepCheckAt += Math.min(calls, total);
    for (const key of Object.keys(world)) {
      const before = first.get(key);
      const value = world[key];
      const looksSame = before !== undefined && Object.is(before.value, value) && before.size === sizeOf(value);
      if (looksSame && (!isDeep || areSame(before.contents, contentsOf(value)))) continue;
      throw new Error(
        `the world's \`${key}\` was changed, and would carry over into other runs. Keep all that changes inside columns, such as columns.rules("${key}", 1)`,
      );
    }
  };
}

function sizeOf(value: unknown): number {
  return Array.isArray(value) ? value.length : value instanceof Map || value instanceof Set ? value.size : 0;
}

/** A value, and then all that it holds at any depth. */
function contentsOf(value: unknown): unknown[] {
  const contents = [value];
  const opened = new Set<unknown>();
  for (const item of contents) {
    if (typeof item !== "object" || item === null || opened.has(item)) continue;
    opened.add(item);
    for (const part of partsOf(item)) contents.push(part);
  }
  return contents;
}

/** A column or an instance of a class is not looked into, and a getter is not called, since it may read a column. */
function partsOf(item: object): Iterable<unknown> {
  if (Array.isArray(item) || item instanceof Set) return item;
  if (item instanceof Map) return [...item].flat();
  if (Object.getPrototypeOf(item) !== Object.prototype) return [];
  return Object.values(Object.getOwnPropertyDescriptors(item)).map(({ value }) => value);
}

function areSame(one: readonly unknown[], other: readonly unknown[]): boolean {
  return one.length === other.length && one.every((item, index) => Object.is(item, other[index]));
}
