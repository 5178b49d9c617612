import { setFlagsFromString } from "node:v8";
import type { Scenario } from "../../core/game.js";
import type { Violation } from "../../engine/failures.js";
import { localRun } from "../../engine/local-run.js";
import type { Run } from "../../engine/run.js";
import type { Runner, RunnerContext } from "./runner.js";

/** V8's default budgets stop inlining halfway through a tick. Threads start slower once any flag is changed. */
const INLINING = ["size=1000", "size-cumulative=5000", "size-absolute=10000"];

/** Plays whole runs on this thread alone, one after another in the same memory. */
export class LocalRunner implements Runner {
  private run!: Run;

  constructor(private readonly context: RunnerContext) {
    setFlagsFromString(INLINING.map((budget) => `--max-inlined-bytecode-${budget}`).join(" "));
  }

  open(scenario: Scenario): Run {
    const { game, trial, beacon } = this.context;
    this.run = localRun(game, scenario, trial.engine, beacon);
    return this.run;
  }

  play(seed: number, everyTick: boolean): Violation | undefined {
    const { run } = this;
    run.start(seed);
    while (run.outcomeIndex < 0 && !(everyTick && run.violation())) run.step();
    return run.violation();
  }
}
