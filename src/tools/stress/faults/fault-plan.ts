import { KeyedDice } from "../../../core/dice.js";
import type { EngineName } from "../../../engine/behaviours/compile.js";
import type { InjectedFault } from "../../../engine/threads/worker-group.js";
import type { Faults } from "../summary/summary.js";

const MAX_WORKERS = 4;
const LONGEST_WAIT_MS = 3;
/**
 * A fault's chance falls as 1/tick, so that a short run has some, and a run of 10,000 ticks has only a few times more.
 * Kills are rarer, since each costs the start of a thread.
 */
const WAITS_PER_TICK = 2;
const MOST_WAITS = 0.4;
const KILLS_PER_TICK = 0.05;

/** The faults of one run, which follow from its seed. */
export class FaultPlan {
  readonly workers: number;
  readonly engine: EngineName;
  /** What has been injected so far. */
  readonly injected: { -readonly [Kind in keyof Faults]: number } = { delays: 0, reorders: 0, kills: 0 };
  private readonly dice: KeyedDice;
  private lastKillTick = 0;

  /** `surelyKills` is for a test's first run, so that even the shortest test loses a worker. */
  constructor(
    seed: number,
    testSeed: number,
    creatures: number,
    private readonly surelyKills: boolean,
  ) {
    this.dice = KeyedDice.from(seed);
    this.workers = 1 + this.dice.below(Math.min(MAX_WORKERS, creatures));
    // Threads are kept from run to run, so within a test each number of workers keeps to one engine.
    this.engine = (this.workers + (testSeed % 2)) % 2 === 0 ? "actors" : "tables";
  }

  /** Asked for each worker in each round. */
  next(tick: number): InjectedFault | undefined {
    const { dice, injected, workers } = this;
    const waitMs = (): number => 1 + dice.below(LONGEST_WAIT_MS);
    const due = this.surelyKills && injected.kills === 0;
    // A kill may have the ticks so far played again. Those must get through, or the run might never end.
    if (tick > this.lastKillTick && (due || dice.chance(KILLS_PER_TICK / tick / workers))) {
      this.lastKillTick = tick;
      injected.kills++;
      return { kill: true, stallMs: waitMs() };
    }
    if (!dice.chance(Math.min(MOST_WAITS, WAITS_PER_TICK / tick))) return undefined;
    if (workers > 1 && dice.chance(0.5)) {
      injected.reorders++;
      return { lateMs: waitMs() };
    }
    injected.delays++;
    return { stallMs: waitMs() };
  }
}
