import { InvalidArgumentError } from "commander";
import { grouped } from "../../core/words.js";
import { MAX_SHARDS, type ShardIndex } from "../../tools/stress/files/shard.js";
import {
  AGENTS_FLAGS,
  COMMON_FLAGS,
  DEFAULT_MAX_REFUSALS,
  decimal,
  FORCE,
  flag,
  LOCK_FLAGS,
  names,
  RUN_FLAGS,
  repeatable,
  SCENARIO,
  seatFlag,
  THREAD_FLAGS,
  type Usage,
  wholeNumber,
} from "../flags.js";

const EXPECT = repeatable(
  "--expect <claim>",
  'exit with 1 unless it holds: "won>=0.4", "sheep.mean>10", "difference.won.high>0"',
);

function shard(text: string): ShardIndex {
  const [, index, of] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= of && of <= MAX_SHARDS) return { index, of };
  throw new InvalidArgumentError(`It must be I/N, such as 2/8, with I from 1 to N and N up to ${grouped(MAX_SHARDS)}.`);
}

export const STRESS_COMMANDS: Record<string, Usage> = {
  stress: {
    description: "play many seeded runs, headless: statistics, and every broken invariant",
    arguments: { "<scenario...>": `${SCENARIO}; several are compared` },
    flags: [
      flag("--runs <n>", "how many runs of each scenario and combination", wholeNumber(1, 1e12)).default(1000),
      repeatable(
        "--sweep <name=a,b,c>",
        "try each value, of anything that --set reaches; 1..5 and 0.1..0.5:0.1 are ranges",
      ),
      flag("--ablate", "take out or open one thing at a time, and rank the changes by their effect"),
      flag("--states", "count the share of each behaviour's decisions that end in each of its states"),
      EXPECT,
      flag(
        "--invariants <when>",
        '"all" checks every tick; "sampled", the default, every final state and every tick of each 64th run',
      ).choices(["sampled", "all"]),
      flag("--threaded", "play every run through a coordinator and creature workers, as watch does"),
      flag("--chaos", "play on threads, with delays, reordered replies and kills; no run may change"),
      flag(
        "--bot <command>",
        "a program is the player, through the lines of play --json; --patience limits its replies",
      ),
      seatFlag("a program steers that creature, as with --bot", false),
      flag(
        "--max-refusals <n>",
        `with --bot or --seat, a game is forfeited after more than this between two ticks (default: ${DEFAULT_MAX_REFUSALS})`,
        wholeNumber(0, 1_000_000),
      ),
      flag("--out <file>", "write a row for each run, to a .csv or .jsonl file"),
      flag("--metrics <a,b>", 'add these metrics\' final values to the rows of --out, or "all"', names),
      flag("--series <file>", "write each metric at each tick, over the runs, to a .csv file"),
      ...AGENTS_FLAGS,
      flag("--report <file>", "write a report with charts, as one .html file"),
      flag("--checkpoint <file>", "keep the progress there, so that the same command goes on after a stop"),
      flag("--shard <i/n>", "play only one part of the runs, from 1, for `warren merge`", shard),
      flag("--queue <url>", "have the runs played by `warren worker`s, through redis://..."),
      flag(
        "--wait <seconds>",
        "with --queue, how long to wait while there is no worker (default: 30)",
        decimal(1, 604_800),
      ),
      FORCE,
      ...RUN_FLAGS,
      ...LOCK_FLAGS,
    ],
    examples: {
      "stress race --runs 100000": "who wins, and how often?",
      "stress prison --sweep lives=1..5": "what is a life worth?",
      "stress prison --ablate": "which guard, escapee or lock matters most?",
      "stress schelling --runs 50 --sweep homophily=0.2..0.7:0.1 --report homophily.html": "chart a model's metrics",
      'stress prison --seed 1 --expect "won>=0.3"': "keep a level's balance as a check in CI",
      "stress race --runs 1e8 --checkpoint race.checkpoint --out race.csv": "a long test that survives a stop",
      'stress wumpus --bot "python3 bot.py"': "score your own program",
      "stress prison --chaos --runs 50 --load my-guard.ts": "check that every run follows from its seed",
      "stress race --no-lock --runs 100": "count the runs that go wrong without the lock",
      "stress crossing --locking none,split,mutex,squares,ordered --runs 100": "compare locking disciplines",
    },
    run: async (scenarios, flags) => (await import("../commands/stress.js")).stressCommand(scenarios, flags),
  },

  merge: {
    description: "sum up the shards of a stress test, as if one process had played it all",
    arguments: { "<file...>": 'the output of each `stress --shard I/N --json`, or "-" for standard input' },
    flags: [
      EXPECT,
      flag("--series <file>", "write the whole test's series to a .csv file; each shard needs --series too"),
      FORCE,
      ...COMMON_FLAGS,
    ],
    examples: {
      "stress race --seed 1 --runs 1e6 --shard 1/2 --json > 1.json": "one half, and likewise the other",
      "merge 1.json 2.json": "the whole",
    },
    run: async (files, flags) => (await import("../commands/merge.js")).merge(files, flags),
  },

  worker: {
    description: "play runs for `stress --queue`, until stopped",
    flags: [
      flag(
        "--queue <url>",
        "the Redis that stress uses: redis://[user:password@]host[:port][/database]",
      ).makeOptionMandatory(),
      ...THREAD_FLAGS,
    ],
    examples: {
      "worker --queue redis://localhost:6379": "lend this machine's cores",
      "worker --queue redis://localhost:6379 --load my-guard.ts": "work for tests that load the same file",
    },
    run: async (flags) => (await import("../commands/worker.js")).worker(flags),
  },
};
