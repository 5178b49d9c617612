import { runSeed } from "../../core/dice.js";
import { BEACON_TICK } from "../../engine/minds/minds.js";
import { failureAt } from "../../engine/state/simulation.js";
import { talliesOf } from "../summary/legend.js";
import { Sum, VIOLATION } from "../summary/totals.js";
import type { Batch, Range } from "../trial.js";
import { BEACON_RUN } from "./beacon.js";
import { RowBuffer } from "./rows.js";
import { type Bench, openRunner, type Runner } from "./runner.js";

/** By default, every tick is checked in one run out of this many. */
export const SAMPLED_EVERY = 64;

/** Plays ranges of one trial's runs and sums them up. */
export class BatchPlayer {
  private sum = new Sum();
  private runner!: Runner;
  private counts!: Float64Array;
  private readonly rows: RowBuffer | undefined;

  private constructor(private readonly bench: Omit<Bench, "tally" | "count">) {
    this.rows = bench.trial.rows && new RowBuffer(bench.trial.rows);
  }

  static async open(bench: Omit<Bench, "tally" | "count">): Promise<BatchPlayer> {
    const player = new BatchPlayer(bench);
    const tallies = talliesOf(bench.game, bench.trial);
    player.counts = new Float64Array(tallies.reduce((sum, { size }) => sum + size, 0));
    player.runner = await openRunner({
      ...bench,
      tally: ({ log }) => log.countInto(tallies, player.counts),
      count: (counter, times) => player.sum.count(counter, times),
    });
    return player;
  }

  async play({ from, to }: Range): Promise<Batch> {
    const { runner, rows, sum, counts } = this;
    const { trial, beacon } = this.bench;
    const everyRun = trial.invariants === "all";
    let run = from;
    try {
      for (; run < to; run++) {
        beacon[BEACON_RUN] = run - from;
        beacon[BEACON_TICK] = 0;
        const seed = runSeed(trial.seed, run);
        let violation = runner.play(seed, everyRun || run % SAMPLED_EVERY === 0);
        if (violation instanceof Promise) violation = await violation;
        const { log, number: ticks, outcomes, outcomeIndex } = runner.simulation;
        const outcome = violation === undefined ? outcomes[outcomeIndex] : VIOLATION;
        sum.addRun(run, outcome, ticks, log.low, log.high);
        if (violation !== undefined) sum.addBreach({ ...violation, count: 1, run });
        rows?.add(run, seed, outcome, ticks, log.digest());
      }
    } catch (error) {
      throw this.placed(error, runSeed(trial.seed, run));
    }
    // One run tells for all: if it drew nothing, no seed could have made it go another way.
    sum.chance = await runner.usedChance();
    for (let position = 0; position < counts.length; position++) {
      if (counts[position] > 0) sum.addTally(position, counts[position]);
    }
    counts.fill(0);
    this.sum = new Sum();
    return { totals: sum.totals(), rows: rows?.take() ?? "" };
  }

  async close(): Promise<void> {
    await this.runner.close?.();
  }

  /** The engine says where a behaviour failed. This does the same for rules and invariants. */
  private placed(error: unknown, seed: number): unknown {
    if (error instanceof Error && ["RunFailure", "InputError", "Finding"].includes(error.name)) return error;
    const { game, beacon } = this.bench;
    return failureAt(`The rules of ${game.name} failed`, beacon[BEACON_TICK], seed, error);
  }
}
