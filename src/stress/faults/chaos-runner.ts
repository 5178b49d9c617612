import { runSeed } from "../../core/dice.js";
import { Finding } from "../../core/errors.js";
import type { Round } from "../../engine/history/step.js";
import { LocalRun } from "../../engine/local-run.js";
import { BEACON_CREATURE, NOBODY } from "../../engine/minds/minds.js";
import { shareScenario } from "../../engine/state/scenario-data.js";
import { creatureLabel, type Simulation, scenarioForSeed, type Violation } from "../../engine/state/simulation.js";
import { ThreadedRun } from "../../engine/threaded-run.js";
import type { Bench, Runner } from "../runs/runner.js";
import { FaultPlan } from "./fault-plan.js";
import { type Trip, withTripwires } from "./tripwires.js";

/**
 * Plays each seed twice in step: on real threads, with faults, and undisturbed on this one. Comparing every intent as
 * it is made names the creature that went its own way, which a digest at the end could not.
 */
export class ChaosRunner implements Runner {
  /** By the number of workers. */
  private readonly disturbed = new Map<number, ThreadedRun>();
  private calm: LocalRun | undefined;
  private plan!: FaultPlan;

  constructor(private readonly bench: Bench) {}

  get simulation(): Simulation {
    return (this.calm as LocalRun).simulation;
  }

  async play(seed: number, everyTick: boolean): Promise<Violation | undefined> {
    const { trial, count } = this.bench;
    const calm = this.calmRun(seed);
    const { simulation } = calm;
    this.plan = new FaultPlan(seed, trial.seed, simulation.cast.size, seed === runSeed(trial.seed, 0));
    const run = this.disturbedRun();
    run.start(seed);
    this.agree(run, () => calm.start(seed));
    let violation: Violation | undefined;
    while (simulation.outcome === null) {
      violation = everyTick ? run.simulation.violation() : undefined;
      if (violation !== undefined) break;
      const step = await run.step();
      this.agree(run, () => this.follow(calm, (step.kind === "tick" && step.rounds) || []));
    }
    for (const [kind, times] of Object.entries(this.plan.injected)) count(kind, times);
    return violation ?? run.simulation.violation();
  }

  usedChance(): boolean {
    const { simulation, minds } = this.calm as LocalRun;
    return simulation.scenario !== this.bench.trial.scenario || simulation.dice.used || minds.usedDice;
  }

  async close(): Promise<void> {
    await Promise.all([...this.disturbed.values()].map((run) => run.close()));
  }

  private calmRun(seed: number): LocalRun {
    const { game, trial, beacon } = this.bench;
    const scenario = scenarioForSeed(game, trial.scenario, seed);
    if (this.calm?.simulation.scenario !== scenario) {
      this.calm = new LocalRun(game, scenario, trial.engine, beacon);
      this.bench.tally(this.calm.simulation);
    }
    return this.calm;
  }

  private disturbedRun(): ThreadedRun {
    const { game, trial, load, patienceMs } = this.bench;
    const { workers, engine } = this.plan;
    let run = this.disturbed.get(workers);
    if (run === undefined) {
      run = new ThreadedRun(game, shareScenario(trial.scenario), {
        ...{ address: { game: game.name, load }, workers, engine, patienceMs },
        disturb: (_, tick) => this.plan.next(tick),
      });
      run.capturing = true;
      this.disturbed.set(workers, run);
    }
    return run;
  }

  /** Plays the undisturbed tick, for as long as its intents are those of `rounds`. */
  private follow({ simulation, minds }: LocalRun, rounds: readonly Round[]): void {
    const { cast, intents } = simulation;
    simulation.beginTick(false);
    do {
      minds.decide(0, cast.size, NOBODY);
      const theirs = rounds[simulation.round]?.intents;
      if (theirs === undefined) throw this.mismatch(NOBODY, "asked for one more round than on threads");
      const stray = theirs.findIndex((intent, creature) => intent !== intents[creature]);
      if (stray >= 0) throw this.mismatch(stray, "made one choice undisturbed and another on threads");
    } while (simulation.resolveRound());
  }

  /** Has the undisturbed run catch up, and fails unless it gets to where the other is by the seed alone. */
  private agree(run: ThreadedRun, catchUp: () => void): void {
    let finding: Finding | undefined;
    const onTrip = ({ source, file }: Trip): void => {
      const creature = this.bench.beacon[BEACON_CREATURE];
      const dice = creature === NOBODY ? "tick.dice" : "turn.below, turn.chance or turn.pick";
      finding ??= this.finding(
        creature,
        `called ${source}${file === undefined ? "" : ` in ${file}`}`,
        `Draw from ${dice}, and count time in ticks.`,
      );
    };
    try {
      withTripwires(onTrip, catchUp);
    } catch (error) {
      // A tripped wire is the cause of whatever followed it.
      throw finding ?? error;
    }
    if (finding !== undefined) throw finding;
    const [ours, theirs] = [this.simulation, run.simulation].map(({ log }) => log.digest());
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
    const { cast, game, number, seed } = this.simulation;
    const who = creature === NOBODY ? `the rules of ${game.name}` : creatureLabel(cast, creature);
    return new Finding(
      `A run does not follow from its seed. In tick ${number} of seed ${seed}, ${who} ${what}.\n${advice}`,
    );
  }
}
