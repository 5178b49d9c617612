import { z } from "zod";
import { InputError } from "../../../core/errors.js";
import type { Identity } from "../identity.js";
import type { PackedMoments } from "../summary/moments-by-tick.js";
import { runsIn } from "../summary/statistics.js";
import type { TimedTotals } from "../summary/summarise.js";
import { type Totals, VIOLATION } from "../summary/totals.js";

// What checkpoints, shards and a queue's results have in common. All three come from outside, so they are checked.

export const COUNT: z.ZodType<number> = z.int().nonnegative();
const WORD = z.uint32();
const BIG = z.string().regex(/^-?\d{1,1500}$/);
const MOMENTS = z.tuple([COUNT, z.int().min(0).max(1088), BIG, BIG, z.number(), z.number()]);
const EVERY_TICK = z.array(MOMENTS).transform((byTick) => packed([...byTick.entries()]));
const SOME_TICKS = z.array(z.tuple([z.uint32(), MOMENTS])).transform(packed);
const MOVE = z.object({
  kind: z.enum(["tick", "quit"]),
  command: z.int32().optional(),
  others: z
    .array(z.object({ creature: COUNT, intent: z.int32(), idle: z.boolean(), byBot: z.boolean().optional() }))
    .optional(),
  rounds: z.array(z.object({ arrival: z.array(COUNT).optional() })).optional(),
});

export const TOTALS: z.ZodType<Totals> = z
  .object({
    runs: COUNT,
    olderRuns: COUNT.optional(),
    digest: z.tuple([WORD, WORD]),
    chance: z.boolean(),
    lengths: z.array(z.tuple([z.string(), COUNT, z.int().positive(), COUNT])),
    tallies: z.array(z.tuple([COUNT, COUNT])),
    broken: z.array(
      z.object({
        invariant: z.string(),
        detail: z.string(),
        tick: COUNT,
        count: COUNT,
        run: COUNT,
        moves: z.array(MOVE).optional(),
      }),
    ),
    counters: z.record(z.string(), COUNT),
    metrics: z.array(z.tuple([z.string(), MOMENTS])).optional(),
    series: z.array(z.tuple([z.string(), EVERY_TICK])).optional(),
    endings: z.array(z.tuple([z.string(), SOME_TICKS])).optional(),
    states: z.array(z.tuple([z.string(), COUNT, z.array(z.tuple([z.string(), COUNT]))])).optional(),
  })
  .refine(({ runs, lengths, broken, metrics = [] }) => {
    if (metrics.some(([, [measured]]) => measured > runs)) return false;
    const violations = broken.reduce((sum, { count }) => sum + count, 0);
    return runsIn(lengths) === runs && runsIn(lengths.filter(([outcome]) => outcome === VIOLATION)) === violations;
  }, "the counts do not add up");

export const TIMED_TOTALS: z.ZodType<TimedTotals> = z.object({ totals: TOTALS, elapsedMs: z.number().nonnegative() });

export const IDENTITY: z.ZodType<Identity> = z.object({
  seed: COUNT,
  runs: COUNT,
  scenarios: z.string(),
  formerScenarios: z.string().optional(),
  invariants: z.string(),
  way: z.string(),
  code: z.string(),
  imports: z.string().optional(),
  maths: z.enum(["portable", "native"]).optional(),
});

function packed(rest: PackedMoments["rest"]): PackedMoments {
  return { length: rest.reduce((length, [tick]) => Math.max(length, tick + 1), 0), blocks: [], rest };
}

/** A stored value of a known version, or a refusal that starts with `place` and says where it is damaged. */
export function readStored<Value>(place: string, stored: object, version: number, schema: z.ZodType<Value>): Value {
  if ("version" in stored && typeof stored.version === "number" && stored.version > version) {
    throw new InputError(`${place} is in version ${stored.version} of its format, and needs a newer Warren.`);
  }
  const { data, error } = schema.safeParse(stored);
  if (error === undefined) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${place} is damaged at ${path.join(".")}: ${message}.`);
}
