import { deserialize } from "node:v8";
import { BEACON_CREATURE, NOBODY } from "../../engine/minds/minds.js";
import { sharedWords } from "../../engine/state/column-store.js";
import { loadGame } from "../../registry/registry.js";
import { layTripwires } from "../faults/tripwires.js";
import { BatchPlayer } from "../runs/batch-player.js";
import { BEACON_PULSE, BEACON_TICKET, STRESS_BEACON_WORDS } from "../runs/beacon.js";
import type { Trial } from "../trial.js";
import { type Answer, errorData, type Task, type ThreadSettings } from "./task.js";

const PULSE_MS = 50;

/** The pool's other end. It keeps the world of its last trial, so only a trial's first task pays for setting up. */
export class StressThread {
  readonly beacon: Int32Array = sharedWords(STRESS_BEACON_WORDS);
  private current: { readonly trialId: number; readonly player: BatchPlayer } | undefined;

  constructor(private readonly settings: ThreadSettings) {
    setInterval(() => this.beacon[BEACON_PULSE]++, PULSE_MS).unref();
  }

  async answer(task: Task): Promise<Answer> {
    try {
      const player = await this.playerFor(task);
      const started = performance.now();
      this.beacon[BEACON_CREATURE] = NOBODY;
      this.beacon[BEACON_TICKET] = task.ticket;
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

  private async playerFor({ trialId, trial: bytes }: Task): Promise<BatchPlayer> {
    if (this.current?.trialId === trialId) return this.current.player;
    await this.drop();
    const { load, patienceMs } = this.settings;
    const trial: Trial = deserialize(Buffer.from(bytes));
    if (trial.way.kind === "chaos") layTripwires();
    const game = await loadGame({ game: trial.scenario.game, load });
    const player = await BatchPlayer.open({ game, trial, load, patienceMs, beacon: this.beacon });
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
