import { extname, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { untabledNotes } from "../../engine/behaviours/compile.js";
import { aroundSeed } from "../../scenario/command-line.js";
import { DEFAULT_MAX_REFUSALS } from "../../stress/bots/bot-mode.js";
import type { Part } from "../../stress/experiment.js";
import { rowFormat, rowHeader } from "../../stress/runs/rows.js";
import { combinations } from "../../stress/sweep.js";
import { checkMode, type RowFormat, type RunMode, type Trial } from "../../stress/trial.js";
import { locking } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note } from "../output.js";
import type { StressFlags } from "../stress-flags.js";

/** What `stress` is to play, with everything that can be refused before a run refused. */
interface Plan {
  /** Each scenario with each combination of the sweep. */
  readonly parts: readonly Part[];
  readonly out?: { readonly path: string; readonly kind: RowFormat["kind"]; readonly header: string };
}

export async function planStress(scenarios: readonly string[], flags: StressFlags, seed: number): Promise<Plan> {
  checkFlags(scenarios, flags);
  checkModeFlags(flags);
  const kind = flags.out === undefined ? undefined : rowKind(flags.out);
  const mode = modeOf(flags);
  const engine = flags.engine ?? "tables";
  const invariants = mode.kind === "unlocked" ? "all" : (flags.invariants ?? "sampled");
  const modeFlags = mode.kind === "unlocked" ? ["--no-lock", "--jitter", mode.jitterMs] : [];
  // No seed repeats a bot's run, so its commands offer the same game to play.
  const verb = mode.kind === "bot" ? "play" : "watch";
  const sweep = combinations(flags.sweep, flags.set);
  const named = (scenario: string): string | undefined => (scenarios.length > 1 ? scenario : undefined);
  const parts: Part[] = [];
  const notes = new Set<string>();
  for (const argument of scenarios) {
    const source = await openSource(argument, flags);
    const { game } = source;
    for (const { sets, options } of sweep) {
      const scenario = await source.resolve(flags.set, sets.slice(flags.set.length));
      const rows = kind && rowFormat(kind, { scenario: named(argument), options });
      const trial: Trial = { scenario, seed, engine, invariants, mode, rows };
      checkMode(game, trial);
      const watch = aroundSeed([verb, argument], modeFlags, { set: sets, load: flags.load });
      parts.push({
        game,
        trial,
        naming: { scenario: argument, options, watch },
      });
      // Only a user's machine can fail to be tabled, and finding out costs as much as many runs.
      if (engine === "tables" && flags.load.length > 0) {
        for (const remark of untabledNotes(game, game.cast(scenario.setup))) notes.add(remark);
      }
    }
  }
  for (const remark of notes) note(`Note: ${remark}`);
  if (flags.out === undefined || kind === undefined) return { parts };
  const header = rowHeader(kind, { scenario: named(scenarios[0]), options: sweep[0].options });
  return { parts, out: { path: flags.out, kind, header } };
}

function modeOf(flags: StressFlags): RunMode {
  const { bot, maxRefusals = DEFAULT_MAX_REFUSALS } = flags;
  if (bot !== undefined) return { kind: "bot", command: bot, maxRefusals };
  if (flags.chaos) return { kind: "chaos" };
  const jitterMs = locking(flags)?.jitterMs;
  return jitterMs === undefined ? { kind: flags.threaded ? "threaded" : "local" } : { kind: "unlocked", jitterMs };
}

function checkModeFlags({ bot, maxRefusals, chaos, lock, threaded, queue }: StressFlags): void {
  if (chaos && lock === false) {
    throw new InputError("--chaos checks that runs repeat, and with --no-lock they do not. Choose one of them.");
  }
  if (bot === undefined) {
    if (maxRefusals !== undefined) throw new InputError("--max-refusals only has an effect with --bot.");
    return;
  }
  if (bot.trim() === "") throw new InputError('--bot needs a command, such as "python3 bot.py".');
  if (queue !== undefined) throw new InputError("A worker never runs a command from --queue. With --bot, use --shard.");
  const clash = chaos ? "--chaos" : lock === false ? "--no-lock" : threaded ? "--threaded" : undefined;
  if (clash !== undefined) throw new InputError(`--bot plays each game on one thread, so it cannot go with ${clash}.`);
}

function rowKind(path: string): RowFormat["kind"] {
  const ending = extname(path).slice(1).toLowerCase();
  if (ending === "csv" || ending === "jsonl") return ending;
  throw new InputError(`--out needs a file that ends in .csv or .jsonl, but found ${quote(path)}.`);
}

function checkFlags(
  scenarios: readonly string[],
  { shard, seed, lock, jitter, out, report, checkpoint }: StressFlags,
): void {
  const twice = scenarios.find((scenario, at) => scenarios.indexOf(scenario) < at);
  if (twice !== undefined) throw new InputError(`The scenario ${quote(twice)} is given twice.`);
  if (shard !== undefined && seed === undefined) {
    throw new InputError("--shard needs --seed, so that all the shards are parts of one test. Any number will do.");
  }
  if (jitter !== undefined && lock !== false) throw new InputError("--jitter only has an effect with --no-lock.");
  if (report !== undefined && !/\.html?$/i.test(report)) {
    throw new InputError(`--report needs a file that ends in .html, but found ${quote(report)}.`);
  }
  if (
    checkpoint !== undefined &&
    [out, report].some((path) => path !== undefined && resolve(path) === resolve(checkpoint))
  ) {
    throw new InputError(`--checkpoint needs a file of its own, and ${checkpoint} is given to another flag too.`);
  }
}
