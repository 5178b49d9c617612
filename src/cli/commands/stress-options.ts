import { InputError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { ownsProcess } from "../../host/stdio.js";
import type { ExperimentOptions } from "../../tools/stress/options.js";
import { type BotSeat, type RunMode, unlockedMode } from "../../tools/stress/trial.js";
import { DEFAULT_MAX_REFUSALS, type LockFlags, lockings, type RunFlags } from "../flags.js";
import { VERSION } from "../version.js";
import type { MergeFlags } from "./merge.js";

type UnchangedOptions = Pick<
  ExperimentOptions,
  "runs" | "invariants" | "out" | "metrics" | "checkpoint" | "shard" | "ablate" | "states"
>;

export interface StressFlags extends RunFlags, LockFlags, MergeFlags, UnchangedOptions {
  readonly sweep: readonly string[];
  readonly threaded?: boolean;
  readonly chaos?: boolean;
  readonly bot?: string;
  readonly seat: readonly BotSeat[];
  readonly maxRefusals?: number;
  readonly report?: string;
  readonly agents?: string;
  readonly every?: number;
  readonly queue?: string;
  /** In seconds. */
  readonly wait?: number;
}

/** The experiment that the flags ask for. Flags that make no sense together are refused. */
export function experimentOptions(scenarios: readonly string[], flags: StressFlags): ExperimentOptions {
  const { shard, seed, report, chaos, bot, maxRefusals, queue, wait } = flags;
  const disciplines = lockings(flags).map(({ discipline }) => discipline);
  const unlocked = disciplines.length > 0 && (flags.lock === false ? "--no-lock" : "--locking");
  const twice = scenarios.find((scenario, at) => scenarios.indexOf(scenario) < at);
  const onThreads = chaos ? "--chaos" : unlocked || (flags.threaded && "--threaded");
  const bots = flags.seat.length > 0 ? "--seat" : bot && "--bot";
  const refusals = [
    twice && `The scenario ${quote(twice)} is given twice.`,
    shard &&
      seed === undefined &&
      "--shard needs --seed, so that all the shards are parts of one test. Any number will do.",
    report !== undefined &&
      !/\.html?$/i.test(report) &&
      `--report needs a file that ends in .html, but found ${quote(report)}.`,
    chaos && unlocked && `--chaos checks that runs repeat, and with ${unlocked} they do not. Choose one of them.`,
    flags.series && unlocked && `--series cannot go with ${unlocked}. To see one such run, use watch --series.`,
    flags.states && unlocked && `--states cannot go with ${unlocked}.`,
    flags.agents && unlocked && `--agents cannot go with ${unlocked}. To see one such run, use watch --agents.`,
    flags.agents &&
      (queue ?? flags.checkpoint) !== undefined &&
      "--agents cannot go with --queue or --checkpoint. To divide the work, use --shard.",
    wait !== undefined && queue === undefined && "--wait goes with --queue.",
    maxRefusals !== undefined && bots === undefined && "--max-refusals only has an effect with --bot or --seat.",
    bot !== undefined &&
      flags.seat.length > 0 &&
      "Beside --seat, give the player's bot as --seat NAME=bot:COMMAND too.",
    bot?.trim() === "" && '--bot needs a command, such as "python3 bot.py".',
    bots && queue !== undefined && `A worker never runs a command from --queue. With ${bots}, use --shard.`,
    bots && onThreads && `${bots} plays each game on one thread, so it cannot go with ${onThreads}.`,
  ];
  const refusal = refusals.find(Boolean);
  if (refusal) throw new InputError(refusal);
  return {
    ...flags,
    sweep: disciplines.length > 1 ? [...flags.sweep, `locking=${disciplines}`] : flags.sweep,
    mode: modeOf(flags),
    queue: queue === undefined ? undefined : { url: queue, waitMs: (wait ?? 30) * 1000, version: VERSION },
    series: flags.series !== undefined ? "all" : report === undefined ? undefined : "sampled",
    overwrite: flags.force,
    shrink: true,
    tunesV8: ownsProcess(),
  };
}

function modeOf(flags: StressFlags): RunMode {
  const { bot, maxRefusals = DEFAULT_MAX_REFUSALS } = flags;
  if (bot !== undefined) return { kind: "bot", command: bot, maxRefusals };
  if (flags.seat.length > 0) return { kind: "bot", seats: flags.seat, maxRefusals };
  if (flags.chaos) return { kind: "chaos" };
  const [unlocked] = lockings(flags);
  return unlocked
    ? unlockedMode(unlocked.jitterMs, unlocked.discipline)
    : { kind: flags.threaded ? "threaded" : "local" };
}
