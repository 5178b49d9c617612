import { BEACON_TICK } from "../../engine/minds/minds.js";
import { shareScenario } from "../../engine/state/scenario-data.js";
import type { Simulation, Violation } from "../../engine/state/simulation.js";
import { ThreadedRun, type ThreadOptions } from "../../engine/threaded-run.js";
import { LOCKED_VIOLATIONS } from "../summary/summarise.js";
import type { Stop } from "../summary/totals.js";
import type { Bench, Runner } from "./runner.js";

/** Plays each run as `watch` does: this thread is the coordinator, and creature workers decide. */
export class ThreadedRunner implements Runner {
  private readonly run: ThreadedRun;
  private varies = false;

  constructor(
    private readonly bench: Bench,
    options: Partial<ThreadOptions> = {},
  ) {
    const { game, trial, load, patienceMs } = bench;
    const address = { game: game.name, load };
    this.run = new ThreadedRun(game, shareScenario(trial.scenario), {
      address,
      engine: trial.engine,
      patienceMs,
      ...options,
    });
    bench.tally(this.run.simulation);
  }

  get simulation(): Simulation {
    return this.run.simulation;
  }

  async play(seed: number, everyTick: boolean): Promise<Stop | undefined> {
    const { run, bench } = this;
    const before = run.simulation;
    run.start(seed);
    const { simulation } = run;
    if (simulation !== before) {
      // The seed has a world of its own. It starts once more, so that the events of its start are counted too.
      this.varies = true;
      bench.tally(simulation);
      simulation.start(seed);
    }
    while (simulation.outcome === null) {
      if (everyTick && simulation.violation() !== undefined) break;
      bench.beacon[BEACON_TICK] = simulation.number + 1;
      await run.step();
    }
    const violation = simulation.violation();
    return violation && simulation.cast.byArrival ? { ...violation, moves: run.steps } : violation;
  }

  async usedChance(): Promise<boolean> {
    const { dice, cast } = this.simulation;
    return dice.used || this.varies || cast.byArrival === true || (await this.run.crew.usedDice());
  }

  close(): Promise<void> {
    return this.run.close();
  }
}

/** Plays each seed twice, checking every tick: with the lock, which it only counts, and then without. */
export class UnlockedRunner extends ThreadedRunner {
  private readonly locked: ThreadedRunner;
  private readonly count: Bench["count"];

  constructor(bench: Bench, jitterMs: number) {
    super(bench, { unlockedJitterMs: jitterMs });
    this.locked = new ThreadedRunner({ ...bench, tally: () => {} });
    this.count = bench.count;
  }

  override async play(seed: number): Promise<Violation | undefined> {
    if ((await this.locked.play(seed, true)) !== undefined) this.count(LOCKED_VIOLATIONS);
    return super.play(seed, true);
  }

  /** The threads' timing is chance. */
  override async usedChance(): Promise<boolean> {
    return true;
  }

  override async close(): Promise<void> {
    await Promise.all([this.locked.close(), super.close()]);
  }
}
