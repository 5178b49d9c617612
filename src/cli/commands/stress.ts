import { closeSync } from "node:fs";
import { InputError, RunFailure } from "../../core/errors.js";
import { counted, grouped } from "../../core/words.js";
import { drawSeed } from "../../engine/seeds.js";
import { createFile, refuseOverwriting, writeText } from "../../host/files.js";
import { stdio } from "../../host/stdio.js";
import { parseExpectation } from "../../stress/expect.js";
import { Experiment, type Ledger, type Part } from "../../stress/experiment.js";
import { openLedger } from "../../stress/files/ledger.js";
import { SHARD_VERSION, type Shard, shardRange } from "../../stress/files/shard.js";
import { checkWritable } from "../../stress/files/writable.js";
import { type Identity, identityOf } from "../../stress/identity.js";
import type { RedisConnection } from "../../stress/queue/link.js";
import { legendOf, outcomesOf } from "../../stress/summary/legend.js";
import { summarise } from "../../stress/summary/summarise.js";
import type { Summary } from "../../stress/summary/summary.js";
import { alikeNote } from "../../stress/text/alike.js";
import { titleOf } from "../../stress/text/figures.js";
import { ProgressBar } from "../../stress/text/progress-bar.js";
import { summaryText } from "../../stress/text/table.js";
import type { BatchSource, Range } from "../../stress/trial.js";
import { judge } from "../../stress/verdict.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { interruption } from "../interrupt.js";
import { note, print, printJson } from "../output.js";
import type { StressFlags } from "../stress-flags.js";
import { planStress } from "./stress-plan.js";
import { codeHash, openPool } from "./stress-threads.js";

/** On the threaded path each stress thread has creature workers of its own, so one a core would be too many. */
const MAX_DEFAULT_COORDINATORS = 8;

/** A test that is ready to be played. */
interface Test {
  readonly flags: StressFlags;
  readonly version: string;
  readonly parts: readonly Part[];
  readonly identity: Identity;
  readonly range: Range;
  readonly ledger: Ledger;
  readonly link: RedisConnection | undefined;
}

export async function stressCommand(scenarios: readonly string[], flags: StressFlags, version: string): Promise<void> {
  const { checkpoint: path, runs, force: overwrite = false } = flags;
  const saved =
    path === undefined ? undefined : (await import("../../stress/files/checkpoint.js")).readCheckpoint(path);
  const givenSeed = flags.seed ?? saved?.identity.seed;
  const plan = await planStress(scenarios, flags, givenSeed ?? drawSeed());
  const expectations = plan.parts.map(({ game, trial }) =>
    flags.expect.map((text) => parseExpectation(text, outcomesOf(game, trial))),
  );
  if (flags.wait !== undefined && flags.queue === undefined) throw new InputError("--wait goes with --queue.");
  refuseOverwriting([flags.out, flags.report], [...scenarios, ...flags.load]);
  if (flags.report !== undefined) checkWritable(flags.report, overwrite);
  const planned = identityOf(plan.parts, runs, await codeHash(flags.load));
  const range = flags.shard === undefined ? { from: 0, to: runs } : shardRange(flags.shard, runs);

  const link =
    flags.queue === undefined
      ? undefined
      : await (await import("../../stress/queue/link.js")).RedisConnection.open(flags.queue);
  try {
    const kept = link && (await (await import("../../stress/queue/seed.js")).keepSeed(link, planned, givenSeed));
    const seed = kept?.seed ?? planned.seed;
    const identity = { ...planned, seed };
    const parts = plan.parts.map((part) => ({ ...part, trial: { ...part.trial, seed } }));
    const checkpoint = path === undefined ? undefined : { path, saved };
    const ledger = await openLedger({ identity, range, out: plan.out?.kind }, { out: plan.out, checkpoint, overwrite });
    const test = { flags, version, parts, identity, range, ledger, link };
    const summaries = await play(test).finally(() => ledger.rows?.close());
    const interrupted = summaries.length < parts.length || summaries.some((summary) => summary.interrupted);
    await show(test, summaries, interrupted);
    if (interrupted) throw new Exit(INTERRUPTED);
    await kept?.forget();
    judge(summaries, expectations);
  } finally {
    link?.close();
  }
}

/** With `--json`, each summary is printed as soon as it is whole. */
async function play(test: Test): Promise<Summary[]> {
  const { flags, version, parts, identity, range, ledger } = test;
  const runs = range.to - range.from;
  const total = runs * parts.length;
  const earlier = ledger.earlier?.reduce((sum, { totals }) => sum + totals.runs, 0) ?? 0;
  if (earlier > 0) note(`Going on from ${flags.checkpoint}: ${grouped(earlier)} of ${counted(total, "run")} are done.`);
  const bar = new ProgressBar(stdio.stderr, total);
  const signal = interruption();
  const experiment = new Experiment(
    parts.map(({ trial }) => trial),
    range,
    ledger,
  );
  const source = await openSource(test, bar);
  const summaries: Summary[] = [];
  let ended = false;
  try {
    for await (const result of experiment.run(source, { signal, onProgress: (done) => bar.update(done) })) {
      const part = summaries.length;
      const legend = legendOf(parts[part].game, parts[part].trial, parts[part].naming);
      const summary = summarise(legend, result, runs);
      const firstToBreak = summary.violations > 0 && summaries.every(({ violations }) => violations === 0);
      // Without the lock the fault lies in the timing, which no recording of intents holds.
      if (firstToBreak && !legend.unlocked && !signal.aborted) {
        bar.clear();
        const { shrinkFirst } = await import("./stress-shrink.js");
        summaries.push({ ...summary, shrunk: await shrinkFirst(parts[part].trial, result.totals, flags, signal) });
      } else summaries.push(summary);
      if (!flags.json) continue;
      const shard: Shard | undefined = flags.shard && {
        ...{ version: SHARD_VERSION, warren: version, ...flags.shard },
        ...{ identity, part, parts: parts.length, legend, result },
      };
      bar.clear();
      await printJson({ ...summaries[part], shard });
    }
    ended = !signal.aborted;
  } catch (error) {
    // A seed is not enough to find a run again when there are several scenarios or combinations.
    const several = parts.length > 1 && summaries.length < parts.length && error instanceof RunFailure;
    throw several ? new RunFailure(`In ${titleOf(parts[summaries.length].naming)}: ${error.message}`) : error;
  } finally {
    bar.clear();
    await source.close(ended);
  }
  return summaries;
}

async function openSource(
  { flags, version, parts, identity, range, link }: Test,
  bar: ProgressBar,
): Promise<BatchSource & { close(ended: boolean): Promise<void> }> {
  if (link === undefined) {
    const crowded = flags.workers === undefined && (flags.threaded || flags.chaos || flags.lock === false);
    return openPool(flags, Math.min(range.to - range.from, crowded ? MAX_DEFAULT_COORDINATORS : Infinity));
  }
  const { Dispatcher } = await import("../../stress/queue/dispatcher.js");
  return new Dispatcher(link, {
    build: { version, code: identity.code },
    range,
    trials: parts.length,
    waitMs: (flags.wait ?? 30) * 1000,
    note(text) {
      bar.clear();
      note(text);
    },
  });
}

async function show({ flags, parts }: Test, summaries: readonly Summary[], interrupted: boolean): Promise<void> {
  const resumable = flags.checkpoint !== undefined || flags.queue !== undefined;
  if (!flags.json) await print(summaryText(summaries));
  const alike = summaries.findIndex((summary) => summary.alike);
  if (alike >= 0) {
    const others = summaries.filter((summary) => summary.alike).length - 1;
    const title = titleOf(summaries[alike]) + (others > 0 ? ` (and in ${grouped(others)} more of the table)` : "");
    note(`Note: ${alikeNote(title, parts[alike].game, parts[alike].trial.scenario)}`);
  }
  if (flags.shard !== undefined && !flags.json) {
    note(`Note: This is shard ${flags.shard.index}/${flags.shard.of} alone. Add --json for a file that merge reads.`);
  }
  if (interrupted) {
    note(
      `Interrupted. ${resumable ? "The same command goes on from here." : "With --checkpoint FILE, a test can go on later."}`,
    );
  }
  // Half a report would stand in the way of the whole one.
  if (flags.report === undefined || (interrupted && resumable)) return;
  const { renderReport } = await import("../../web/report/report.js");
  const page = renderReport(
    summaries.map((summary, part) => ({ summary, game: parts[part].game, scenario: parts[part].trial.scenario })),
  );
  const descriptor = createFile(flags.report, flags.force ?? false);
  writeText(descriptor, flags.report, page);
  closeSync(descriptor);
  note(`Wrote the report to ${flags.report}.`);
}
