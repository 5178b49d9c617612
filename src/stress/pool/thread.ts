import { deserialize, setFlagsFromString } from "node:v8";
import { threadId } from "node:worker_threads";
import { layTripwires } from "../../audit/tripwires.js";
import { NOBODY } from "../../core/behaviour.js";
import {
  BEACON_CREATURE,
  BEACON_PULSE,
  BEACON_SETTING_UP,
  BEACON_THREAD,
  BEACON_TICKET,
  keepPulsing,
} from "../../engine/threads/beacon.js";
import { ownBeacon } from "../../host/threads.js";
import { loadGame } from "../../registry/registry.js";
import { BatchPlayer } from "../runs/batch-player.js";
import type { Trial } from "../trial.js";
import { errorData, type Task, type TaskResult, type ThreadSettings } from "./task.js";

/** V8's default budgets stop inlining halfway through a tick. Threads start slower once any flag is changed. */
const INLINING = ["size=1000", "size-cumulative=9000", "size-absolute=20000"].map(
  (budget) => `--max-inlined-bytecode-${budget}`,
);

/** The pool's other end. It keeps the world of its last trial, so only a trial's first task pays for setting up. */
export class StressThread {
  readonly beacon: Int32Array = ownBeacon;
  private current: { readonly trialId: number; readonly player: BatchPlayer } | undefined;

  constructor(private readonly settings: ThreadSettings) {
    keepPulsing(this.beacon).unref();
    this.beacon[BEACON_THREAD] = threadId;
    // The thread's entry file is still being loaded.
    this.beacon[BEACON_SETTING_UP] = 1;
    queueMicrotask(() => Atomics.store(this.beacon, BEACON_SETTING_UP, 0));
  }

  async answer(task: Task): Promise<TaskResult> {
    try {
      this.beacon[BEACON_CREATURE] = NOBODY;
      this.beacon[BEACON_TICKET] = task.ticket;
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
      this.beacon[BEACON_TICKET] = 0;
    }
  }

  /** Undefined if the task is cancelled. A pool that cancels it and then sees no setting up knows that none will start. */
  private async setUpFor(task: Task): Promise<BatchPlayer | undefined> {
    const isCancelled = (): boolean => Atomics.load(task.cancelled, 0) === 1;
    Atomics.store(this.beacon, BEACON_SETTING_UP, 1);
    try {
      const player = isCancelled() ? undefined : await this.playerFor(task);
      return isCancelled() ? undefined : player;
    } finally {
      Atomics.store(this.beacon, BEACON_SETTING_UP, 0);
    }
  }

  private async playerFor({ trialId, trial: bytes }: Task): Promise<BatchPlayer> {
    if (this.current?.trialId === trialId) return this.current.player;
    await this.drop();
    this.beacon[BEACON_PULSE] = 0;
    const { settings, beacon } = this;
    const trial: Trial = deserialize(Buffer.from(bytes));
    if (trial.mode.kind === "chaos") layTripwires();
    if (trial.mode.kind === "local" && settings.tunesV8) setFlagsFromString(INLINING.join(" "));
    const game = await loadGame({ game: trial.scenario.game, load: settings.load, maths: trial.maths });
    const player = await BatchPlayer.open({ ...settings, game, trial, beacon });
    this.beacon[BEACON_PULSE]++;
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
