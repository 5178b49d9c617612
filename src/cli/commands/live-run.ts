import { existsSync, realpathSync, renameSync, rmSync } from "node:fs";
import { createFile, isSameFile, refuseOverwriting } from "../../engine/files.js";
import type { Coordinator } from "../../engine/live/coordinator.js";
import type { Opening, RunPlan } from "../../engine/live/coordinator-service.js";
import { LiveStage } from "../../engine/live/live-stage.js";
import { withDefaults } from "../../engine/live/plan.js";
import { untabledNotes } from "../../engine/minds/brains.js";
import { describeViolation, type Violation } from "../../engine/state/simulation.js";
import { nowMs } from "../../engine/threads/lock-trace.js";
import { commandLine } from "../../scenario/command-line.js";
import { patienceMs, unlockedJitterMs } from "../flags.js";
import type { LiveFlags } from "../live-flags.js";
import { note } from "../output.js";
import { type Start, startOf } from "./live-start.js";
import { chooseView, show, type ViewName } from "./live-view.js";

type Mode = RunPlan["mode"];

/** Ticks a second: slow enough to read along, and slower still to type along. */
const WATCHING_SPEED = 3;
const PLAYING_SPEED = 0.5;

export async function runLive(
  coordinator: Coordinator,
  mode: Mode,
  argument: string | undefined,
  flags: LiveFlags,
): Promise<void> {
  refuseOverwriting([flags.record], [argument, ...flags.load]);
  const start = await startOf(mode, argument, flags);
  const { game, scenario, seed, recording } = start;
  const view = chooseView(mode, flags);
  const plan = withDefaults(game, {
    ...{ mode, scenario, seed, recording },
    address: { game: game.name, load: flags.load },
    engine: flags.engine,
    workers: flags.workers,
    patienceMs: patienceMs(flags),
    unlockedJitterMs: unlockedJitterMs(flags),
    unrepeatable: flags.lock === false,
    reveal: flags.reveal,
    realtime: flags.realtime,
    remote: view === "web",
    packsReports: view === "plain" && flags.json && mode !== "play",
    detail: detailFor(view, flags),
    checksEveryTick: flags.invariants === "all" ? true : undefined,
    traceOriginMs: flags.traceLocks || view === "web" ? nowMs() : undefined,
  });
  for (const remark of remarksOn(plan, start)) note(`Note: ${remark}`);
  const stage = new LiveStage(coordinator, game, plan, await open(coordinator, plan, flags), {
    speed: flags.speed ?? defaultSpeed(mode, view, flags),
    startsPaused: view === "web",
    quiet: flags.quiet && view === "plain",
    stopTick: flags.to,
    explain: (violation) => explain(violation, plan, argument, flags),
  });
  try {
    await show(view, stage, start, flags);
  } finally {
    stage.stop();
  }
}

function remarksOn({ mode, engine, workers, unrepeatable }: RunPlan, { game, scenario }: Start): string[] {
  if (mode === "replay") return [];
  const cast = game.cast(scenario.setup);
  const overruled = (cast.byArrival || unrepeatable) && workers !== undefined && workers !== cast.size;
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
  const unwatched = view === "plain" && (quiet || (mode === "replay" && (json || !process.stdout.isTTY)));
  return unwatched ? Number.POSITIVE_INFINITY : WATCHING_SPEED;
}

/** Opens the run. A recording that takes a file's place is written beside it until the run has opened. */
async function open(
  coordinator: Coordinator,
  plan: RunPlan,
  { record: path, resume, force }: LiveFlags,
): Promise<Opening> {
  if (path === undefined) return coordinator.open(plan);
  const fresh = !existsSync(path);
  const continued = resume !== undefined && isSameFile(path, resume);
  const written = continued ? `${realpathSync(path)}.${process.pid}.part` : path;
  const descriptor = createFile(written, force === true);
  try {
    const opening = await coordinator.open({ ...plan, recordTo: { descriptor, path } });
    if (continued) renameSync(written, realpathSync(path));
    return opening;
  } catch (error) {
    if (fresh || continued) rmSync(written, { force: true });
    throw error;
  }
}

function explain(
  violation: Violation,
  { mode, seed, scenario }: RunPlan,
  argument: string | undefined,
  flags: LiveFlags,
): string {
  const what = describeViolation(violation, scenario.game, seed);
  if (flags.lock === false) return `${what}\nTwo threads wrote at once. With the lock, this cannot happen.`;
  const recorded = mode === "replay" ? argument : flags.record;
  if (recorded !== undefined)
    return `${what}\nTo see it again: ${commandLine(["replay", recorded], { load: flags.load })}`;
  const from = flags.resume === undefined ? [argument as string, "--seed", seed] : ["--resume", flags.resume];
  const again = commandLine(
    [mode, ...from, "--invariants", "all"],
    flags.resume === undefined ? flags : { load: flags.load },
  );
  return `${what}\nTo see it again${mode === "play" ? ", give the same commands to" : ""}: ${again}`;
}
