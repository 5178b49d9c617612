import { NOBODY } from "../../core/behaviour.js";
import type { Scenario } from "../../core/game.js";
import type { States } from "../../core/states.js";
import { quote, unknownName } from "../../core/words.js";
import type { Chart } from "./chart.js";
import { behaviourNames, compileBehaviour } from "./compile.js";
import type { CastInWorld } from "./roster.js";
import { statePaths } from "./states.js";

/** By behaviour: the name of each of its modes. */
export type ModeNames = Readonly<Record<string, readonly string[]>>;

/** Reads creatures' states from their modes. */
export class StateReader implements States {
  private recorded: ModeNames | undefined;
  /** By behaviour of the roster, and then by mode. */
  private names: (readonly string[])[] = [];
  /** By state, behaviour and mode: 1 if a creature in that mode is in that state. */
  private readonly members = new Map<string, readonly Uint8Array[]>();

  constructor(private readonly run: CastInWorld & { readonly scenario: Scenario; readonly modes: Int32Array }) {}

  /** In a replay, modes are numbered as its recording says. Undefined goes back to the behaviours' own numbers. */
  follow(recorded: ModeNames | undefined): void {
    if (recorded === this.recorded) return;
    this.recorded = recorded;
    this.names = [];
    this.members.clear();
  }

  readonly of = (creature: number): string => this.namesIn(this.behaviourOf(creature))[this.run.modes[creature]] ?? "";

  readonly isIn = (creature: number, state: string): boolean =>
    this.membersOf(state)[this.behaviourOf(creature)][this.run.modes[creature]] === 1 && this.run.exists(creature);

  readonly count = (state: string): number => {
    const { run } = this;
    const { modes, roster } = run;
    const members = this.membersOf(state);
    let count = 0;
    for (let creature = 0; creature < modes.length; creature++) {
      if (members[roster.indexOf[creature]][modes[creature]] === 1 && run.exists(creature)) count++;
    }
    return count;
  };

  allFor(creature: number): readonly string[] {
    return [...new Set(this.namesIn(this.behaviourOf(creature)))];
  }

  /** The mode of a creature that is born in a state. */
  birthMode(creature: number, state: string): number {
    // `squares.forEach(population.add, population)` passes an index here.
    if (typeof state === "number") return 0;
    const index = this.behaviourOf(creature);
    const behaviour = this.run.roster.names[index];
    const chart = this.chartOf(behaviour);
    if (chart === undefined) return Math.max(0, this.membersOf(state)[index].indexOf(1));
    const mode = chart.births.get(state);
    if (mode === undefined) throw new RangeError(whyNotBorn(behaviour, chart, state));
    return this.recorded === undefined ? mode : this.namesIn(index).indexOf(chart.modes[mode].name);
  }

  private behaviourOf(creature: number): number {
    const index = this.run.roster.indexOf[creature];
    if (index !== undefined) return index;
    throw new RangeError(`there is no creature ${creature}${creature === NOBODY ? ", which is NOBODY" : ""}`);
  }

  private chartOf(behaviour: string): Chart | undefined {
    const { game, scenario } = this.run;
    if (!behaviourNames(game).includes(behaviour)) return undefined;
    return compileBehaviour(game, behaviour, scenario.options).chart;
  }

  private namesIn(index: number): readonly string[] {
    const behaviour = this.run.roster.names[index];
    this.names[index] ??= this.recorded?.[behaviour] ?? this.chartOf(behaviour)?.modes.map(({ name }) => name) ?? [];
    return this.names[index];
  }

  private membersOf(state: string): readonly Uint8Array[] {
    const known = this.members.get(state);
    if (known !== undefined) return known;
    const { game, roster } = this.run;
    const partial = roster.names.find((behaviour) => this.chartOf(behaviour)?.isPartial);
    if (partial !== undefined) throw new RangeError(`${quote(partial)} has too many parallel states to keep track of`);
    const holds = (mode: string): boolean => mode.split("+").some((leaf) => `${leaf}.`.startsWith(`${state}.`));
    const members = roster.names.map((_, index) => Uint8Array.from(this.namesIn(index), (mode) => Number(holds(mode))));
    const machines = game.roles.flatMap(({ behaviours }) => behaviours.map(({ machine }) => machine));
    const states = new Set(machines.flatMap(statePaths));
    if (!states.has(state) && !members.some((modes) => modes.includes(1))) {
      const inner = [...states].find((path) => path.endsWith(`.${state}`));
      throw new RangeError(unknownName("state", String(state), inner === undefined ? states : [inner]));
    }
    this.members.set(state, members);
    return members;
  }
}

function whyNotBorn(behaviour: string, { machine }: Chart, state: string): string {
  const states = statePaths(machine);
  if (!states.includes(state)) return unknownName(`state of ${quote(behaviour)} called`, String(state), states);
  return `a creature can be born in ${quote(state)} only if that state has \`meta: { birth: true }\``;
}
