import { PassThrough } from "node:stream";
import { InputError } from "../core/errors.js";
import { drawSeed, scenarioForSeed } from "../engine/seeds.js";
import { Worker } from "../engine/threads/worker.js";
import { threads } from "../host/threads.js";
import { creaturesCalled } from "../match/decisions.js";
import { withDefaults } from "../match/plan.js";
import { speedOf } from "../match/protocol.js";
import type { RemoteSeat } from "../match/remote.js";
import { RemoteMatch, throughThread } from "../match/remote.js";
import type { MatchService } from "../match/transport.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
import type { Report } from "./report.js";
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
  /** Adds a `trace` of the decisions of these creatures, or of "all". */
  readonly trace?: readonly string[];
}

/** Runs a scenario on real threads, and yields a report for the start and for each tick. Leaving the loop stops them. */
export async function* watch(scenario: Scenario, options: WatchOptions = {}): AsyncGenerator<Report, void> {
  const { seed = drawSeed(), speed = Number.POSITIVE_INFINITY, workers, engine, reveal, trace } = options;
  warnOfSlips(options, ["seed", "speed", "workers", "engine", "reveal", "trace"]);
  checkWhole("seed", seed, 0);
  checkWhole("workers", workers, 1);
  if (!(speed > 0)) throw new InputError(`speed must be above 0, but found ${speed}.`);
  const { game, data, load } = await auditedContentsOf(scenario, seed);
  const [world, address] = [scenarioForSeed(game, data, seed), { game: game.name, load }];
  const seats = [{ reveal, traced: trace && creaturesCalled(game, world, [trace].flat()) }];
  const plan = withDefaults(game, { scenario: world, address, seed, seats, speed: speedOf(speed), workers, engine });
  const coordinator = new Worker<MatchService>(threads, "coordinator");
  try {
    const match = await new RemoteMatch(throughThread(coordinator, game), game, plan).open();
    yield* reportsOf(match.seats[0]);
  } finally {
    await coordinator.stop();
  }
}

/** The match waits until each report has been taken, so none pile up. */
async function* reportsOf(seat: RemoteSeat): AsyncGenerator<Report, void> {
  const offers = new PassThrough({ objectMode: true });
  seat.listen({ report: (report) => new Promise((taken) => offers.write({ report, taken })) });
  Promise.race([seat.match.failed, seat.ended]).then(
    () => offers.end(),
    (error) => offers.destroy(error),
  );
  void seat.match.begin();
  for await (const { report, taken } of offers) {
    yield report;
    taken();
  }
}
