import { type Command, InvalidArgumentError, Option } from "commander";
import { grouped } from "../core/words.js";
import { DEFAULT_MAX_REFUSALS } from "../stress/bots/bot-mode.js";
import { MAX_SHARDS, type ShardIndex } from "../stress/files/shard.js";
import {
  type CommonFlags,
  decimal,
  type LockFlags,
  type RunFlags,
  repeatable,
  wholeNumber,
  withCommonFlags,
  withExamples,
  withForceFlag,
  withLockFlags,
  withRunFlags,
  withThreadFlags,
} from "./flags.js";

const MAX_RUNS = 1e12;

export interface MergeFlags extends CommonFlags {
  readonly expect: readonly string[];
  readonly series?: string;
  readonly force?: boolean;
}

export interface StressFlags extends RunFlags, LockFlags, MergeFlags {
  readonly runs: number;
  readonly sweep: readonly string[];
  readonly invariants?: "sampled" | "all";
  readonly threaded?: boolean;
  readonly chaos?: boolean;
  readonly bot?: string;
  readonly maxRefusals?: number;
  readonly out?: string;
  readonly report?: string;
  readonly metrics?: readonly string[];
  readonly checkpoint?: string;
  readonly shard?: ShardIndex;
  readonly queue?: string;
  /** In seconds. */
  readonly wait?: number;
}

export interface WorkerFlags extends CommonFlags, Pick<RunFlags, "workers" | "engine" | "patience"> {
  readonly queue: string;
}

function share(text: string): ShardIndex {
  const [, index, of] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= of && of <= MAX_SHARDS) return { index, of };
  throw new InvalidArgumentError(`It must be I/N, such as 2/8, with I from 1 to N and N up to ${grouped(MAX_SHARDS)}.`);
}

function names(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

function expectOption(): Option {
  return repeatable("--expect <claim>", 'exit with 1 unless it holds: "won>=0.4", "won.low>30%", "sheep.mean>10"');
}

export function addStressCommands(program: Command): void {
  const stress = program
    .command("stress")
    .description("play many seeded runs, headless: statistics, and every broken invariant")
    .argument("<scenario...>", 'a built-in name, a file, or "-" for standard input; several are compared')
    .option("--runs <n>", "how many runs of each scenario and combination", wholeNumber(1, MAX_RUNS), 1000)
    .addOption(
      repeatable(
        "--sweep <name=a,b,c>",
        "try each value, of anything that --set reaches; 1..5 and 0.1..0.5:0.1 are ranges",
      ),
    )
    .addOption(expectOption())
    .addOption(
      new Option(
        "--invariants <when>",
        '"all" checks every tick; "sampled", the default, every final state and every tick of each 64th run',
      ).choices(["sampled", "all"]),
    )
    .option("--threaded", "play every run through a coordinator and creature workers, as watch does")
    .option("--chaos", "play on threads, with delays, reordered replies and kills; no run may change")
    .option(
      "--bot <command>",
      "a program is the player, through the lines of play --json; --patience limits its replies",
    )
    .option(
      "--max-refusals <n>",
      `with --bot, a game is forfeited after more than this between two ticks (default: ${DEFAULT_MAX_REFUSALS})`,
      wholeNumber(0, 1_000_000),
    )
    .option("--out <file>", "write a row for each run, to a .csv or .jsonl file")
    .option("--metrics <a,b>", 'add these metrics\' final values to the rows of --out, or "all"', names)
    .option("--series <file>", "write each metric at each tick, over the runs, to a .csv file")
    .option("--report <file>", "write a report with charts, as one .html file")
    .option("--checkpoint <file>", "keep the progress there, so that the same command goes on after a stop")
    .option("--shard <i/n>", "play only one part of the runs, from 1, for `warren merge`", share)
    .option("--queue <url>", "have the runs played by `warren worker`s, through redis://...")
    .option(
      "--wait <seconds>",
      "with --queue, how long to wait while there is no worker (default: 30)",
      decimal(1, 604_800),
    );
  withExamples(withLockFlags(withRunFlags(withForceFlag(stress))), [
    ["stress race --runs 100000", "who wins, and how often?"],
    ["stress prison --sweep lives=1..5", "what is a life worth?"],
    ["stress schelling --runs 50 --sweep homophily=0.2..0.7:0.1 --report homophily.html", "chart a model's metrics"],
    ['stress prison --seed 1 --expect "won>=0.3"', "keep a level's balance as a check in CI"],
    ["stress race --runs 1e8 --checkpoint race.checkpoint --out race.csv", "a long test that survives a stop"],
    ['stress wumpus --bot "python3 bot.py"', "score your own program"],
    ["stress prison --chaos --runs 50 --load my-guard.ts", "check that every run follows from its seed"],
    ["stress race --no-lock --runs 100", "count the runs that go wrong without the lock"],
    ["stress crossing --locking none,split,mutex,squares,ordered --runs 100", "compare locking disciplines"],
  ]);

  const merge = program
    .command("merge")
    .description("sum up the shards of a stress test, as if one process had played it all")
    .argument("<file...>", 'the output of each `stress --shard I/N --json`, or "-" for standard input')
    .addOption(expectOption())
    .option("--series <file>", "write the whole test's series to a .csv file; each shard needs --series too");
  withExamples(withCommonFlags(withForceFlag(merge)), [
    ["stress race --seed 1 --runs 1e6 --shard 1/2 --json > 1.json", "one half, and likewise the other"],
    ["merge 1.json 2.json", "the whole"],
  ]);

  const worker = program
    .command("worker")
    .description("play runs for `stress --queue`, until stopped")
    .requiredOption("--queue <url>", "the Redis that stress uses: redis://[user:password@]host[:port][/database]");
  withExamples(withThreadFlags(worker), [
    ["worker --queue redis://localhost:6379", "lend this machine's cores"],
    ["worker --queue redis://localhost:6379 --load my-guard.ts", "work for tests that load the same file"],
  ]);
}
