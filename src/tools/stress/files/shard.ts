import type { Identity } from "../identity.js";
import type { Legend } from "../summary/legend.js";
import type { TimedTotals } from "../summary/summarise.js";
import type { Range } from "../trial.js";

export const SHARD_VERSION = 1;
export const MAX_SHARDS = 100_000;

/** `--shard I/N`. The index counts from 1. */
export interface ShardIndex {
  readonly index: number;
  readonly of: number;
}

/** What a shard keeps of one scenario and combination. */
export interface ShardPart {
  readonly identity: Identity;
  /** Which scenario and combination this line is for, from 0, and how many there are. */
  readonly part: number;
  readonly parts: number;
  readonly legend: Legend;
  readonly result: TimedTotals;
}

/** The `shard` field of a shard's summary: all that `merge` reads. */
export interface Shard extends ShardIndex, ShardPart {
  readonly version: typeof SHARD_VERSION;
  /** The version of Warren that played it. */
  readonly warren: string;
  /** Its totals hold the series of every run, and not just a sample for a report. */
  readonly series?: boolean;
}

/** Shards are contiguous, and differ in size by one run at most. */
export function shardRange({ index, of }: ShardIndex, runs: number): Range {
  const start = (before: number): number => before * Math.floor(runs / of) + Math.min(before, runs % of);
  return { from: start(index - 1), to: start(index) };
}
