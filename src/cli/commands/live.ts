import { audit } from "../../audit/auditor.js";
import { InputError } from "../../core/errors.js";
import { untabledNotes } from "../../engine/behaviours/compile.js";
import { describeViolation, type Violation } from "../../engine/failures.js";
import { requireMetrics } from "../../engine/metrics.js";
import { LiveStage, PLAYING_SPEED, WATCHING_SPEED } from "../../engine/session/live-stage.js";
import { type RunPlan, withDefaults } from "../../engine/session/plan.js";
import { nowMs } from "../../engine/threads/lock-trace.js";
import { commandLine } from "../../host/command-line.js";
import { isSameFile, OutputFile } from "../../host/files.js";
import { stdio } from "../../host/stdio.js";
import { takeCoordinator } from "../early-coordinator.js";
import { locking } from "../flags.js";
import { note } from "../output.js";
import { furtherFiles } from "./further-files.js";
import { type LiveFlags, type Start, startOf } from "./live-start.js";
import { chooseView, show, type ViewName } from "./live-view.js";
import { claimSeries } from "./series-file.js";

type Mode = RunPlan["mode"];

/** `warren play`, `watch` and `replay`. */
export async function live(mode: Mode, argument: string | undefined, flags: LiveFlags): Promise<void> {
  if (locking(flags) !== undefined && (flags.record ?? flags.resume) !== undefined) {
    throw new InputError(
      "Timing decides a run with --no-lock or --locking, so it cannot be recorded or resumed. `warren explore --record` saves a schedule that fails.",
    );
  }
  if (flags.port !== undefined && !flags.web) throw new InputError("--port goes with --web.");
  const recordFile = claimRecording(flags, argument);
  const inputs = [argument, flags.resume, ...flags.load];
  const seriesFile = claimSeries(flags.series, { overwrite: flags.force, inputs });
  const start = await startOf(mode, argument, flags);
  const { game, scenario, template, seed, recording } = start;
  if (seriesFile) requireMetrics([game], "--series");
  const view = chooseView(mode, flags);
  if (mode !== "replay") await audit(game, scenario, seed, flags);
  const plan = withDefaults(game, {
    ...{ mode, scenario, template, seed, recording },
    address: { game: game.name, load: flags.load, maths: game.maths },
    engine: flags.engine,
    workers: flags.workers,
    patienceMs: flags.patienceMs,
    locking: locking(flags),
    reveal: flags.reveal,
    realtime: flags.realtime,
    remote: view === "web",
    packsReports: view === "plain" && flags.json && mode !== "play",
    detail: detailFor(view, flags),
    checksEveryTick: flags.invariants === "all" ? true : undefined,
    traceOriginMs: flags.traceLocks || view === "web" ? nowMs() : undefined,
  });
  for (const remark of remarksOn(plan, start)) note(`Note: ${remark}`);
  const [nextRecording, nextSeries] = [recordFile, seriesFile].map(furtherFiles);
  const pacing = {
    speed: flags.speed ?? defaultSpeed(mode, view, flags),
    startsPaused: view === "web",
    quiet: flags.quiet && view === "plain",
    stopTick: flags.to,
    nextFiles: () => ({ recordTo: nextRecording(), seriesTo: nextSeries() }),
    explain: (violation: Violation, latest: RunPlan) => explain(violation, latest, start, argument, flags),
  };
  const [recordTo, seriesTo] = [recordFile, seriesFile].map(
    (file) => file && { descriptor: file.startDraft(), path: file.path },
  );
  const coordinator = takeCoordinator();
  let stage: LiveStage | undefined;
  try {
    stage = await LiveStage.open(coordinator, game, { ...plan, recordTo, seriesTo }, pacing);
    // A file keeps what it held until the run has opened, with all the moves that it resumes.
    seriesFile?.commitDraft();
    recordFile?.commitDraft();
    await show(view, stage, start, flags);
  } finally {
    stage?.stop();
    await coordinator.stop();
  }
}

/** Takes the file of `--record` until the command ends. Call it before reading `--resume`, which may be the same file. */
function claimRecording({ record, resume, force, load }: LiveFlags, scenario?: string): OutputFile | undefined {
  if (record === undefined) return undefined;
  const continued = resume !== undefined && isSameFile(record, resume);
  return new OutputFile(record, { overwrite: force || continued, inputs: [scenario, ...load] });
}

function remarksOn({ mode, engine, workers, locking }: RunPlan, { game, scenario }: Start): string[] {
  if (mode === "replay") return [];
  const cast = game.cast(scenario.setup);
  const overruled = (cast.byArrival || locking) && workers !== undefined && workers !== cast.size;
  return [
    ...(engine === "tables" ? untabledNotes(game, cast) : []),
    ...(overruled ? [`Each creature needs a thread of its own here, so there are ${cast.size} workers.`] : []),
  ];
}

function detailFor(view: ViewName, { quiet, json }: LiveFlags): RunPlan["detail"] {
  if (json) return "all";
  if (view !== "plain") return "prose";
  return quiet ? "none" : "all";
}

function defaultSpeed(mode: Mode, view: ViewName, { quiet, json }: LiveFlags): number {
  if (mode === "play") return PLAYING_SPEED;
  const unwatched = view === "plain" && (quiet || (mode === "replay" && (json || !stdio.stdout.isTTY)));
  return unwatched ? Number.POSITIVE_INFINITY : WATCHING_SPEED;
}

/** The plan is that of the game in hand, which a page may have dealt after the first. */
function explain(
  violation: Violation,
  { mode, seed, scenario, locking, recording, recordTo }: RunPlan,
  start: Start,
  argument: string | undefined,
  flags: LiveFlags,
): string {
  const what = describeViolation(violation, scenario.game, seed);
  if (locking !== undefined) {
    const search = ["--locking", locking.discipline ?? "none", "--seed", seed, "--ticks", violation.tick];
    const command = commandLine(["explore", argument as string, ...search], flags);
    return `${what}\nTiming decided this run. To see a schedule that fails, step by step: ${command}`;
  }
  // No command deals a new game from the scenario inside a recording.
  if (start.recording !== undefined && (recording ?? recordTo) === undefined) return what;
  const recorded = mode === "replay" ? argument : recordTo?.path;
  if (recorded !== undefined)
    return `${what}\nTo see it again: ${commandLine(["replay", recorded], { load: flags.load })}`;
  const from = flags.resume === undefined ? [argument as string, "--seed", seed] : ["--resume", flags.resume];
  const again = commandLine(
    [mode, ...from, "--invariants", "all"],
    flags.resume === undefined ? flags : { load: flags.load },
  );
  return `${what}\nTo see it again${mode === "play" ? ", give the same commands to" : ""}: ${again}`;
}
