import { Finding } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import { ActorsLost, type Deciders } from "../minds/deciders.js";
import { NOBODY } from "../minds/minds.js";
import { shareScenario } from "../state/scenario-data.js";
import { Simulation, scenarioForSeed } from "../state/simulation.js";
import { Checkpoints } from "./checkpoints.js";
import { type Move, type Round, type Step, withoutDecisions } from "./step.js";

type TickMove = Extract<Move, { kind: "tick" }>;

/**
 * A run and the log of its steps. There is one way back, `goTo`: restore a copy of the columns and play the logged
 * steps again, checking the digest. A replaced worker, resuming, undo, scrubbing and forking all take it.
 */
export class Timeline {
  /** `start` replaces it when the scenario is a new world for each seed. */
  simulation: Simulation;
  /** Whether the steps that `play` and `redo` return hold every intent, as a recording's do. */
  capturing = false;
  steps: Step[] = [];
  /** How many of the steps have been played. It is less than their number in a replay, or after going back. */
  position = 0;
  onStep: (() => void) | undefined;
  private checkpoints = new Checkpoints(1);

  constructor(
    private readonly game: Game,
    private readonly scenario: Scenario,
    protected readonly deciders: Deciders,
    private readonly backing: "private" | "shared" = "private",
  ) {
    this.simulation = new Simulation(game, scenario, backing);
  }

  get outcome(): string | null {
    return this.simulation.outcome;
  }

  /** Begins a run. `steps` are a recording's, to be redone. */
  start(seed: number, steps: readonly Step[] = []): void {
    const scenario = scenarioForSeed(this.game, this.scenario, seed);
    if (scenario !== this.scenario) {
      const { keeping } = this.simulation.log;
      this.simulation = new Simulation(this.game, shareScenario(scenario), this.backing);
      this.simulation.log.keeping = keeping;
    }
    this.simulation.seed = seed;
    this.deciders.begin(this.simulation);
    this.write(() => this.simulation.start(seed));
    this.steps = [...steps];
    this.position = 0;
    this.checkpoints = new Checkpoints(this.simulation.columns.mutableWords);
  }

  /** Plays one tick. With no intent, the player's own behaviour decides. */
  step(intent?: number): Promise<Step> {
    return this.play({ kind: "tick", command: intent });
  }

  /** Makes a new move, in place of any that came after this point. */
  async play(move: Move): Promise<Step> {
    this.dropFuture();
    const step = await this.perform(move);
    this.steps.push(withoutDecisions(step));
    this.advance();
    return step;
  }

  /** Plays the next logged step, and fails unless it leads where it led before. */
  async redo(): Promise<Step> {
    const logged = this.steps[this.position];
    if (this.outcome !== null) throw this.mismatch("it goes on after the game has ended");
    const step = await this.perform(logged);
    if (step.digest !== logged.digest) throw this.mismatch(`the digest is ${step.digest}, and was ${logged.digest}`);
    this.advance();
    return step;
  }

  /** Puts the run where it stood after `position` steps. */
  async goTo(position: number): Promise<void> {
    if (position < this.position) {
      const recorded = this.steps.some((step) => step.kind === "tick" && step.rounds?.[0]?.intents !== undefined);
      // One step short, so that the last is really played and leaves its events and intents to be shown.
      const checkpoint = recorded || this.deciders.stateless ? this.checkpoints.latest(position - 1) : undefined;
      if (checkpoint === undefined) this.restart();
      else this.write(() => this.simulation.restore(checkpoint.copy));
      this.position = checkpoint?.position ?? 0;
    }
    while (this.position < position) await this.redo();
  }

  /** Has the behaviours play a recording's steps so far, so that they can carry on from here. */
  async handToBehaviours(position: number): Promise<void> {
    this.steps = this.steps.slice(0, position).map(withoutDecisions);
    this.checkpoints.dropAfter(0);
    this.restart();
    await this.goTo(position);
  }

  dropFuture(): void {
    if (this.position === this.steps.length) return;
    this.steps.length = this.position;
    this.checkpoints.dropAfter(this.position);
  }

  /** Stops every thread. */
  close(): Promise<void> {
    return this.deciders.close();
  }

  private restart(): void {
    this.deciders.forget();
    this.write(() => this.simulation.start(this.simulation.seed));
    this.position = 0;
  }

  private advance(): void {
    this.onStep?.();
    this.checkpoints.offer(++this.position, () => this.simulation.save());
  }

  private async perform(move: Move): Promise<Step> {
    const { simulation } = this;
    if (move.kind === "edit") this.write(() => simulation.edit(move.values));
    else if (move.kind === "quit") this.write(() => simulation.quit());
    else return this.tickDespiteLosses(move);
    return { ...move, digest: simulation.log.digest() };
  }

  private async tickDespiteLosses(move: TickMove): Promise<Step> {
    for (;;) {
      try {
        const rounds = await this.tick(move);
        const digest = this.simulation.log.digest();
        return { kind: "tick", command: move.command, idle: move.idle, rounds, digest };
      } catch (error) {
        if (!(error instanceof ActorsLost)) throw error;
        const { position } = this;
        const resumeCounting = this.simulation.log.pauseCounting();
        this.restart();
        await this.goTo(position).finally(resumeCounting);
      }
    }
  }

  private async tick({ command, rounds: logged }: TickMove): Promise<Round[] | undefined> {
    const { simulation, deciders } = this;
    const { cast, intents, modes, arrival } = simulation;
    const human = command === undefined ? NOBODY : cast.player;
    const rounds: Round[] | undefined = this.capturing || cast.byArrival ? [] : undefined;
    const recorded = logged?.[0]?.intents !== undefined;
    simulation.beginTick(command !== undefined);
    let earlier: Int32Array | undefined;
    for (let more = true; more; ) {
      const round = logged?.[simulation.round];
      if (recorded && round?.intents?.length !== cast.size) throw this.mismatch("a round's intents are missing");
      const modesBefore = this.capturing ? modes.slice() : undefined;
      if (!recorded) await deciders.decide(human);
      more = this.write(() => {
        if (recorded) applyRecorded(simulation, round as Round);
        else deciders.commit(human);
        if (round?.arrival !== undefined) arrival.set(round.arrival);
        if (command !== undefined && simulation.round === 0) intents[human] = command;
        rounds?.push(capture(simulation, modesBefore));
        const again = deciders.resolve();
        // For inspectors: a creature that sat out this round goes on showing what it did in the one before.
        if (earlier !== undefined) intents.set(earlier.map((intent, creature) => intents[creature] || intent));
        if (again) earlier = intents.slice();
        return again;
      });
    }
    return rounds;
  }

  private write<Result>(change: () => Result): Result {
    return this.deciders.write(() => {
      try {
        return change();
      } catch (error) {
        throw this.simulation.rulesFailure(error);
      } finally {
        this.simulation.publish();
      }
    });
  }

  private mismatch(how: string): Finding {
    const { number, seed } = this.simulation;
    return new Finding(`The run does not repeat itself at tick ${number} of seed ${seed}: ${how}.`);
  }
}

function applyRecorded(simulation: Simulation, { intents = [], modes = [] }: Round): void {
  simulation.intents.set(intents);
  for (let i = 0; i < modes.length; i += 2) simulation.modes[modes[i]] = modes[i + 1];
}

/** With `modesBefore`, the whole round. Without, only what behaviours cannot give again. */
function capture({ intents, modes, arrival }: Simulation, modesBefore: Int32Array | undefined): Round {
  const order = arrival.length > 0 ? Array.from(arrival) : undefined;
  if (modesBefore === undefined) return { arrival: order };
  const changed: number[] = [];
  for (let creature = 0; creature < modes.length; creature++) {
    if (modes[creature] !== modesBefore[creature]) changed.push(creature, modes[creature]);
  }
  return { intents: Array.from(intents), modes: changed.length > 0 ? changed : undefined, arrival: order };
}
