import { PassThrough } from "node:stream";
import { InputError } from "../core/errors.js";
import { drawSeed, scenarioForSeed } from "../engine/seeds.js";
import type { CoordinatorService } from "../engine/session/coordinator-service.js";
import { LiveStage } from "../engine/session/live-stage.js";
import { withDefaults } from "../engine/session/plan.js";
import type { Report, Stage } from "../engine/session/stage.js";
import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
import { auditedContentsOf, type Scenario } from "./scenario.js";

export interface WatchOptions {
  /** One is drawn when it is left out. The first report has it. */
  readonly seed?: number;
  /** Ticks a second. The default is as fast as you take the reports. */
  readonly speed?: number;
  readonly workers?: number;
  readonly engine?: "actors" | "tables";
  /** Adds the whole true `state` to each report. */
  readonly reveal?: boolean;
}

/** Runs a scenario on real threads, and yields a report for the start and for each tick. Leaving the loop stops them. */
export async function* watch(scenario: Scenario, options: WatchOptions = {}): AsyncGenerator<Report, void> {
  const { seed = drawSeed(), speed = Number.POSITIVE_INFINITY, workers, engine, reveal } = options;
  warnOfSlips(options, ["seed", "speed", "workers", "engine", "reveal"]);
  checkWhole("seed", seed, 0);
  checkWhole("workers", workers, 1);
  if (!(speed > 0)) throw new InputError(`speed must be above 0, but found ${speed}.`);
  const { game, data, load } = await auditedContentsOf(scenario, seed);
  const [world, address] = [scenarioForSeed(game, data, seed), { game: game.name, load }];
  const plan = withDefaults(game, { mode: "watch", scenario: world, address, seed, workers, engine, reveal });
  const coordinator = new Worker<CoordinatorService>(threads, "coordinator");
  let stage: LiveStage | undefined;
  try {
    stage = await LiveStage.open(coordinator, game, plan, { speed });
    yield* reportsOf(stage);
  } finally {
    stage?.stop();
    await coordinator.stop();
  }
}

/** The stage waits until each report has been taken, so none pile up. */
async function* reportsOf(stage: Stage): AsyncGenerator<Report, void> {
  const offers = new PassThrough({ objectMode: true });
  stage.listen({ report: (report) => new Promise((taken) => offers.write({ report, taken })) });
  Promise.race([stage.failed, stage.ended]).then(
    () => offers.end(),
    (error) => offers.destroy(error),
  );
  void stage.begin();
  for await (const { report, taken } of offers) {
    yield report;
    taken();
  }
}
