import { Finding } from "../../core/errors.js";
import { followSchedule } from "../disciplines/interleaving.js";
import { ActorsLost } from "../failures.js";
import type { Decider } from "../intent-source.js";
import type { Run } from "../run.js";
import { Checkpoints } from "./checkpoints.js";
import { script, transcribing } from "./script.js";
import { commandsIn, type Move, type Round, type Step, withoutDecisions } from "./step.js";

/** Past this many steps, a tick that the behaviours can repeat by themselves is only counted, so memory stays flat. */
const STEPS_IN_FULL = 10_000;
const PLAIN_TICK: Move = { kind: "tick" };

type TickMove = Extract<Move, { kind: "tick" }>;

/**
 * Wraps a run, and logs its steps. There is one way back, `goTo`: restore a copy of the columns and play the logged
 * steps again, checking the digest. A replaced worker, resuming, undo, scrubbing and forking all take it.
 */
export class History {
  /** Whether the steps that `play` and `redo` return hold every intent, as a recording's do. */
  capturing = false;
  /** How many steps are logged. */
  length = 0;
  /** How many of them have been played. It is less than `length` in a replay, or after going back. */
  position = 0;
  /** Called at the start, and after each step. */
  onStep: (() => void) | undefined;
  private steps = new Map<number, Step>();
  /** The last step played, which `steps` lacks if it was only counted. */
  private newest: Step | undefined;
  private checkpoints = new Checkpoints(1);
  /** Whether the steps hold their intents, so that no behaviour is asked. */
  private isScripted = false;

  constructor(readonly run: Run) {}

  /** Begins the run. `steps` are a recording's, to be redone. */
  start(seed: number, steps: readonly Step[] = []): void {
    this.run.start(seed);
    this.steps = new Map(steps.entries());
    this.newest = undefined;
    this.isScripted = steps.some(holdsIntents);
    this.length = steps.length;
    this.position = 0;
    this.checkpoints = new Checkpoints(this.run.columns.mutableWords);
    this.onStep?.();
  }

  moveAt(position: number): Move {
    return this.stepAt(position) ?? PLAIN_TICK;
  }

  moves(): Move[] {
    return Array.from({ length: this.length }, (_, position) => this.moveAt(position));
  }

  /** Makes a new move, in place of any that came after this point. By default, a tick that the behaviours decide. */
  async play(move: Move = PLAIN_TICK): Promise<Step> {
    this.dropFuture();
    const step = await this.perform(move);
    const logged = withoutDecisions(step);
    const isPlain = logged.kind === "tick" && (logged.command ?? logged.others ?? logged.rounds) === undefined;
    if (!isPlain || this.length < STEPS_IN_FULL) this.steps.set(this.length, logged);
    this.newest = logged;
    this.length++;
    this.advance();
    return step;
  }

  /** Plays the next logged step, and fails unless it leads where it led before. */
  async redo(): Promise<Step> {
    if (this.run.outcome !== null) throw this.mismatch("it goes on after the game has ended");
    const step = await this.perform(this.moveAt(this.position));
    const digest = this.stepAt(this.position)?.digest ?? step.digest;
    if (step.digest !== digest) throw this.mismatch(`the digest is ${step.digest}, and was ${digest}`);
    this.advance();
    return step;
  }

  /** Puts the run where it stood after `position` steps. */
  async goTo(position: number): Promise<void> {
    const { run } = this;
    if (position < this.position) {
      // One step short, so that the last is really played and leaves its events and intents to be shown.
      const checkpoint = this.isScripted || run.source.stateless ? this.checkpoints.latest(position - 1) : undefined;
      if (checkpoint === undefined) run.start(run.seed);
      else run.restore(checkpoint.copy);
      this.position = checkpoint?.position ?? 0;
    }
    while (this.position < position) await this.redo();
  }

  /** Has the behaviours play a recording's steps so far, so that they can carry on from here. */
  async handToBehaviours(position: number): Promise<void> {
    this.start(this.run.seed, [...this.steps.values()].slice(0, position).map(withoutDecisions));
    await this.goTo(position);
  }

  dropFuture(): void {
    if (this.position === this.length) return;
    for (const position of this.steps.keys()) if (position >= this.position) this.steps.delete(position);
    this.length = this.position;
    this.newest = undefined;
    this.checkpoints.dropAfter(this.position);
  }

  /** A subclass may wrap a tick's decider, to see what it decides. */
  protected observed(decider: Decider, _isScripted: boolean): Decider {
    return decider;
  }

  private stepAt(position: number): Step | undefined {
    return this.steps.get(position) ?? (position === this.length - 1 ? this.newest : undefined);
  }

  private advance(): void {
    this.position++;
    this.onStep?.();
    this.checkpoints.offer(this.position, () => this.run.save());
  }

  private async perform(move: Move): Promise<Step> {
    if (move.kind === "tick") return this.tick(move);
    if (move.kind === "edit") this.run.edit(move.values);
    else this.run.quit();
    return { ...move, digest: this.run.log.digest() };
  }

  private async tick(move: TickMove): Promise<Step> {
    const { run } = this;
    const { command, idle, others } = move;
    const schedule = move.rounds?.[0]?.schedule;
    const rounds: Round[] | undefined = this.capturing || run.cast.byArrival || schedule ? [] : undefined;
    const decider = this.observed(this.deciderFor(move.rounds), holdsIntents(move));
    try {
      for (const { creature, intent, byBot } of commandsIn(move, run.player)) run.steer(creature, intent, byBot);
      await run.playTick(rounds === undefined ? decider : transcribing(run, decider, rounds, this.capturing));
      if (rounds && schedule) rounds[0] = { ...rounds[0], schedule };
      return { kind: "tick", command, idle, others, rounds, digest: run.log.digest() };
    } catch (error) {
      if (!(error instanceof ActorsLost)) throw error;
      const { position } = this;
      const resumeCounting = run.log.pauseCounting();
      run.start(run.seed);
      this.position = 0;
      await this.goTo(position).finally(resumeCounting);
      return this.tick(move);
    }
  }

  /** The script of a recorded tick. For any other, the run's own source, held to the logged order of the threads. */
  private deciderFor(logged: readonly Round[] | undefined): Decider {
    const { run } = this;
    const { intents, arrival } = run;
    const inner = logged?.[0]?.intents === undefined ? run.source : script(run, logged);
    let earlier: Int32Array | undefined;
    return {
      decide() {
        earlier = run.round > 0 ? intents.slice() : undefined;
        return inner.decide();
      },
      commit: () => inner.commit?.(),
      resolve() {
        const { arrival: order, schedule } = logged?.[run.round] ?? {};
        if (order !== undefined) arrival.set(order);
        if (schedule !== undefined) return followSchedule(run, schedule);
        const result = inner.resolve?.() ?? run.applyRules();
        // For inspectors: a creature that sat out this round goes on showing what it did in the one before.
        if (earlier !== undefined) intents.set(earlier.map((intent, creature) => intents[creature] || intent));
        return result;
      },
    };
  }

  private mismatch(how: string): Finding {
    const { number, seed } = this.run;
    return new Finding(`The run does not repeat itself at tick ${number} of seed ${seed}: ${how}.`);
  }
}

function holdsIntents(step: Move): boolean {
  return step.kind === "tick" && step.rounds?.[0]?.intents !== undefined;
}
