import { STAY } from "../../core/behaviour.js";
import { runSeed } from "../../core/dice.js";
import { InputError } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Field, Observation, Task } from "../../core/learning.js";
import { counted, grouped } from "../../core/words.js";
import { defaultTask } from "../../engine/default-task.js";
import { requirePlayer } from "../../engine/failures.js";
import type { Host } from "../../engine/host.js";
import { type LocalRun, localRun } from "../../engine/local-run.js";
import { scenarioForSeed } from "../../engine/seeds.js";
import { type Episode, EpisodeReplay } from "./episode.js";
import { exactTask } from "./exact-task.js";
import { allocateStep, type Step } from "./step.js";

const MAX_COPIES = 65_536;
/** In place of a seed for `reset`: begin the copy's next episode, or leave the copy as it is. */
const NEXT_SEED = -1;
const KEEP = -2;

/** Many runs of one scenario, stepped together for a learning agent. */
export interface Env {
  readonly copies: number;
  /** The parts of one observation, end to end. */
  readonly fields: readonly Field[];
  readonly observationSize: number;
  /** The name of each action. */
  readonly actions: readonly string[];
  readonly outcomes: readonly string[];
  /** Takes a seed for each copy: -1 (the default) for its next episode, or -2 to leave it as it is. */
  reset(seeds?: ArrayLike<number>): Step;
  /** Takes an action for each copy. A copy whose episode has ended ignores it, and begins its next. */
  step(actions: ArrayLike<number>): Step;
  /** A copy's episode so far, as `warren play` would have told it. */
  episode(copy: number): Promise<Episode>;
  /** The same as the text of a file for `warren replay`. */
  recording(copy: number): Promise<string>;
}

interface Copy {
  readonly index: number;
  readonly observation: Observation;
  readonly mask: Uint8Array;
  run: LocalRun;
  /** Where it keeps its state between steps, if it shares its run with the other copies. */
  readonly saved: Int32Array | undefined;
  /** The last seed that it was given, and how many episodes have begun since. */
  given: number;
  episodes: number;
  /** The player's, in this episode. */
  intents: number[];
  score: number;
}

export class Environment implements Env {
  readonly fields: readonly Field[];
  readonly observationSize: number;
  readonly actions: readonly string[];
  readonly outcomes: readonly string[];
  readonly latest: Step;
  private readonly all: readonly Copy[];
  /** By copy: whether the action of the step under way is allowed. */
  private readonly allowed: Uint8Array;
  private readonly maxTicks: number;
  private replay: EpisodeReplay | undefined;

  /** Copy `i` begins with `seed + i`, unless `reset` gives it another. */
  static async open(host: Host, game: Game, scenario: Scenario, copies: number, seed: number): Promise<Environment> {
    const cast = game.cast(scenario.setup);
    requirePlayer({ game, cast });
    if (copies > MAX_COPIES)
      throw new InputError(`There may be up to ${grouped(MAX_COPIES)} copies, but found ${grouped(copies)}.`);
    if (cast.byArrival)
      throw new InputError(
        "This scenario goes by which thread answers first, and here there is one thread. Choose another order.",
      );
    const task = (await game.learning?.())?.task(scenario.setup) ?? (await defaultTask(game, scenario));
    return new Environment(host, game, scenario, task.alwaysFits ? task : exactTask(task), copies, seed);
  }

  private constructor(
    private readonly host: Host,
    private readonly game: Game,
    readonly scenario: Scenario,
    private readonly task: Task<unknown>,
    readonly copies: number,
    seed: number,
  ) {
    this.fields = task.fields.map(({ name, size, low = 0, high, real }) => ({
      name,
      size,
      low,
      high,
      ...(real && { real }),
    }));
    this.actions = task.actions;
    this.outcomes = [...game.cast(scenario.setup).outcomes, "timeout"];
    this.allowed = new Uint8Array(copies);
    this.maxTicks = Number(scenario.options.maxTicks);
    const size = task.fields.reduce((sum, field) => sum + field.size, 0);
    this.observationSize = size;
    this.latest = allocateStep(task, size, copies);
    // One run that stays in the processor's cache is much faster than many, but only columns can be swapped.
    const run = localRun(game, scenario);
    const words = run.columns.mutableWords;
    const shares = copies > 1 && run.source.stateless && scenarioForSeed(game, scenario, 0) === scenario;
    const states = shares ? new Int32Array(copies * words) : undefined;
    this.all = Array.from({ length: copies }, (_, index) => ({
      index,
      observation: this.latest.observations.subarray(index * size, (index + 1) * size),
      mask: this.latest.masks.subarray(index * task.actions.length, (index + 1) * task.actions.length),
      run: shares || index === 0 ? run : localRun(game, scenario),
      saved: states?.subarray(index * words, (index + 1) * words),
      given: (seed + index) % 2 ** 53,
      episodes: 0,
      intents: [],
      score: 0,
    }));
  }

  reset(seeds: ArrayLike<number> = this.all.map(() => NEXT_SEED)): Step {
    this.check("seed", seeds, KEEP, Number.MAX_SAFE_INTEGER);
    for (const copy of this.all) {
      const seed = seeds[copy.index];
      if (seed === KEEP && copy.episodes > 0) continue;
      if (seed >= 0) [copy.given, copy.episodes] = [seed, 0];
      this.begin(copy);
      copy.observation.fill(0);
      copy.mask.fill(0);
      this.look(copy);
    }
    return this.latest;
  }

  step(actions: ArrayLike<number>): Step {
    this.check("action", actions, 0, this.actions.length - 1);
    if (this.all[0].episodes === 0) throw new InputError("Reset the environment before its first step.");
    const { observations, masks, outcomes } = this.latest;
    // Clearing all at once is far quicker, so the old masks are read first.
    for (const { index, mask } of this.all) this.allowed[index] = mask[actions[index]];
    observations.fill(0);
    masks.fill(0);
    for (const copy of this.all) {
      if (outcomes[copy.index] >= 0) this.begin(copy);
      else this.play(copy, actions[copy.index]);
      this.look(copy);
    }
    return this.latest;
  }

  async episode(copy: number): Promise<Episode> {
    return this.replayOf(copy).episode(this.digestOf(copy));
  }

  async recording(copy: number): Promise<string> {
    return this.replayOf(copy).recording(this.digestOf(copy));
  }

  private begin(copy: Copy): void {
    const { latest, game, scenario } = this;
    const seed = copy.episodes === 0 ? copy.given : runSeed(copy.given, copy.episodes);
    const played = scenarioForSeed(game, scenario, seed);
    if (played !== scenario) copy.run = localRun(game, played);
    copy.run.start(seed);
    copy.episodes++;
    copy.intents = [];
    copy.score = this.task.score(copy.run.world, null);
    latest.seeds[copy.index] = seed;
    latest.rewards[copy.index] = 0;
    latest.terminated[copy.index] = 0;
    latest.truncated[copy.index] = 0;
    latest.outcomes[copy.index] = -1;
  }

  /** The run is played as a human's is: with no time limit of its own, and on to its end once the player is out. */
  private play(copy: Copy, action: number): void {
    const { latest, task } = this;
    const { run, index, saved } = copy;
    if (saved !== undefined) run.switchTo(latest.seeds[index], saved);
    if (run.isIn()) {
      const intent = this.allowed[index] === 1 ? task.intent(run.world, action) : STAY;
      copy.intents.push(intent);
      run.step(intent);
    }
    while (run.outcomeIndex < 0 && !run.isIn()) run.step();
    const score = task.score(run.world, run.outcome);
    latest.rewards[index] = score - copy.score;
    copy.score = score;
    if (run.outcomeIndex >= 0) {
      latest.terminated[index] = 1;
      latest.outcomes[index] = run.outcomeIndex;
    } else if (run.number >= this.maxTicks) {
      latest.truncated[index] = 1;
      latest.outcomes[index] = this.outcomes.length - 1;
    }
  }

  /** Notes where a copy stands, before its run goes to the next. */
  private look({ run, saved, observation, mask, index }: Copy): void {
    this.task.observe(run.world, observation);
    // Agents choose an action even when it will be ignored, so a mask is never empty.
    if (this.latest.terminated[index] === 1) mask[0] = 1;
    else this.task.allow(run.world, mask);
    if (saved !== undefined) run.save(saved);
  }

  /** The last replay is kept, so that rendering each step of an episode plays each tick only once more. */
  private replayOf(index: number): EpisodeReplay {
    const copy = this.all[index];
    if (copy === undefined) throw new InputError(`There is no copy ${index}. They run from 0 to ${this.copies - 1}.`);
    if (copy.episodes === 0) throw new InputError("There is no episode yet. Reset the environment first.");
    if (this.replay?.intents !== copy.intents) {
      this.replay = new EpisodeReplay(this.host, this.game, copy.run.scenario, this.latest.seeds[index], copy.intents);
    }
    return this.replay;
  }

  private digestOf(index: number): string {
    const { run, saved } = this.all[index];
    if (saved !== undefined) run.switchTo(this.latest.seeds[index], saved);
    return run.log.digest();
  }

  private check(what: string, values: ArrayLike<number>, least: number, most: number): void {
    if (values.length !== this.copies) {
      throw new InputError(`Expected ${counted(this.copies, what)}, one for each copy, but found ${values.length}.`);
    }
    for (let i = 0; i < values.length; i++) {
      if (Number.isInteger(values[i]) && values[i] >= least && values[i] <= most) continue;
      throw new InputError(
        `The ${what} of copy ${i} must be a whole number from 0 to ${grouped(most)}, but found ${values[i]}.`,
      );
    }
  }
}
