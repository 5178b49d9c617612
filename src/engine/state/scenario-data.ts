import type { Scenario } from "../../core/game.js";
import type { Host } from "../host.js";
import { sharedWords } from "./column-store.js";

/** In JSON, an `Int32Array` is an object with this one key. */
const WORDS = "$int32";

function mapLeaves(value: unknown, convert: (value: object) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const converted = convert(value);
  if (converted !== undefined) return converted;
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, convert));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, convert)]));
}

function sharedCopy(words: ArrayLike<number>): Int32Array {
  const copy = sharedWords(words.length);
  copy.set(words);
  return copy;
}

/** The scenario with its typed arrays in shared memory, so that sending it to a thread does not copy them. */
export function shareScenario(scenario: Scenario): Scenario {
  return mapLeaves(scenario, (value) => {
    if (!(value instanceof Int32Array)) return undefined;
    return value.buffer instanceof ArrayBuffer ? sharedCopy(value) : value;
  }) as Scenario;
}

/** A scenario, or its recipe, as a value that `JSON.stringify` keeps whole. */
export function encodeScenario(scenario: object): unknown {
  return mapLeaves(scenario, (value) => (value instanceof Int32Array ? { [WORDS]: Array.from(value) } : undefined));
}

export function decodeScenario<Decoded = Scenario>(encoded: unknown): Decoded {
  return mapLeaves(encoded, (value) => (WORDS in value ? sharedCopy(value[WORDS] as number[]) : undefined)) as Decoded;
}

/** Equal for scenarios with the same game, options and world, whatever their files are called. */
export function fingerprint(host: Host, { game, options, setup }: Scenario): string {
  const columns: Int32Array[] = [];
  const outline = mapLeaves([game, Object.entries(options).sort(), withoutEnding(setup)], (value) => {
    if (!(value instanceof Int32Array)) return undefined;
    columns.push(value);
    return value.length;
  });
  return host.sha256(...columns, JSON.stringify(outline)).slice(0, 32);
}

/** An ending is only prose, and a scenario may gain one without disowning its stored runs. */
function withoutEnding(setup: unknown): unknown {
  const hasEnding = typeof (setup as { ending?: unknown } | undefined)?.ending === "string";
  return hasEnding ? { ...(setup as object), ending: undefined } : setup;
}
