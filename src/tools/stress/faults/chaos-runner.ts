import { NOBODY } from "../../../core/behaviour.js";
import { runSeed } from "../../../core/dice.js";
import { Finding } from "../../../core/errors.js";
import type { Scenario } from "../../../core/game.js";
import { creatureLabel, Overflow, type Violation } from "../../../engine/failures.js";
import type { History } from "../../../engine/history/history.js";
import type { Round } from "../../../engine/history/step.js";
import { localRun } from "../../../engine/local-run.js";
import type { Run } from "../../../engine/run.js";
import { HEARTBEAT_CREATURE } from "../../../engine/threads/heartbeat.js";
import { listenForTrips, type Trip } from "../../../plugins/audit/tripwires.js";
import type { Runner, RunnerContext } from "../runs/runner.js";
import { ThreadedRunner } from "../runs/threaded-runner.js";
import { FaultPlan } from "./fault-plan.js";

/**
 * Plays each seed twice in step: on real threads, with faults, and undisturbed on this one. Comparing every intent as
 * it is made names the creature that went its own way, which a digest at the end could not.
 */
export class ChaosRunner implements Runner {
  /** By the number of workers. */
  private readonly disturbed = new Map<number, { readonly runner: ThreadedRunner; scenario?: Scenario }>();
  private undisturbed!: Run;
  private plan!: FaultPlan;

  constructor(private readonly context: RunnerContext) {}

  open(scenario: Scenario): Run {
    const { game, trial, heartbeat } = this.context;
    this.undisturbed = localRun(game, scenario, trial.engine, heartbeat);
    return this.undisturbed;
  }

  async play(seed: number, everyTick: boolean): Promise<Violation | undefined> {
    const { undisturbed } = this;
    try {
      return await this.playInStep(seed, everyTick);
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
      // The run on threads stopped in the middle of a tick. The undisturbed one is counted, so it must stop there too.
      if (error.violation.tick === 0) undisturbed.start(seed);
      else undisturbed.step();
      throw this.mismatch(NOBODY, "outgrew a capacity only on threads");
    } finally {
      for (const kind of ["delays", "reorders", "kills"] as const) this.context.count(kind, this.plan.injected[kind]);
    }
  }

  private async playInStep(seed: number, everyTick: boolean): Promise<Violation | undefined> {
    const { undisturbed } = this;
    const { trial } = this.context;
    this.plan = new FaultPlan(seed, trial.seed, undisturbed.cast.size, seed === runSeed(trial.seed, 0));
    const history = this.disturbedHistory();
    const { run } = history;
    history.capturing = true;
    history.start(seed);
    this.agree(run, () => undisturbed.start(seed));
    while (run.outcome === null && !(everyTick && run.violation())) {
      const step = await history.play();
      const rounds = (step.kind === "tick" && step.rounds) || [];
      this.agree(run, () => undisturbed.playTick({ decide: () => this.decideAs(rounds[undisturbed.round]) }));
    }
    return run.violation();
  }

  async close(): Promise<void> {
    await Promise.all([...this.disturbed.values()].map(({ runner }) => runner.close()));
  }

  private disturbedHistory(): History {
    const { workers, engine } = this.plan;
    const { scenario } = this.undisturbed;
    const kept = this.disturbed.get(workers);
    const runner =
      kept?.runner ?? new ThreadedRunner(this.context, { workers, engine, disturb: (_, tick) => this.plan.next(tick) });
    if (kept?.scenario !== scenario) runner.open(scenario);
    this.disturbed.set(workers, { runner, scenario });
    return runner.history;
  }

  /** Has the undisturbed behaviours decide, and fails unless they choose as those on threads did. */
  private decideAs(round: Round | undefined): void {
    const { source, intents } = this.undisturbed;
    source.decide();
    if (round?.intents === undefined) throw this.mismatch(NOBODY, "asked for one more round than on threads");
    const stray = round.intents.findIndex((intent, creature) => intent !== intents[creature]);
    if (stray >= 0) throw this.mismatch(stray, "made one choice undisturbed and another on threads");
  }

  /** Has the undisturbed run catch up, and fails unless it gets to where the other is by the seed alone. */
  private agree(run: Run, catchUp: () => void): void {
    let finding: Finding | undefined;
    const onTrip = ({ source, place }: Trip): void => {
      const creature = this.context.heartbeat[HEARTBEAT_CREATURE];
      const dice = creature === NOBODY ? "tick.dice" : "turn.below, turn.chance or turn.pick";
      finding ??= this.finding(creature, `called ${source}${place}`, `Draw from ${dice}, and count time in ticks.`);
    };
    listenForTrips(onTrip);
    try {
      catchUp();
    } catch (error) {
      // A tripped wire is the cause of whatever followed it.
      throw finding ?? error;
    } finally {
      listenForTrips(undefined);
    }
    if (finding !== undefined) throw finding;
    const [ours, theirs] = [this.undisturbed, run].map(({ log }) => log.digest());
    if (ours === theirs) return;
    throw this.mismatch(NOBODY, `led from the same intents to digest ${ours} undisturbed, and ${theirs} on threads`);
  }

  private mismatch(creature: number, what: string): Finding {
    const { workers, engine } = this.plan;
    const how = `(--workers ${workers} --engine ${engine})`;
    const advice =
      creature === NOBODY
        ? "Keep all that changes in the world's columns, and let no behaviour write to them."
        : "Look for a variable that outlives a decision, and keep it in the machine's context.";
    return this.finding(creature, `${what} ${how}`, advice);
  }

  private finding(creature: number, what: string, advice: string): Finding {
    const { cast, game, number, seed } = this.undisturbed;
    const who = creature === NOBODY ? `the rules of ${game.name}` : creatureLabel(cast, creature);
    return new Finding(
      `A run does not follow from its seed. In tick ${number} of seed ${seed}, ${who} ${what}.\n${advice}`,
    );
  }
}
