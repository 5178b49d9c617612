import { behaviourNames, type CompiledBehaviour, compileBehaviour } from "../engine/behaviours/compile.js";
import type { Decider } from "../engine/intent-source.js";
import type { Run } from "../engine/run.js";
import { type Decision, type DecisionsByTick, keepTick } from "./decisions.js";
import type { SeatPlan } from "./plan.js";

/** In a cast of no more than this, a view is sent everyone's decisions, so that it can show anyone's past. */
const SMALL_CAST = 64;
/** In a larger one, it is sent those of the creatures that were last looked at. */
const MAX_INSPECTED = 8;

/** What can be known of a decision only before it is made. */
type Outset = Pick<Decision, "creature" | "from" | "heard">;

/** Works out creatures' decisions on the coordinator, from the columns before and after each round. */
export class Tracer {
  /** Those of the last tick. */
  latest: Decision[] = [];
  private readonly hasView: boolean;
  private readonly always: readonly number[];
  private inspected: readonly number[] = [];
  private untaken: DecisionsByTick = new Map();
  private readonly behaviours = new Map<string, CompiledBehaviour | undefined>();

  constructor(
    private readonly run: Run,
    seats: readonly SeatPlan[],
  ) {
    const { size } = run.cast;
    const printed = new Set(seats.flatMap(({ traced = [] }) => traced.filter((creature) => creature < size)));
    this.hasView = seats.some(({ keepsStory, detail }) => keepsStory || detail === "prose");
    this.always = this.hasView && size <= SMALL_CAST ? [...Array(size).keys()] : [...printed];
  }

  /** Traces one more creature, from the next tick on. */
  inspect(creature: number): void {
    if (this.always.includes(creature) || !(Number.isInteger(creature) && this.run.exists(creature))) return;
    this.inspected = [...this.inspected.filter((other) => other !== creature), creature].slice(-MAX_INSPECTED);
  }

  /** For views: the ticks that have been played since this was last called. */
  take(): DecisionsByTick {
    const { untaken } = this;
    this.untaken = new Map();
    return untaken;
  }

  /** The same decider for one tick, which also notes what is decided. A script has no percepts, and no memory. */
  tracing(decider: Decider, isScripted: boolean): Decider {
    if (this.always.length + this.inspected.length === 0) return decider;
    const { run } = this;
    const creatures = [...this.always, ...this.inspected];
    const decisions: Decision[] = [];
    const decided = new Set<number>();
    let outsets: Outset[] = [];
    let sentBefore = 0;
    this.latest = decisions;
    if (this.hasView) keepTick(this.untaken, run.number + 1, decisions);
    return {
      decide: () => {
        outsets = creatures
          .filter((creature) => run.exists(creature) && !run.steered[creature] && run.game.isAsked(run.world, creature))
          .map((creature) => ({
            creature,
            from: run.states.of(creature),
            heard: decided.has(creature) ? [] : this.heardBy(creature, isScripted),
          }));
        sentBefore = run.messenger.sent.length;
        return decider.decide();
      },
      commit: () => decider.commit?.(),
      resolve: () => {
        const sent = new Map<number, Set<string>>();
        for (const { sender, word } of run.messenger.sent.slice(sentBefore))
          sent.set(sender, (sent.get(sender) ?? new Set<string>()).add(word));
        for (const outset of outsets) {
          decisions.push(this.completed(outset, [...(sent.get(outset.creature) ?? [])], isScripted));
          decided.add(outset.creature);
        }
        return decider.resolve?.() ?? run.applyRules();
      },
    };
  }

  /** A machine that takes messages also gets those that came while it was not asked. */
  private heardBy(creature: number, isScripted: boolean): string[] {
    const { roster, messenger, memory, memoryWords, number: tick } = this.run;
    const listens = !isScripted && Boolean(this.behaviourOf(creature)?.chart.words.length);
    const lastAsked = listens ? memory[(creature + 1) * memoryWords - 1] : tick - 1;
    return roster.words.filter((_, word) => messenger.arrivalOf(creature, word, tick) > lastAsked);
  }

  private completed({ creature, from, heard }: Outset, sent: string[], isScripted: boolean): Decision {
    const { game, world, states, modes, percepts, intents, number: tick, round } = this.run;
    const behaviour = this.behaviourOf(creature);
    const to = states.of(creature);
    const mode = isScripted
      ? behaviour?.chart.modes.find(({ name }) => name === to)
      : behaviour?.chart.modes[modes[creature]];
    return {
      tick,
      round,
      creature,
      from,
      heard,
      percept: isScripted ? null : (behaviour?.senses.percepts[percepts[creature] - 1] ?? null),
      to,
      sent,
      tactic: mode?.tactic ?? null,
      command: game.commands.spell(world, creature, intents[creature]),
    };
  }

  /** Undefined for a recorded behaviour that has not been loaded. */
  private behaviourOf(creature: number): CompiledBehaviour | undefined {
    const { game, cast, scenario } = this.run;
    const name = cast.behaviour(creature);
    if (!this.behaviours.has(name)) {
      const isLoaded = behaviourNames(game).includes(name);
      this.behaviours.set(name, isLoaded ? compileBehaviour(game, name, scenario.options) : undefined);
    }
    return this.behaviours.get(name);
  }
}
