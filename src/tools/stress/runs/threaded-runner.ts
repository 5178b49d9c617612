import type { Scenario } from "../../../core/game.js";
import type { LockingSource } from "../../../engine/disciplines/locking-source.js";
import { History } from "../../../engine/history/history.js";
import type { Run } from "../../../engine/run.js";
import { threadedRun } from "../../../engine/threaded-run.js";
import { HEARTBEAT_TICK } from "../../../engine/threads/heartbeat.js";
import { type ThreadOptions, WorkerGroup } from "../../../engine/threads/worker-group.js";
import { threads } from "../../../host/threads.js";
import type { Stop } from "../summary/totals.js";
import type { UnlockedMode } from "../trial.js";
import type { Runner, RunnerContext } from "./runner.js";

/** Plays each run as `watch` does: this thread is the coordinator, and creature workers decide. */
export class ThreadedRunner implements Runner {
  history!: History;
  isUnpredictable = false;
  private group: WorkerGroup | undefined;

  constructor(
    protected readonly context: RunnerContext,
    private readonly options: Partial<ThreadOptions> = {},
  ) {}

  open(scenario: Scenario): Run {
    const { game, trial, load, patienceMs } = this.context;
    const cast = game.cast(scenario.setup);
    const address = { game: game.name, load, maths: game.maths };
    this.group ??= new WorkerGroup(threads, cast, { address, engine: trial.engine, patienceMs, ...this.options });
    this.history = new History(threadedRun(game, scenario, this.group));
    this.isUnpredictable = cast.byArrival === true || this.options.locking !== undefined;
    return this.history.run;
  }

  async play(seed: number, everyTick: boolean): Promise<Stop | undefined> {
    const { history } = this;
    const { run } = history;
    history.start(seed);
    while (run.outcome === null && !(everyTick && run.violation())) {
      this.context.heartbeat[HEARTBEAT_TICK] = run.number + 1;
      await history.play();
    }
    const violation = run.violation();
    return violation && run.cast.byArrival ? { ...violation, moves: history.moves() } : violation;
  }

  async close(): Promise<void> {
    await this.group?.close();
  }
}

/** Plays each seed under a discipline, checking every tick. Under "none" it first plays it with the lock, to compare. */
export class UnlockedRunner extends ThreadedRunner {
  private readonly locked: ThreadedRunner | undefined;

  constructor(context: RunnerContext, { jitterMs, discipline }: UnlockedMode) {
    super(context, { locking: { jitterMs, discipline } });
    this.locked = discipline === undefined ? new ThreadedRunner(context) : undefined;
  }

  override open(scenario: Scenario): Run {
    this.locked?.open(scenario);
    return super.open(scenario);
  }

  override async play(seed: number): Promise<Stop | undefined> {
    const { context } = this;
    if ((await this.locked?.play(seed, true)) !== undefined) context.count("lockedViolations", 1);
    const stop = await super.play(seed, true);
    context.count("waitedMicroseconds", Math.round((this.history.run.source as LockingSource).waitedMs * 1000));
    return stop && { invariant: stop.invariant, detail: stop.detail, tick: stop.tick };
  }

  override async close(): Promise<void> {
    await Promise.all([this.locked?.close(), super.close()]);
  }
}
