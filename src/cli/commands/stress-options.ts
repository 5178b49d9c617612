import { InputError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { DEFAULT_MAX_REFUSALS } from "../../stress/bots/bot-mode.js";
import type { ExperimentOptions } from "../../stress/options.js";
import type { RunMode } from "../../stress/trial.js";
import { locking, patienceMs } from "../flags.js";
import type { StressFlags } from "../stress-flags.js";

/** The experiment that the flags ask for. Flags that make no sense together are refused. */
export function experimentOptions(
  scenarios: readonly string[],
  flags: StressFlags,
  version: string,
): ExperimentOptions {
  const { shard, seed, jitter, report, chaos, bot, maxRefusals, queue, wait } = flags;
  const unlocked = locking(flags) !== undefined;
  const twice = scenarios.find((scenario, at) => scenarios.indexOf(scenario) < at);
  const onThreads = chaos ? "--chaos" : unlocked ? "--no-lock" : flags.threaded && "--threaded";
  const refusals = [
    twice && `The scenario ${quote(twice)} is given twice.`,
    shard &&
      seed === undefined &&
      "--shard needs --seed, so that all the shards are parts of one test. Any number will do.",
    jitter !== undefined && !unlocked && "--jitter only has an effect with --no-lock.",
    report !== undefined &&
      !/\.html?$/i.test(report) &&
      `--report needs a file that ends in .html, but found ${quote(report)}.`,
    chaos && unlocked && "--chaos checks that runs repeat, and with --no-lock they do not. Choose one of them.",
    flags.series !== undefined &&
      unlocked &&
      "--series follows the rules' own ticks, so it cannot go with --no-lock or --locking.",
    wait !== undefined && queue === undefined && "--wait goes with --queue.",
    maxRefusals !== undefined && bot === undefined && "--max-refusals only has an effect with --bot.",
    bot?.trim() === "" && '--bot needs a command, such as "python3 bot.py".',
    bot && queue !== undefined && "A worker never runs a command from --queue. With --bot, use --shard.",
    bot && onThreads && `--bot plays each game on one thread, so it cannot go with ${onThreads}.`,
  ];
  const refusal = refusals.find(Boolean);
  if (refusal) throw new InputError(refusal);
  return {
    ...flags,
    mode: modeOf(flags),
    patienceMs: patienceMs(flags),
    queue: queue === undefined ? undefined : { url: queue, waitMs: (wait ?? 30) * 1000, version },
    series: flags.series !== undefined ? "all" : report === undefined ? undefined : "sampled",
    overwrite: flags.force,
    shrink: true,
    tunesV8: true,
  };
}

function modeOf(flags: StressFlags): RunMode {
  const { bot, maxRefusals = DEFAULT_MAX_REFUSALS } = flags;
  if (bot !== undefined) return { kind: "bot", command: bot, maxRefusals };
  if (flags.chaos) return { kind: "chaos" };
  const unlocked = locking(flags);
  return unlocked ? { kind: "unlocked", ...unlocked } : { kind: flags.threaded ? "threaded" : "local" };
}
