import type { Game, Scenario, Suggestion } from "../../core/game.js";
import { counted, grouped } from "../../core/words.js";
import { requirePlayer } from "../../engine/failures.js";
import { drawSeed } from "../../engine/seeds.js";
import { commandLine } from "../../host/command-line.js";
import { ownsProcess } from "../../host/stdio.js";
import { faultsOfChain } from "../../scenario/chain.js";
import { checkOnThread } from "../../tools/check/check.js";
import type { Findings } from "../../tools/check/examine.js";
import type { Rate } from "../../tools/stress/summary/summary.js";
import { percent, suggestionLine } from "../../tools/stress/text/figures.js";
import { Exit, FINDING } from "../exit-status.js";
import type { BudgetFlags, RunFlags } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";

const MIB = 1024 * 1024;
/** The bot's runs get this share of `--time`, after the search. */
const SHARE_FOR_RUNS = 1 / 3;
/** A longer walkthrough is cut short in the text. */
const MOST_COMMANDS_SHOWN = 400;
const MAX_DRAWS = 8;
const LINE_LENGTH = 78;

type CheckFlags = RunFlags & BudgetFlags & { readonly runs: number };

interface WinRate extends Rate {
  readonly bot: string;
  readonly runs: number;
  readonly suggestion?: Suggestion;
}

export async function check(argument: string, flags: CheckFlags): Promise<void> {
  const { game, resolve } = await openSource(argument, flags);
  const scenario = await resolve(flags.set);
  requirePlayer({ game, cast: game.cast(scenario.setup) });
  const { seed, findings } = await checkSomeSeed(game, scenario, flags);
  const winRate = findings.certain || flags.runs === 0 ? null : await botRate(game, scenario, seed, findings, flags);
  const { verdict, walkthrough, shortest, reason } = findings;
  const warnings = [...findings.warnings, ...(await faultsOfChain({ argument, game, scenario }, flags.load))];
  const lines = [`${scenario.name}: ${verdict}`, reason];
  if (walkthrough !== null)
    lines.push("", ...walkthroughLines(walkthrough.map((command, i) => findings.phrases?.[i] ?? command)));
  if (!findings.certain) {
    const play = commandLine(["play", argument, "--seed", seed], flags);
    lines.push("", argument === "-" ? `This is for seed ${seed}.` : `To play seed ${seed}: ${play}`);
  }
  if (winRate !== null) lines.push(rateLine(winRate));
  if (winRate?.suggestion) lines.push(suggestionLine(winRate.suggestion));
  if (warnings.length > 0) lines.push("", ...warnings.map((warning) => `Warning: ${warning}`));
  if (flags.json) await printJson({ verdict, walkthrough, shortest, reason, warnings, seed, winRate });
  else await print(lines.join("\n"));
  if (verdict !== "winnable") throw new Exit(FINDING);
}

/** With no `--seed`, the question is whether any seed can be won, so one that is lost by bad luck is drawn again. */
async function checkSomeSeed(
  game: Game,
  scenario: Scenario,
  flags: CheckFlags,
): Promise<{ seed: number; findings: Findings }> {
  const deadline = performance.now() + flags.time * 1000;
  for (let draws = 1; ; draws++) {
    const seed = flags.seed ?? drawSeed();
    const plan = { scenario, seed, load: flags.load, bytes: flags.memory * MIB, timeMs: deadline - performance.now() };
    const findings = await checkOnThread(game, plan, flags.patienceMs);
    const unlucky = flags.seed === undefined && findings.verdict === "unwinnable" && !findings.certain;
    if (!unlucky || draws === MAX_DRAWS) return { seed, findings };
  }
}

/** Over the runs that `warren stress` plays with the same seed. */
async function botRate(
  game: Game,
  scenario: Scenario,
  seed: number,
  { winning }: Findings,
  flags: CheckFlags,
): Promise<WinRate | null> {
  const cast = game.cast(scenario.setup);
  if (!cast.outcomes.includes(winning)) return null;
  const { stress } = await import("../../tools/stress/stress.js");
  const { runs, outcomes, violations, suggestion } = await stress(scenario, {
    ...flags,
    seed,
    tunesV8: ownsProcess(),
    // Never so little that the threads cannot start.
    signal: AbortSignal.timeout(Math.ceil(Math.max(5, flags.time * SHARE_FOR_RUNS) * 1000)),
  });
  if (runs < flags.runs)
    note(`Note: the bot had time for ${counted(runs, "run")} of ${grouped(flags.runs)}. Raise --time for more.`);
  if (violations > 0) note(`Note: ${counted(violations, "run")} broke an invariant. \`warren stress\` shows which.`);
  return runs === 0 ? null : { bot: cast.behaviour(cast.player as number), runs, ...outcomes[winning], suggestion };
}

function rateLine({ bot, runs, rate, low, high }: WinRate): string {
  const interval = `95% interval ${percent(low)} to ${percent(high)}`;
  return `Over ${counted(runs, "seed")}, the bot "${bot}" wins ${percent(rate)} (${interval}).`;
}

function walkthroughLines(commands: readonly string[]): string[] {
  const lines: string[] = [];
  for (const [i, command] of commands.slice(0, MOST_COMMANDS_SHOWN).entries()) {
    const item = i < commands.length - 1 ? `${command},` : command;
    if (i === 0 || lines[lines.length - 1].length + item.length >= LINE_LENGTH) lines.push(`  ${item}`);
    else lines[lines.length - 1] += ` ${item}`;
  }
  const unshown = commands.length - MOST_COMMANDS_SHOWN;
  return unshown > 0 ? [...lines, `  and ${grouped(unshown)} more, which --json lists.`] : lines;
}
