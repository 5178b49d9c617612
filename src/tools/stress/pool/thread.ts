import { deserialize, setFlagsFromString } from "node:v8";
import { threadId } from "node:worker_threads";
import { NOBODY } from "../../../core/behaviour.js";
import {
  HEARTBEAT_CREATURE,
  HEARTBEAT_PULSE,
  HEARTBEAT_SETTING_UP,
  HEARTBEAT_THREAD,
  HEARTBEAT_TICKET,
  keepPulsing,
} from "../../../engine/threads/heartbeat.js";
import { ownHeartbeat } from "../../../host/threads.js";
import { layTripwires } from "../../../plugins/audit/tripwires.js";
import { loadGame } from "../../../plugins/registry.js";
import { BatchPlayer } from "../runs/batch-player.js";
import type { Trial } from "../trial.js";
import { errorData, LONG_SERIES_TICKS, type Task, type TaskResult, type ThreadSettings } from "./task.js";

/** V8's default budgets stop inlining halfway through a tick. Threads start slower once any flag is changed. */
const INLINING = ["size=1000", "size-cumulative=9000", "size-absolute=20000"].map(
  (budget) => `--max-inlined-bytecode-${budget}`,
);

/** The pool's other end. It keeps the world of its last trial, so only a trial's first task pays for setting up. */
export class StressThread {
  readonly heartbeat: Int32Array = ownHeartbeat;
  private current: { readonly trialId: number; readonly player: BatchPlayer } | undefined;

  constructor(private readonly settings: ThreadSettings) {
    keepPulsing(this.heartbeat).unref();
    this.heartbeat[HEARTBEAT_THREAD] = threadId;
    // The thread's entry file is still being loaded.
    this.heartbeat[HEARTBEAT_SETTING_UP] = 1;
    queueMicrotask(() => Atomics.store(this.heartbeat, HEARTBEAT_SETTING_UP, 0));
  }

  async answer(task: Task): Promise<TaskResult> {
    try {
      this.heartbeat[HEARTBEAT_CREATURE] = NOBODY;
      this.heartbeat[HEARTBEAT_TICKET] = task.ticket;
      const player = await this.setUpFor(task);
      if (player === undefined) return { error: errorData("The task was cancelled.") };
      const started = performance.now();
      const batch = await player.play(task);
      return { ...batch, playedMs: performance.now() - started };
    } catch (error) {
      // It stopped in the middle of a batch, so its counts must not reach the next one.
      await this.drop();
      return { error: errorData(error) };
    } finally {
      this.heartbeat[HEARTBEAT_TICKET] = 0;
    }
  }

  /** Undefined if the task is cancelled. A pool that cancels it and then sees no setting up knows that none will start. */
  private async setUpFor(task: Task): Promise<BatchPlayer | undefined> {
    const isCancelled = (): boolean => Atomics.load(task.cancelled, 0) === 1;
    Atomics.store(this.heartbeat, HEARTBEAT_SETTING_UP, 1);
    try {
      const player = isCancelled() ? undefined : await this.playerFor(task);
      return isCancelled() ? undefined : player;
    } finally {
      Atomics.store(this.heartbeat, HEARTBEAT_SETTING_UP, 0);
    }
  }

  private async playerFor({ trialId, trial: bytes }: Task): Promise<BatchPlayer> {
    if (this.current?.trialId === trialId) return this.current.player;
    await this.drop();
    this.heartbeat[HEARTBEAT_PULSE] = 0;
    const { settings, heartbeat } = this;
    const trial: Trial = deserialize(Buffer.from(bytes));
    if (trial.mode.kind === "chaos") layTripwires();
    // Compiling with larger budgets takes tens of megabytes.
    const hasLongSeries =
      Math.min(trial.series?.ticks ?? 0, Number(trial.scenario.options.maxTicks)) > LONG_SERIES_TICKS;
    if (trial.mode.kind === "local" && settings.tunesV8 && !hasLongSeries) setFlagsFromString(INLINING.join(" "));
    const game = await loadGame({ game: trial.scenario.game, load: settings.load, maths: trial.maths });
    const player = await BatchPlayer.open({ ...settings, game, trial, heartbeat });
    this.heartbeat[HEARTBEAT_PULSE]++;
    this.current = { trialId, player };
    return player;
  }

  /** Lets go of what the last trial needed. */
  async drop(): Promise<void> {
    const player = this.current?.player;
    this.current = undefined;
    await player?.close();
  }
}
