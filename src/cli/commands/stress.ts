import { existsSync } from "node:fs";
import { grouped } from "../../core/words.js";
import { OutputFile } from "../../host/files.js";
import { stdio } from "../../host/stdio.js";
import { throwFindings } from "../../tools/stress/expect.js";
import { experiment, inputsOf } from "../../tools/stress/experiment.js";
import { AgentsFile } from "../../tools/stress/files/agents-file.js";
import { storedShard } from "../../tools/stress/files/stored-totals.js";
import { DETAILED_PARTS, type Subject } from "../../tools/stress/options.js";
import { chartedSeriesOf, seriesOf } from "../../tools/stress/summary/series.js";
import { alikeNote } from "../../tools/stress/text/alike.js";
import { titleOf } from "../../tools/stress/text/figures.js";
import { ProgressBar } from "../../tools/stress/text/progress-bar.js";
import { summaryText } from "../../tools/stress/text/table.js";
import type { ReportPart } from "../../views/report/parts.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { interruption } from "../interrupt.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";
import { VERSION } from "../version.js";
import { claimAgents } from "./agents-file.js";
import { claimSeries, seriesWriter } from "./series-file.js";
import { experimentOptions, type StressFlags } from "./stress-options.js";

export async function stressCommand(scenarios: readonly string[], flags: StressFlags): Promise<void> {
  const options = experimentOptions(scenarios, flags);
  const subjects: Subject[] = [];
  for (const name of scenarios) {
    const { game, resolve } = await openSource(name, flags);
    subjects.push({ name, game, set: flags.set, resolve: (swept) => resolve(flags.set, swept) });
  }
  // A test that its checkpoint has finished makes the same files again.
  const repeats = flags.checkpoint !== undefined && existsSync(flags.checkpoint);
  const writing = { overwrite: flags.force, repeats, inputs: inputsOf(subjects, options) };
  const report = flags.report === undefined ? undefined : new OutputFile(flags.report, writing);
  const seriesFile = claimSeries(flags.series, writing);
  const addSeries =
    seriesFile && seriesWriter(seriesFile, { scenario: scenarios.length > 1, ablated: flags.ablate === true });
  const agents = claimAgents(flags, writing);
  const agentsFile = agents && new AgentsFile(agents, flags.every);
  if (flags.metrics && flags.out === undefined) note("Note: --metrics adds columns to --out, which is not given.");
  const bar = new ProgressBar(stdio.stderr);
  const onNote = (text: string): void => {
    bar.clear();
    note(text);
  };
  const signal = interruption();
  const onProgress: typeof bar.update = (...progress) => {
    for (const file of [report, seriesFile]) file?.refuseIfFull();
    bar.update(...progress);
  };
  const listening = { signal, onNote, onProgress, agentsFile };
  const results: ReportPart[] = [];
  const failures: string[] = [];
  try {
    for await (const { part, summary, shardPart } of experiment(subjects, { ...options, ...listening })) {
      const { totals } = shardPart.result;
      addSeries?.(summary, seriesOf(totals));
      failures.push(...part.expectations.flatMap((check) => check(summary, results.at(0)?.summary)));
      // Counts by room grow with the world, so a long sweep keeps them only where they will be shown.
      const detailed = results.length < (report ? DETAILED_PARTS : 1);
      const kept = detailed
        ? { summary, series: report && chartedSeriesOf(totals) }
        : { summary: { ...summary, tallies: [], lengths: flags.ablate ? summary.lengths : {} } };
      results.push({ game: part.game, scenario: part.scenario, ablation: part.ablation, ...kept });
      if (!flags.json) continue;
      const shard = flags.shard && storedShard(flags.shard, shardPart, VERSION, addSeries !== undefined);
      bar.clear();
      await printJson({ ...summary, shard });
    }
  } finally {
    agentsFile?.close();
    bar.clear();
  }
  const summaries = results.map(({ summary }) => summary);
  if (!flags.json && results.length > 0) await print(summaryText(summaries));
  await noteAlike(results);
  if (flags.shard !== undefined && !flags.json) {
    note(`Note: This is shard ${flags.shard.index}/${flags.shard.of} alone. Add --json for a file that merge reads.`);
  }
  const resumable = flags.checkpoint !== undefined || flags.queue !== undefined;
  const advice = resumable ? "The same command goes on from here." : "With --checkpoint FILE, a test can go on later.";
  if (signal.aborted) note(`Interrupted. ${advice}`);
  // The files of half a test would stand in the way of the whole one's.
  const writes = results.length > 0 && !(signal.aborted && resumable);
  if (writes) seriesFile?.commitDraft();
  if (writes && report !== undefined) {
    const { renderReport } = await import("../../views/report/report.js");
    report.replace(await renderReport(results, flags.set));
    note(`Wrote the report to ${flags.report}.`);
  }
  if (signal.aborted) throw new Exit(INTERRUPTED);
  throwFindings(summaries, failures);
}

async function noteAlike(results: readonly ReportPart[]): Promise<void> {
  const [first, ...others] = results.filter(({ summary }) => summary.alike);
  if (first === undefined) return;
  const title =
    titleOf(first.summary) + (others.length > 0 ? ` (and in ${grouped(others.length)} more of the table)` : "");
  note(`Note: ${alikeNote(title, first.game, await first.scenario())}`);
}
