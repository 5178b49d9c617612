import { setFlagsFromString } from "node:v8";
import { LocalRun } from "../../engine/local-run.js";
import { type Simulation, scenarioForSeed, type Violation } from "../../engine/state/simulation.js";
import type { Bench, Runner } from "./runner.js";

/** V8's default budgets stop inlining halfway through a tick. Threads start slower once any flag is changed. */
const INLINING = ["size=1000", "size-cumulative=5000", "size-absolute=10000"];

/** Plays whole runs on this thread alone, one after another in the same memory. */
export class LocalRunner implements Runner {
  private run!: LocalRun;
  /** Whether the world must be built before the next run: for the first, and for each if each seed has its own. */
  private rebuilds = true;

  constructor(private readonly bench: Bench) {
    setFlagsFromString(INLINING.map((budget) => `--max-inlined-bytecode-${budget}`).join(" "));
  }

  get simulation(): Simulation {
    return this.run.simulation;
  }

  play(seed: number, everyTick: boolean): Violation | undefined {
    if (this.rebuilds) this.build(seed);
    const { run } = this;
    const { simulation } = run;
    run.start(seed);
    while (simulation.outcomeIndex < 0) {
      const violation = everyTick ? simulation.violation() : undefined;
      if (violation !== undefined) return violation;
      run.step();
    }
    return simulation.violation();
  }

  usedChance(): boolean {
    return this.rebuilds || this.simulation.dice.used || this.run.minds.usedDice;
  }

  private build(seed: number): void {
    const { game, trial, beacon } = this.bench;
    const scenario = scenarioForSeed(game, trial.scenario, seed);
    this.run = new LocalRun(game, scenario, trial.engine, beacon);
    this.bench.tally(this.run.simulation);
    this.rebuilds = scenario !== trial.scenario;
  }
}
