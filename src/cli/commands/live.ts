import { Finding, InputError } from "../../core/errors.js";
import { untabledNotes } from "../../engine/behaviours/compile.js";
import { requireMetrics } from "../../engine/metrics.js";
import { drawSeed, scenarioForSeed } from "../../engine/seeds.js";
import { DEFAULT_PATIENCE_MS } from "../../engine/threads/heartbeat.js";
import { nowMs } from "../../engine/threads/lock-trace.js";
import { commandLine } from "../../host/command-line.js";
import { isSameFile, OutputFile } from "../../host/files.js";
import { namesIn } from "../../host/shell.js";
import { stdio } from "../../host/stdio.js";
import { creaturesCalled } from "../../match/decisions.js";
import type { RunPlan, SeatPlan } from "../../match/plan.js";
import { withDefaults } from "../../match/plan.js";
import { type Speed, type Status, speedOf } from "../../match/protocol.js";
import { type Level, RemoteMatch, throughThread } from "../../match/remote.js";
import { audit } from "../../plugins/audit/auditor.js";
import type { Stage } from "../../scenario/chain.js";
import { settingsOf } from "../../scenario/recipe.js";
import type { LiveBot } from "../../tools/stress/bots/live-bot.js";
import { takeCoordinator } from "../early-coordinator.js";
import { Exit } from "../exit-status.js";
import { locking } from "../flags.js";
import { note } from "../output.js";
import { claimAgents } from "./agents-file.js";
import { furtherFiles } from "./further-files.js";
import { type Table, tableOf } from "./live-seats.js";
import { type LiveFlags, type Start, startOf } from "./live-start.js";
import { chooseView, show, type ViewName } from "./live-view.js";
import { afterGame, flagsForNext, levelsAfter } from "./next-level.js";
import { claimSeries } from "./series-file.js";

type Mode = Status["mode"];

/** `warren play`, `watch` and `replay`. */
export async function live(mode: Mode, argument: string | undefined, flags: LiveFlags): Promise<void> {
  let next = await liveLevel(mode, argument, flags);
  while (next !== undefined) {
    const further = flagsForNext(flags);
    if (further.record !== flags.record) note(`The new game is written to ${further.record}.`);
    next = await liveLevel("play", next.argument, further);
  }
}

/** Returns the level that a player in the terminal goes on to. A page goes on within the one match. */
async function liveLevel(mode: Mode, argument: string | undefined, flags: LiveFlags): Promise<Stage | undefined> {
  if (locking(flags) !== undefined && (flags.record ?? flags.resume) !== undefined) {
    throw new InputError(
      "Timing decides a run with --no-lock or --locking, so it cannot be recorded or resumed. `warren explore --record` saves a schedule that fails.",
    );
  }
  if (flags.port !== undefined && !flags.web) throw new InputError("--port goes with --web.");
  if (flags.listen !== undefined && !flags.web) throw new InputError("--listen goes with --web.");
  if (mode === "play" && flags.trace.length > 0 && !flags.reveal)
    throw new InputError("A trace shows what a player may not know, so in play --trace goes with --reveal.");
  const botFiles = (flags.seat ?? []).flatMap(({ command }) => (command === undefined ? [] : namesIn(command)));
  const inputs = [argument, ...flags.load, ...botFiles];
  const recordFile = claimRecording(flags, inputs);
  const seriesFile = claimSeries(flags.series, { overwrite: flags.force, inputs: [...inputs, flags.resume] });
  const agentsFile = claimAgents(flags, { overwrite: flags.force, inputs: [...inputs, flags.resume] });
  const start = await startOf(mode, argument, flags);
  const { game, scenario, seed } = start;
  if (seriesFile) requireMetrics([game], "--series");
  const table = tableOf(mode, start, flags);
  const view = chooseView(mode, flags, table.viewers.length);
  const later = mode === "play" || view === "web" ? await levelsAfter(start, argument, flags) : [];
  if (mode !== "replay") await audit(game, scenario, seed, flags);
  const plan = planOf(mode, view, start, table, flags);
  if (mode !== "replay") for (const remark of remarksOn(plan, start)) note(`Note: ${remark}`);
  const [nextRecording, nextSeries, nextAgents] = [recordFile, seriesFile, agentsFile].map(furtherFiles);
  const [recordTo, seriesTo, agentsTo] = [recordFile, seriesFile, agentsFile].map(
    (file) => file && { descriptor: file.startDraft(), path: file.path },
  );
  const coordinator = takeCoordinator();
  let inHand = { start, argument, flags };
  const goOn = async (realtime: boolean | undefined): Promise<Level> => {
    const { argument, game, scenario: template } = later.shift() as Stage;
    const seed = drawSeed();
    const start = { game, template, seed, scenario: scenarioForSeed(game, template, seed) };
    inHand = { start, argument, flags: { ...flagsForNext(flags), realtime, to: undefined } };
    await audit(game, start.scenario, seed, flags);
    return { game, plan: planOf("play", view, start, tableOf("play", start, inHand.flags), inHand.flags) };
  };
  const match = new RemoteMatch(
    (call, plan) => throughThread(coordinator, inHand.start.game)(call, plan),
    game,
    { ...plan, recordTo, seriesTo, agentsTo },
    {
      nextFiles: () => ({ recordTo: nextRecording(), seriesTo: nextSeries(), agentsTo: nextAgents() }),
      advise: (status, latest) => howToSeeAgain(status, latest, inHand.start, inHand.argument, inHand.flags),
      nextLevel: () => later[0] && { name: later[0].scenario.name, prepare: goOn },
    },
  );
  const viewers = match.seats.slice(0, table.viewers.length);
  let bots: LiveBot[] = [];
  try {
    await match.open();
    // A file keeps what it held until the run has opened, with all the moves that it resumes.
    seriesFile?.commitDraft();
    recordFile?.commitDraft();
    agentsFile?.commitDraft();
    bots = await startBots(match, table, flags);
    await show(view, viewers, start, flags);
    await match.finishFiles();
  } catch (error) {
    if (error instanceof Exit || error instanceof Finding) await match.finishFiles();
    throw error;
  } finally {
    await Promise.all(bots.map((bot) => bot.close(viewers[0].status.hasEnded)));
    await coordinator.stop();
  }
  return afterGame(match, later[0], flags);
}

async function startBots(match: RemoteMatch, { viewers, bots }: Table, flags: LiveFlags): Promise<LiveBot[]> {
  if (bots.length === 0) return [];
  const { LiveBot } = await import("../../tools/stress/bots/live-bot.js");
  const { patienceMs = DEFAULT_PATIENCE_MS } = flags;
  const warn = (text: string): void => void note(`warren: ${text}`);
  return bots.map(({ command }, at) => new LiveBot(match.seats[viewers.length + at], command, patienceMs, warn));
}

function planOf(mode: Mode, view: ViewName, start: Start, { viewers, bots }: Table, flags: LiveFlags): RunPlan {
  const { game, scenario, template, seed, recording } = start;
  const isPage = view === "web";
  const seat: SeatPlan = {
    isRemote: isPage && viewers.length > 1,
    reveal: flags.reveal,
    detail: detailFor(view, flags),
    keepsStory: isPage,
    traced: flags.trace.length > 0 ? creaturesCalled(game, scenario, flags.trace) : undefined,
    chains: true,
    savesWith: isPage ? undefined : flags.load,
    packsReports: view === "plain" && flags.json && mode !== "play",
  };
  return withDefaults(game, {
    scenario,
    template,
    seed,
    seats: [...viewers.map((viewer) => ({ ...seat, ...viewer })), ...bots.map((bot) => bot.seat)],
    recording,
    replays: mode === "replay",
    checksEveryTick: flags.invariants === "all" ? true : undefined,
    realtime: flags.realtime,
    watchesOn: isPage,
    speed: speedFor(mode, view, flags),
    startsPaused: isPage,
    quiet: flags.quiet && view === "plain" && (flags.json || flags.trace.length === 0),
    stopTick: flags.to,
    agentsEvery: flags.every,
    address: { game: game.name, load: flags.load, maths: game.maths },
    engine: flags.engine,
    workers: flags.workers,
    patienceMs: flags.patienceMs,
    locking: locking(flags),
    traceOriginMs: flags.traceLocks || isPage ? nowMs() : undefined,
  });
}

/** Takes the file of `--record` until the command ends. Call it before reading `--resume`, which may be the same file. */
function claimRecording({ record, resume, force }: LiveFlags, inputs: (string | undefined)[]): OutputFile | undefined {
  if (record === undefined) return undefined;
  const continued = resume !== undefined && isSameFile(record, resume);
  return new OutputFile(record, { overwrite: force || continued, inputs });
}

function remarksOn({ engine, workers, locking }: RunPlan, { game, scenario }: Start): string[] {
  const cast = game.cast(scenario.setup);
  const overruled = (cast.byArrival || locking) && workers !== undefined && workers !== cast.size;
  return [
    ...(engine === "tables" ? untabledNotes(game, scenario) : []),
    ...(overruled ? [`Each creature needs a thread of its own here, so there are ${cast.size} workers.`] : []),
  ];
}

function detailFor(view: ViewName, { quiet, json }: LiveFlags): SeatPlan["detail"] {
  if (json) return "all";
  if (view !== "plain") return "prose";
  return quiet ? "none" : "all";
}

function speedFor(mode: Mode, view: ViewName, { speed, quiet, json }: LiveFlags): Speed | undefined {
  if (speed !== undefined) return speedOf(speed);
  const isUnwatched = view === "plain" && (quiet || (mode === "replay" && (json || !stdio.stdout.isTTY)));
  return isUnwatched && mode !== "play" ? "max" : undefined;
}

/** For a broken invariant. The plan is that of the game in hand, which a page may have begun after the first. */
function howToSeeAgain(
  { mode, tick }: Status,
  { seed, scenario, locking, recording, recordTo }: RunPlan,
  start: Start,
  argument: string | undefined,
  given: LiveFlags,
): string | undefined {
  const flags = {
    ...given,
    set: [...given.set, ...Object.entries(settingsOf(scenario)).map((pair) => pair.join("="))],
  };
  if (locking !== undefined) {
    const search = ["--locking", locking.discipline ?? "none", "--seed", seed, "--ticks", tick];
    const command = commandLine(["explore", argument as string, ...search], flags);
    return `Timing decided this run. To see a schedule that fails, step by step: ${command}`;
  }
  // No command makes a new game from the scenario inside a recording.
  if (start.recording !== undefined && (recording ?? recordTo) === undefined) return undefined;
  const recorded = mode === "replay" ? argument : recordTo?.path;
  if (recorded !== undefined) return `To see it again: ${commandLine(["replay", recorded], { load: flags.load })}`;
  const from = flags.resume === undefined ? [argument as string, "--seed", seed] : ["--resume", flags.resume];
  const again = commandLine(
    [mode, ...from, "--invariants", "all"],
    flags.resume === undefined ? flags : { load: flags.load },
  );
  return `To see it again${mode === "play" ? ", give the same commands to" : ""}: ${again}`;
}
