import { runSeed } from "../../../core/dice.js";
import type { Metric } from "../../../core/game.js";
import { Overflow } from "../../../engine/failures.js";
import { measure } from "../../../engine/metrics.js";
import type { Run } from "../../../engine/run.js";
import { scenarioForSeed } from "../../../engine/seeds.js";
import { HEARTBEAT_RUN, HEARTBEAT_TICK } from "../../../engine/threads/heartbeat.js";
import { talliesOf } from "../summary/legend.js";
import { SAMPLED_EVERY } from "../summary/summary.js";
import { Accumulator, type Stop, VIOLATION } from "../summary/totals.js";
import type { Batch, Range } from "../trial.js";
import { AgentsRecorder } from "./agents-recorder.js";
import { LocalRunner } from "./local-runner.js";
import { RowBuffer } from "./rows.js";
import type { Runner, RunnerContext } from "./runner.js";
import { SeriesRecorder } from "./series-recorder.js";
import { StateCounter } from "./state-counter.js";

async function openRunner(context: RunnerContext): Promise<Runner> {
  const { mode } = context.trial;
  if (mode.kind === "local") return new LocalRunner(context);
  if (mode.kind === "chaos") return new (await import("../faults/chaos-runner.js")).ChaosRunner(context);
  if (mode.kind === "bot") return new (await import("../bots/bot-runner.js")).BotRunner(context, mode);
  const { ThreadedRunner, UnlockedRunner } = await import("./threaded-runner.js");
  return mode.kind === "threaded" ? new ThreadedRunner(context) : new UnlockedRunner(context, mode);
}

/** Apart from the loop over the runs, where a closure over the run would cost an allocation for each. */
function finalValues(run: Run, columns: readonly ({ name: string; read: Metric<unknown> } | undefined)[]): number[] {
  return columns.map((metric) => (metric ? measure(run, metric.name, metric.read) : Number.NaN));
}

/** Plays ranges of one trial's runs and sums them up. */
export class BatchPlayer {
  private sum = new Accumulator();
  private runner!: Runner;
  private run: Run | undefined;
  /** Whether each seed has a world of its own. */
  private varies = false;
  private readonly series: SeriesRecorder | undefined;
  private readonly states: StateCounter | undefined;
  private readonly metrics;
  private readonly tallies;
  private readonly counts: Float64Array;
  private readonly rows: RowBuffer | undefined;
  private readonly agents: AgentsRecorder | undefined;

  private constructor(private readonly context: Omit<RunnerContext, "count">) {
    this.rows = context.trial.rows && new RowBuffer(context.trial.rows);
    this.series = context.trial.series && new SeriesRecorder(context.game, context.trial.series);
    this.states = context.trial.states ? new StateCounter() : undefined;
    this.metrics = Object.entries(context.game.metrics ?? {}).map(([name, read]) => ({ name, read }));
    this.agents = context.trial.agents && new AgentsRecorder(context.trial.agents);
    this.tallies = talliesOf(context.game, context.trial);
    this.counts = new Float64Array(this.tallies.reduce((sum, { size }) => sum + size, 0));
  }

  static async open(context: Omit<RunnerContext, "count">): Promise<BatchPlayer> {
    const player = new BatchPlayer(context);
    const game = [player.series, player.states, player.agents].reduce(
      (game, observer) => observer?.observed(game) ?? game,
      context.game,
    );
    player.runner = await openRunner({ ...context, game, count: (counter, times) => player.sum.count(counter, times) });
    return player;
  }

  async play({ from, to }: Range): Promise<Batch> {
    const { runner, rows, sum, counts, metrics, series, states } = this;
    const { trial, heartbeat } = this.context;
    const everyRun = trial.invariants === "all";
    const finals = metrics.map(({ name }) => sum.final(name));
    const columns = trial.rows?.metrics.map((wanted) => metrics.find(({ name }) => name === wanted)) ?? [];
    const agents = this.agents?.beginBatch(from);
    for (let index = from; index < to; index++) {
      heartbeat[HEARTBEAT_RUN] = index - from;
      heartbeat[HEARTBEAT_TICK] = 0;
      this.agents?.beginRun(index);
      const seed = runSeed(trial.seed, index);
      const run = this.run === undefined || this.varies ? this.openFor(seed) : this.run;
      series?.beginRun(index, sum);
      states?.beginRun();
      let violation: Stop | undefined;
      try {
        const played = runner.play(seed, everyRun || index % SAMPLED_EVERY === 0);
        violation = played instanceof Promise ? await played : played;
      } catch (error) {
        if (!(error instanceof Overflow)) throw error;
        violation = error.violation;
      }
      this.agents?.endRun(run);
      const { log, number: ticks, outcomes, outcomeIndex } = run;
      const outcome = violation === undefined ? outcomes[outcomeIndex] : VIOLATION;
      sum.addRun(index, outcome, ticks, log.low, log.high);
      if (violation !== undefined) sum.addBroken({ ...violation, count: 1, run: index });
      rows?.add(index, seed, outcome, ticks, log.digest());
      for (let at = 0; at < metrics.length; at++) {
        const final = measure(run, metrics[at].name, metrics[at].read);
        finals[at].add(final);
        series?.hold(at, final);
      }
      if (columns.length > 0) rows?.addMetrics(finalValues(run, columns));
    }
    // One run tells for all: if it drew nothing, no seed could have made it go another way.
    sum.chance = Boolean(this.varies || runner.isUnpredictable || this.run?.dice.used || this.run?.source.usedDice);
    for (let position = 0; position < counts.length; position++) {
      if (counts[position] > 0) sum.addTally(position, counts[position]);
    }
    counts.fill(0);
    for (const byState of states?.take() ?? []) sum.addStates(byState);
    this.sum = new Accumulator();
    return { totals: sum.totals(), rows: rows?.take() ?? "", agents };
  }

  async close(): Promise<void> {
    await this.runner.close?.();
  }

  private openFor(seed: number): Run {
    const { game, trial } = this.context;
    const scenario = scenarioForSeed(game, trial.scenario, seed);
    this.varies = scenario !== trial.scenario;
    this.run = this.runner.open(scenario);
    this.run.log.countInto(this.tallies, this.counts);
    this.states?.open(this.run);
    return this.run;
  }
}
