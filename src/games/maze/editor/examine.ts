import { availableParallelism } from "node:os";
import { messageOf } from "../../../core/errors.js";
import type { Game, Scenario } from "../../../core/game.js";
import { actionsOf } from "../../../core/scene.js";
import { startedRun } from "../../../engine/local-run.js";
import { checkOnKeptThread } from "../../../tools/check/check.js";
import type { ExperimentOptions } from "../../../tools/stress/options.js";
import type { PoolOptions } from "../../../tools/stress/pool/pool.js";
import { stress } from "../../../tools/stress/stress.js";
import type { Summary } from "../../../tools/stress/summary/summary.js";
import type { Results, WalkStep } from "./protocol.js";

/** A search spends what time it has on shortening a win, so it gets the longer time only if it found nothing. */
const SEARCH_MS = [400, 10_000];
const SEARCH_BYTES = 256 * 1024 * 1024;
const RUNS_MS = 30_000;
const TELL_EVERY_MS = 150;
/** Of a longer walkthrough, the rest is not drawn. */
const MAX_STEPS = 2000;

export interface Settings extends Pick<ExperimentOptions, "runs" | "workers" | "engine" | "patienceMs"> {
  /** One seed serves a whole sitting, so that what an edit does to the odds is not lost in the luck. */
  readonly seed: number;
  readonly load: readonly string[];
}

interface Examination {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly settings: Settings;
  readonly signal: AbortSignal;
  tell(results: Partial<Results>): void;
}

/** Searches for a win and measures the odds, both at once and on other threads. */
export async function examine(examination: Examination): Promise<void> {
  await Promise.all([search(examination), measure(examination)]);
}

async function search({ game, scenario, settings: { seed, load, patienceMs }, signal, tell }: Examination) {
  try {
    const within = (timeMs: number) =>
      checkOnKeptThread(game, { scenario, seed, load, timeMs, bytes: SEARCH_BYTES }, patienceMs, signal);
    const quick = await within(SEARCH_MS[0]);
    const found = quick.verdict === "unknown" ? await within(SEARCH_MS[1]) : quick;
    const { verdict, warnings, reachable = [] } = found;
    const reason = found.reason.replace("Try a larger", "Try `warren check` with a larger");
    const commands = found.walkthrough ?? [];
    const steps = commands.length === 0 ? [] : stepsOf(game, scenario, seed, commands.slice(0, MAX_STEPS));
    const unreachable = [...reachable.keys()].filter((room) => reachable[room] === 0);
    tell({ check: { verdict, reason, warnings, steps, commands, unreachable } });
  } catch (error) {
    tell({
      check: { verdict: "unknown", reason: messageOf(error), warnings: [], steps: [], commands: [], unreachable: [] },
    });
  }
}

/** Plays a walkthrough, to learn where it goes and what its commands are in words. */
function stepsOf(game: Game, scenario: Scenario, seed: number, commands: readonly string[]): WalkStep[] {
  const run = startedRun(game, scenario, seed);
  const look = () => game.telling.scene(run.world, "player", { maxPlaces: 16 });
  let scene = look();
  const steps = [{ label: "Start", room: scene.focus ?? 0, caught: false }];
  for (const command of commands) {
    const label = actionsOf(scene).find((action) => action.command === command)?.label ?? command;
    const meaning = game.commands.interpret(run.world, command);
    if (!("intent" in meaning)) break;
    run.step(meaning.intent);
    scene = look();
    steps.push({ label, room: scene.focus ?? 0, caught: run.events().some(({ type }) => type === "caught") });
  }
  return steps;
}

export async function measure({ game, scenario, settings, signal, tell }: Examination): Promise<void> {
  const cast = game.cast(scenario.setup);
  const bot = cast.behaviour(cast.player ?? 0);
  const tellOdds = ({ runs, alike, outcomes, tallies, suggestion }: Summary, done: boolean): void =>
    tell({ odds: { bot, suggestion, runs, done, alike, outcomes, heat: tallies.filter(({ byPlace }) => byPlace) } });
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), RUNS_MS);
  signal.addEventListener("abort", () => stop.abort());
  const pool: PoolOptions = {
    // The search and the browser need a core too.
    workers: settings.workers ?? Math.max(1, Math.min(4, availableParallelism() - 2)),
    keepsThreads: true,
  };
  let toldAt = 0;
  try {
    const summary = await stress(scenario, {
      ...settings,
      ...pool,
      signal: stop.signal,
      onProgress(done, _, summary) {
        if (done === 0 || performance.now() - toldAt < TELL_EVERY_MS) return;
        toldAt = performance.now();
        const sofar = summary();
        if (sofar.alike) stop.abort();
        else tellOdds(sofar, false);
      },
    });
    tellOdds(summary, true);
  } catch (error) {
    tell({ odds: { bot, runs: 0, done: true, alike: false, outcomes: {}, heat: [], failure: messageOf(error) } });
  } finally {
    clearTimeout(timer);
  }
}
