import type { Scenario } from "../../../core/game.js";
import type { Violation } from "../../../engine/failures.js";
import { localRun } from "../../../engine/local-run.js";
import type { Run } from "../../../engine/run.js";
import type { Runner, RunnerContext } from "./runner.js";

/** Plays whole runs on this thread alone, one after another in the same memory. */
export class LocalRunner implements Runner {
  private run!: Run;

  constructor(private readonly context: RunnerContext) {}

  open(scenario: Scenario): Run {
    const { game, trial, heartbeat } = this.context;
    this.run = localRun(game, scenario, trial.engine, heartbeat);
    return this.run;
  }

  play(seed: number, everyTick: boolean): Violation | undefined {
    const { run } = this;
    run.start(seed);
    while (run.outcomeIndex < 0 && !(everyTick && run.violation())) run.step();
    return run.violation();
  }
}
