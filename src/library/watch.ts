import { InputError } from "../core/errors.js";
import { describeViolation } from "../engine/failures.js";
import { drawSeed, scenarioForSeed } from "../engine/seeds.js";
import type { CoordinatorService } from "../engine/session/coordinator-service.js";
import type { Report, Stage } from "../engine/session/stage.js";
import { checkWhole, contentsOf, type Scenario } from "./scenario.js";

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
  checkWhole("seed", seed, 0);
  checkWhole("workers", workers, 1);
  if (!(speed > 0)) throw new InputError(`speed must be above 0, but found ${speed}.`);
  const { game, data, load } = contentsOf(scenario);
  const [{ Worker }, { LiveStage }, { withDefaults }, { threads }] = await Promise.all([
    import("../engine/threads/worker.js"),
    import("../engine/session/live-stage.js"),
    import("../engine/session/plan.js"),
    import("../host/threads.js"),
  ]);
  const address = { game: game.name, load };
  const plan = withDefaults(game, {
    mode: "watch",
    scenario: scenarioForSeed(game, data, seed),
    address,
    seed,
    workers,
    engine,
    reveal,
  });
  const coordinator = new Worker<CoordinatorService>(threads, "coordinator");
  let stage: InstanceType<typeof LiveStage> | undefined;
  try {
    stage = await LiveStage.open(coordinator, game, plan, {
      speed,
      explain: (violation) => describeViolation(violation, game.name, seed),
    });
    yield* reportsOf(stage);
  } finally {
    stage?.stop();
    await coordinator.stop();
  }
}

/** The stage waits until each report has been taken, so none pile up. */
async function* reportsOf(stage: Stage): AsyncGenerator<Report, void> {
  type Offer = { readonly report: Report; taken(): void };
  let deliver: (offer: Offer) => void;
  let fail: (error: unknown) => void;
  const nextOffer = (): Promise<Offer> =>
    new Promise((resolve, reject) => {
      [deliver, fail] = [resolve, reject];
    });
  let offer = nextOffer();
  stage.listen({ report: (report) => new Promise((taken) => deliver({ report, taken })) });
  stage.failed.catch((error: unknown) => fail(error));
  void stage.begin();
  for (;;) {
    const { report, taken } = await offer;
    yield report;
    offer = nextOffer();
    taken();
    // An invariant may yet be found broken in the final state.
    if (report.outcome !== null) return Promise.race([offer.then(() => {}), stage.ended]);
  }
}
