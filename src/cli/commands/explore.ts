import { once } from "node:events";
import { InputError } from "../../core/errors.js";
import { findDiscipline } from "../../engine/disciplines/disciplines.js";
import { headerOf, recordingText } from "../../engine/history/recording.js";
import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { Worker } from "../../engine/threads/worker.js";
import { commandLine } from "../../host/command-line.js";
import { OutputFile } from "../../host/files.js";
import { nodeHost } from "../../host/node.js";
import { threads } from "../../host/threads.js";
import { audit } from "../../plugins/audit/auditor.js";
import { reportJson, reportText } from "../../tools/explore/report.js";
import type { ExplorePlan, ExploreService } from "../../tools/explore/service.js";
import { Exit, FINDING, INTERRUPTED } from "../exit-status.js";
import { type BudgetFlags, type LockFlags, locking, type RunFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";

interface ExploreFlags extends RunFlags, BudgetFlags, Pick<LockFlags, "locking"> {
  readonly ticks: number;
  readonly all?: boolean;
  readonly record?: string;
  readonly force?: boolean;
  readonly web?: boolean;
  readonly port?: number;
  readonly listen?: string;
}

export async function explore(argument: string | undefined, flags: ExploreFlags): Promise<void> {
  if (flags.web) return serveChallenges(argument, flags);
  if (flags.port !== undefined) throw new InputError("--port goes with --web.");
  if (flags.listen !== undefined) throw new InputError("--listen goes with --web.");
  if (argument === undefined) throw new InputError("Name a scenario, as in `warren explore duel`, or add --web.");
  return search(argument, flags);
}

async function serveChallenges(argument: string | undefined, flags: ExploreFlags): Promise<void> {
  if ((argument ?? flags.locking) !== undefined) {
    const remedy =
      "To see a scenario's failing schedule in a browser, use --record FILE, and then `warren replay FILE --web`.";
    note(`Note: The challenges have their own boards and disciplines. ${remedy}`);
  }
  const { servePage } = await import("../../views/web/server.js");
  const stopped = once(interruption(), "abort");
  const server = await servePage({ port: flags.port, host: flags.listen });
  if (server.warning !== undefined) note(server.warning);
  // With this query the page shows the challenges alone, and looks for no run.
  const url = `${server.url}&scheduler`;
  await (flags.json ? printJson({ url }) : print(`Open ${url} in a browser. Ctrl-C stops the server.`));
  await stopped;
  await server.close();
  throw new Exit(INTERRUPTED);
}

async function search(argument: string, flags: ExploreFlags): Promise<void> {
  const { load, record, seed = drawSeed() } = flags;
  const file =
    record === undefined ? undefined : new OutputFile(record, { overwrite: flags.force, inputs: [argument, ...load] });
  const { game, resolve } = await openSource(argument, flags);
  const plan: ExplorePlan = {
    seed,
    load,
    ticks: flags.ticks,
    all: flags.all,
    engine: flags.engine,
    scenario: scenarioForSeed(game, await resolve(flags.set), seed),
    locking: findDiscipline(game, locking(flags)?.discipline ?? "none").name,
    timeMs: flags.time * 1000,
    bytes: flags.memory * 2 ** 20,
  };
  await audit(game, plan.scenario, seed, flags);
  const worker = new Worker<ExploreService>(threads, "explore").assign({ ...plan, game }, flags.patienceMs);
  const findings = await worker.call((service) => service.explore(plan)).finally(() => worker.stop());
  await (flags.json ? printJson(reportJson(findings, plan)) : print(reportText(findings, plan)));
  if (file !== undefined && findings.failure !== undefined) {
    const { steps, waits } = findings.failure;
    const header = { ...headerOf(game, plan.scenario, seed), locking: plan.locking, waits };
    file.replace(recordingText(nodeHost, header, steps));
    note(`Saved the schedule. To see it again: ${commandLine(["replay", file.path], { load })}`);
  } else if (file !== undefined) note(`Note: no schedule failed, so ${file.path} was not written.`);
  if (findings.verdict !== "safe") throw new Exit(FINDING);
}
