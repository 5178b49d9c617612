import type { EngineName } from "../../engine/behaviours/compile.js";
import { findDiscipline } from "../../engine/disciplines/disciplines.js";
import { waitsOrWakes } from "../../engine/disciplines/programs.js";
import type { Violation } from "../../engine/failures.js";
import { History } from "../../engine/history/history.js";
import type { Step } from "../../engine/history/step.js";
import type { GameLoader } from "../../engine/host.js";
import { type LocalRun, localRun } from "../../engine/local-run.js";
import { type SearchPlan, startBudget } from "../../engine/threads/budget.js";
import { type Exploration, type ExploreOptions, explore, type Failure } from "./explore.js";

export interface ExplorePlan extends SearchPlan, ExploreOptions {
  readonly locking: string;
  readonly engine?: EngineName;
}

/** A failure that has been played again from the start, as a replay will play it. */
export interface ShownFailure {
  readonly preemptions: number;
  /** With its trace. */
  readonly violation: Violation;
  /** For a recording. */
  readonly steps: readonly Step[];
  readonly waits: boolean;
  /** The world as text, before the failing tick and after it, in a game that can draw itself so. */
  readonly before?: string;
  readonly after?: string;
}

export interface Findings extends Omit<Exploration, "failure"> {
  readonly failure?: ShownFailure;
}

/** What the searching thread does. */
export class ExploreService {
  constructor(
    private readonly loadGame: GameLoader,
    private readonly heartbeat: Int32Array,
  ) {}

  async explore(plan: ExplorePlan): Promise<Findings> {
    const { scenario, load, engine, seed } = plan;
    const game = await this.loadGame({ game: scenario.game, load });
    const budget = startBudget(plan, this.heartbeat);
    const run = localRun(game, scenario, engine, this.heartbeat);
    const { failure, ...found } = explore(run, findDiscipline(game, plan.locking), plan, budget);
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
  const waits = schedules.some(({ programs }) => programs.some(waitsOrWakes));
  return { preemptions, violation, steps, waits, before, after: pictureOf(run) };
}

function pictureOf({ game, world, number: tick, outcome }: LocalRun): string | undefined {
  return game.telling.picture?.(world, { kind: "tick", viewer: "spectator", tick, events: [], outcome, idle: false });
}
