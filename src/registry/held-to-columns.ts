// One world serves many runs, and only its columns are cleared, saved and shared. State that an author keeps beside
// them would leak from each run into the next, and give wrong figures without a sign.
import type { Tick } from "../core/game.js";

type Fields = Readonly<Record<string, unknown>>;
type Rule<Result> = (world: unknown, tick: Tick) => Result;

/** The same rule, which now fails if it sets a field of the world, or changes the length of a list in one. */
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
  const first = new Map(Object.entries(world).map(([key, value]) => [key, { value, size: sizeOf(value) }]));
  return () => {
    for (const key of Object.keys(world)) {
      const before = first.get(key);
      if (before !== undefined && Object.is(before.value, world[key]) && before.size === sizeOf(world[key])) continue;
      throw new Error(
        `the world's \`${key}\` was changed, and would carry over into other runs. Keep all that changes inside columns, such as columns.rules("${key}", 1)`,
      );
    }
  };
}

function sizeOf(value: unknown): number {
  return Array.isArray(value) ? value.length : value instanceof Map || value instanceof Set ? value.size : 0;
}
