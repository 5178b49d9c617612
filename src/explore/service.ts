import type { Scenario } from "../core/game.js";
import type { EngineName } from "../engine/behaviours/compile.js";
import type { Violation } from "../engine/failures.js";
import { History } from "../engine/history/history.js";
import type { Step } from "../engine/history/step.js";
import type { GameLoader } from "../engine/host.js";
import { type LocalRun, localRun } from "../engine/local-run.js";
import { findDiscipline } from "../engine/locking/disciplines.js";
import { BEACON_PULSE } from "../engine/threads/beacon.js";
import { type Exploration, type ExploreOptions, explore, type Failure } from "./explore.js";

export interface ExplorePlan extends Omit<ExploreOptions, "hasTime"> {
  readonly scenario: Scenario;
  readonly locking: string;
  readonly engine?: EngineName;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
  readonly timeMs: number;
}

/** A failure that has been played again from the start, as a replay will play it. */
export interface ShownFailure {
  readonly preemptions: number;
  /** With its trace. */
  readonly violation: Violation;
  /** For a recording. */
  readonly steps: readonly Step[];
  /** The world as text, before the failing tick and after it, in a game that can draw itself so. */
  readonly before?: string;
  readonly after?: string;
}

export interface Findings extends Omit<Exploration, "failure"> {
  readonly failure?: ShownFailure;
}

/** The thread that searches. It has its own, so that a behaviour that spins can be stopped. */
export class ExploreService {
  constructor(
    private readonly loadGame: GameLoader,
    private readonly beacon: Int32Array,
  ) {}

  async explore(plan: ExplorePlan): Promise<Findings> {
    const { beacon } = this;
    const { scenario, load, engine, seed } = plan;
    const game = await this.loadGame({ game: scenario.game, load });
    beacon[BEACON_PULSE]++;
    const run = localRun(game, scenario, engine, beacon);
    const deadline = performance.now() + plan.timeMs;
    const hasTime = (): boolean => {
      beacon[BEACON_PULSE]++;
      return performance.now() < deadline;
    };
    const { failure, ...found } = explore(run, findDiscipline(game, plan.locking), { ...plan, hasTime });
    return { ...found, failure: failure && (await show(run, seed, failure)) };
  }
}

async function show(run: LocalRun, seed: number, { schedules, preemptions }: Failure): Promise<ShownFailure> {
  const history = new History(run);
  const steps: Step[] = [];
  let before: string | undefined;
  history.capturing = true;
  history.start(seed);
  for (const schedule of schedules) {
    before = pictureOf(run);
    steps.push(await history.play({ kind: "tick", rounds: [{ schedule }] }));
  }
  const violation = run.violation();
  if (violation === undefined) throw run.failure("A schedule that failed once did not fail again");
  return { preemptions, violation, steps, before, after: pictureOf(run) };
}

function pictureOf({ game, world, number: tick, outcome }: LocalRun): string | undefined {
  return game.telling.picture?.(world, { kind: "tick", viewer: "spectator", tick, events: [], outcome, idle: false });
}
