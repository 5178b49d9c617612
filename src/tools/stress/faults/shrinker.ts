import { STAY } from "../../../core/behaviour.js";
import type { Game, Scenario, Smaller } from "../../../core/game.js";
import type { Violation } from "../../../engine/failures.js";
import { Run } from "../../../engine/run.js";
import { type Playback, playScript, type RoundInput, type Script, transcribe } from "./script.js";

/** The effort is counted in words of state times ticks, and not by the clock, so that it always ends the same way. */
const MAX_EFFORT = 200_000_000;
const MAX_ATTEMPTS = 20_000;
/** What a tick costs whatever the size of its world, in the same words. */
const TICK_EFFORT = 200;

/** A run that ends at a broken invariant. */
export interface FailingRun extends Playback {
  readonly violation: Violation;
}

/** Takes things out of a run for as long as the same invariant still breaks. */
export class Shrinker {
  private effort = 0;
  private attempts = 0;

  /** `onAttempt` is a sign of life. */
  constructor(
    private readonly game: Game,
    private readonly seed: number,
    private best: FailingRun,
    private readonly onAttempt: () => void,
  ) {}

  async shrink(): Promise<FailingRun> {
    const ticks = this.best.script.length;
    // Creatures go first, while the behaviours still have the whole world to act in.
    while (this.shrinkWorld(this.smallerCasts()) || (await this.recast(ticks)));
    this.trim();
    return this.best;
  }

  /** Works on the intents alone, until nothing more can go. */
  private trim(): void {
    for (let before: FailingRun | undefined; before !== this.best && !this.spent; ) {
      before = this.best;
      // A smaller world makes every later attempt cheaper, so it comes first.
      while (this.shrinkWorld(this.smallerWorlds()));
      this.dropTicks();
      this.stillCreatures();
      this.blankIntents();
    }
  }

  /**
   * The intents may lean on a creature that has no part in the bug, as on a guard whose catch takes the player home.
   * So the behaviours get to find their own way through a world with fewer creatures, in no more than `ticks`.
   */
  private async recast(ticks: number): Promise<boolean> {
    const { game, seed, onAttempt } = this;
    const { run } = this.best;
    for (const { setup } of this.smallerCasts()) {
      const scenario = { ...run.scenario, setup };
      const script = await transcribe(game, { scenario, seed, ticks }, onAttempt).catch(() => []);
      if (this.attempt(script, scenario)) return true;
    }
    return false;
  }

  private get spent(): boolean {
    return this.effort > MAX_EFFORT || this.attempts > MAX_ATTEMPTS;
  }

  private *smallerWorlds(): Iterable<Smaller<unknown>> {
    for (const smaller of this.game.shrink?.(this.best.run.scenario.setup) ?? []) {
      if (this.spent) return;
      yield smaller;
    }
  }

  /** The leading candidates that have fewer creatures. Making all the rest of a big world's would use up the effort. */
  private *smallerCasts(): Iterable<Smaller<unknown>> {
    const { size } = this.best.run.cast;
    for (const smaller of this.smallerWorlds()) {
      if (smaller.creatures.length === size) return;
      yield smaller;
    }
  }

  private shrinkWorld(candidates: Iterable<Smaller<unknown>>): boolean {
    const { run, script } = this.best;
    for (const smaller of candidates) {
      if (this.attempt(carryOver(script, smaller), { ...run.scenario, setup: smaller.setup })) return true;
    }
    return false;
  }

  private dropTicks(): void {
    for (const span of spans(this.best.script.length)) {
      for (let from = 0; from < this.best.script.length && !this.spent; ) {
        if (!this.attempt(this.best.script.toSpliced(from, span))) from += span;
      }
    }
  }

  /** Has whole groups of creatures stay from first to last. */
  private stillCreatures(): void {
    const { size } = this.best.run.cast;
    for (const span of spans(size)) {
      for (let from = 0; from < size && !this.spent; from += span) {
        this.blank((_, creature) => creature >= from && creature < from + span);
      }
    }
  }

  /** Has one creature stay for some ticks. */
  private blankIntents(): void {
    for (let creature = 0; creature < this.best.run.cast.size && !this.spent; creature++) {
      if (!this.best.script.some((inputs) => inputs.some(({ intents }) => intents[creature] !== STAY))) continue;
      for (const span of spans(this.best.script.length)) {
        for (let from = 0; from < this.best.script.length && !this.spent; from += span) {
          this.blank((tick, whose) => whose === creature && tick >= from && tick < from + span);
        }
      }
    }
  }

  private blank(isBlanked: (tick: number, creature: number) => boolean): void {
    this.onAttempt();
    let changed = false;
    const script = this.best.script.map((inputs, tick) =>
      inputs.map((input) => {
        const intents = input.intents.map((intent, creature) => (isBlanked(tick, creature) ? STAY : intent));
        changed ||= intents.some((intent, creature) => intent !== input.intents[creature]);
        return { ...input, intents };
      }),
    );
    this.effort += script.length * this.best.run.cast.size;
    if (changed) this.attempt(script);
  }

  /** Keeps the script, in a new world if one is given, when it breaks the same invariant. */
  private attempt(script: Script, scenario?: Scenario): boolean {
    const { best } = this;
    this.onAttempt();
    this.attempts++;
    this.effort += (script.length + 1) * (TICK_EFFORT + best.run.columns.mutableWords);
    try {
      const run = scenario === undefined ? best.run : new Run(this.game, scenario);
      const { violation, ...playback } = playScript(run, this.seed, script);
      if (violation?.invariant !== best.violation.invariant) return false;
      // A world that is wrong from its start has lost something that the invariant speaks of. That is not the bug.
      if (violation.tick === 0 && best.violation.tick > 0) return false;
      this.best = { ...playback, violation };
      return true;
    } catch {
      // Rules or invariants that throw have failed in another way.
      return false;
    }
  }
}

/** Half of a length, then a quarter, and so on down to 1. */
function* spans(length: number): Iterable<number> {
  for (let span = Math.ceil(length / 2); span > 1; span = Math.ceil(span / 2)) yield span;
  yield 1;
}

function carryOver(script: Script, smaller: Smaller<unknown>): Script {
  const { creatures } = smaller;
  const renumbered = (creature: number): number => creatures.indexOf(creature);
  const carry = ({ intents, arrival, modes, messages }: RoundInput): RoundInput => ({
    intents: creatures.map((creature) => smaller.intent?.(intents[creature]) ?? intents[creature]),
    arrival: arrival?.map(renumbered).filter((creature) => creature >= 0),
    modes: modes?.flatMap((value, at) =>
      at % 2 === 0 && creatures.includes(value) ? [renumbered(value), modes[at + 1]] : [],
    ),
    messages: messages?.map(({ word, sender, to }) => ({
      word,
      sender: renumbered(sender),
      to: to === undefined ? to : renumbered(to),
    })),
  });
  return script.map((inputs) => inputs.map(carry));
}
