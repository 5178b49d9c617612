import { headerOf, Recorder } from "../../engine/history/recording.js";
import { findDiscipline } from "../../engine/locking/disciplines.js";
import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { Worker } from "../../engine/threads/worker.js";
import { reportJson, reportText } from "../../explore/report.js";
import type { ExplorePlan, ExploreService } from "../../explore/service.js";
import { OutputFile } from "../../host/files.js";
import { nodeHost } from "../../host/node.js";
import { threads } from "../../host/threads.js";
import { commandLine } from "../../scenario/command-line.js";
import { Exit, FINDING } from "../exit-status.js";
import type { ExploreFlags } from "../explore-flags.js";
import { locking, patienceMs } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";

export async function explore(argument: string, flags: ExploreFlags): Promise<void> {
  const { load, record, seed = drawSeed() } = flags;
  const file =
    record === undefined ? undefined : new OutputFile(record, { overwrite: flags.force, inputs: [argument, ...load] });
  const { game, resolve } = await openSource(argument, flags);
  const plan: ExplorePlan = {
    ...{ seed, load, ticks: flags.ticks, all: flags.all, engine: flags.engine },
    scenario: scenarioForSeed(game, await resolve(flags.set), seed),
    locking: findDiscipline(game, locking(flags)?.discipline ?? "none").name,
    timeMs: flags.time * 1000,
    bytes: flags.memory * 2 ** 20,
  };
  const worker = new Worker<ExploreService>(threads, "explore").assign({ ...plan, game }, patienceMs(flags));
  const findings = await worker.call((service) => service.explore(plan)).finally(() => worker.stop());
  await (flags.json ? printJson(reportJson(findings, plan)) : print(reportText(findings, plan)));
  if (file !== undefined && findings.failure !== undefined) {
    const lines: string[] = [];
    const header = { ...headerOf(game, plan.scenario, seed), locking: plan.locking };
    const recorder = new Recorder(nodeHost, (line) => lines.push(line), header);
    for (const step of findings.failure.steps) recorder.add(step);
    file.replace(lines.join(""));
    note(`Saved the schedule. To see it again: ${commandLine(["replay", file.path], { load })}`);
  } else if (file !== undefined) note(`Note: no schedule failed, so ${file.path} was not written.`);
  if (findings.verdict !== "safe") throw new Exit(FINDING);
}
