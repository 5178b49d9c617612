import { z } from "zod";
import { InputError } from "../../../core/errors.js";
import { listed } from "../../../core/words.js";
import { identityMismatch } from "../identity.js";
import { withDifference } from "../summary/difference.js";
import { seriesOf } from "../summary/series.js";
import { summarise } from "../summary/summarise.js";
import type { SeriesPoint, Summary } from "../summary/summary.js";
import { Accumulator, VIOLATION } from "../summary/totals.js";
import { COUNT, IDENTITY, readStored, TIMED_TOTALS } from "./schemas.js";
import { MAX_SHARDS, SHARD_VERSION, type Shard, shardRange } from "./shard.js";

const SHARD: z.ZodType<Shard> = z
  .object({
    version: z.literal(SHARD_VERSION),
    warren: z.string(),
    series: z.boolean().optional(),
    index: z.int().positive(),
    of: z.int().positive().max(MAX_SHARDS),
    identity: IDENTITY,
    part: COUNT,
    parts: z.int().positive(),
    legend: z.object({
      scenario: z.string(),
      watch: z.tuple([z.string(), z.string()]),
      options: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
      ablated: z.string().optional(),
      change: z.string().optional(),
      game: z.string(),
      seed: COUNT,
      invariants: z.enum(["sampled", "all"]),
      unlocked: z.boolean(),
      discipline: z.string().optional(),
      chaos: z.literal(true).optional(),
      states: z.literal(true).optional(),
      bot: z.string().optional(),
      seats: z.array(z.object({ name: z.string(), command: z.string() })).optional(),
      player: z.string().optional(),
      suggestion: z.object({ option: z.string(), value: z.string(), reason: z.string() }).optional(),
      outcomes: z.array(z.string()),
      tallies: z.array(
        z.object({
          name: z.string(),
          title: z.string(),
          byPlace: z.boolean(),
          unusedTitle: z.string().optional(),
          featured: z.boolean().optional(),
          namesField: z.literal(true).optional(),
          labels: z.array(z.string()),
          size: z.int().min(0).max(100_000_000).optional(),
        }),
      ),
    }),
    result: TIMED_TOTALS,
  })
  .refine(({ index, of }) => index <= of, { path: ["index"], error: "it is above the number of shards" })
  .refine(({ part, parts }) => part < parts, { path: ["part"], error: "it is above the number of parts" })
  .refine(holdsItsOwnRuns, { path: ["result"], error: "it holds runs or outcomes that are not this shard's" });

/** A shard, and the file and line that it came from. */
export interface PlacedShard extends Shard {
  readonly place: string;
}

/** Checks a parsed line of `stress --shard I/N --json`. */
export function readShard(line: unknown, place: string): PlacedShard {
  const shard = typeof line === "object" && line !== null && "shard" in line ? line.shard : undefined;
  if (typeof shard !== "object" || shard === null) {
    throw new InputError(`${place}: this is not the summary of a shard. Make one with stress --shard I/N --json.`);
  }
  return { ...readStored(`${place}: the shard`, shard, SHARD_VERSION, SHARD), place };
}

/** The summaries of the whole test, one for each scenario and combination, from all of its shards in any order. */
export function mergeShards(
  shards: readonly PlacedShard[],
  onSeries?: (summary: Summary, series: Iterable<SeriesPoint>) => void,
): Summary[] {
  const [first] = shards;
  const known = new Map<string, PlacedShard>();
  for (const shard of shards) {
    const { place, part, index, of } = shard;
    const made = mismatch(shard, first);
    if (made) throw new InputError(`${place} does not match ${first.place}: it was made with ${made}.`);
    const { from, to } = shardRange(shard, shard.identity.runs);
    const { runs } = shard.result.totals;
    if (runs < to - from)
      throw new InputError(
        `${place}: shard ${index}/${of} was interrupted after ${runs} of ${to - from} runs. Run it again.`,
      );
    if (onSeries && !shard.series) throw new InputError(`${place}: --series needs shards that were run with --series.`);
    const twin = known.get(`${part} ${index}`);
    if (twin) throw new InputError(`Shard ${index}/${of} is given twice: in ${twin.place}, and in ${place}.`);
    known.set(`${part} ${index}`, shard);
  }
  checkNoneMissing(shards);
  const summaries: Summary[] = [];
  for (let part = 0; part < first.parts; part++) {
    const own = Array.from({ length: first.of }, (_, before) => {
      const shard = known.get(`${part} ${before + 1}`);
      if (shard !== undefined) return shard;
      const line = `line ${part + 1} of the ${first.parts} that it prints`;
      throw new InputError(`Shard ${before + 1}/${first.of} is not whole: ${line} is missing. Run it again.`);
    });
    const odd = own.find(({ legend }) => layoutOf(legend) !== layoutOf(own[0].legend));
    if (odd) throw new InputError(`${odd.place}, from Warren ${odd.warren}, counts other things than ${own[0].place}.`);
    const totals = Accumulator.of(own.map(({ result }) => result.totals)).totals();
    const elapsedMs = own.reduce((sum, { result }) => sum + result.elapsedMs, 0);
    const { legend } = own.find((shard) => shard.legend.player !== undefined) ?? own[0];
    summaries.push(withDifference(summarise(legend, { totals, elapsedMs }, first.identity.runs), summaries.at(0)));
    onSeries?.(summaries[part], seriesOf(totals));
  }
  return summaries;
}

/** How a shard's test differs from another's, in words that follow "it was made with". */
function mismatch(shard: Shard, other: Shard): string | undefined {
  const made = identityMismatch(shard.identity, other.identity);
  if (made !== undefined) return made;
  if (shard.of !== other.of) return `${shard.of} shards, not ${other.of}`;
  return shard.legend.states === other.legend.states ? undefined : `${shard.legend.states ? "" : "no "}--states`;
}

/** Shards from two versions of Warren merge as long as their counts lie in the same places. */
function layoutOf({ tallies }: Shard["legend"]): string {
  const shared = tallies.filter(({ namesField }) => !namesField);
  return shared.map(({ name, labels, size = labels.length }) => `${name} ${size}`).join();
}

function holdsItsOwnRuns(shard: Shard): boolean {
  const { from, to } = shardRange(shard, shard.identity.runs);
  const { runs, lengths } = shard.result.totals;
  const outcomes = [...shard.legend.outcomes, VIOLATION];
  return (
    runs <= to - from && lengths.every(([outcome, , , run]) => run >= from && run < to && outcomes.includes(outcome))
  );
}

function checkNoneMissing(shards: readonly Shard[]): void {
  const [{ of }] = shards;
  const given = new Set(shards.map(({ index }) => index));
  const missing = Array.from({ length: of }, (_, before) => before + 1).filter((index) => !given.has(index));
  if (missing.length === 0) return;
  const names = missing.slice(0, 10).map((index) => `${index}/${of}`);
  if (missing.length > names.length) names.push(`${missing.length - names.length} more`);
  throw new InputError(missing.length === 1 ? `Shard ${names[0]} is missing.` : `Shards ${listed(names)} are missing.`);
}
