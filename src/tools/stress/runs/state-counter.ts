import { InputError } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import { quote } from "../../../core/words.js";
import type { Chart } from "../../../engine/behaviours/chart.js";
import { compileBehaviour } from "../../../engine/behaviours/compile.js";
import { isLeaf, stateName, stateNodes } from "../../../engine/behaviours/states.js";
import type { Run } from "../../../engine/run.js";
import type { StateCounts } from "../summary/totals.js";

interface Counted {
  readonly chart: Chart;
  /** By mode. */
  readonly decisions: Float64Array;
}

/** Counts the states in which creatures' decisions end. */
export class StateCounter {
  private readonly behaviours = new Map<string, Counted>();
  /** By behaviour of the present run's roster. */
  private decisions: Float64Array[] = [];
  /** The last round that was counted. */
  private tick = 0;
  private round = 0;

  /** The game, such that each round is counted when all have decided, and before the rules change who is asked. */
  observed(game: Game): Game {
    return {
      ...game,
      resolve: (world, tick) => {
        this.count(tick as Run);
        return game.resolve(world, tick);
      },
    };
  }

  /** For the runs of this one's scenario. */
  open({ game, scenario, roster }: Run): void {
    this.decisions = roster.names.map((name) => {
      const { chart } = compileBehaviour(game, name, scenario.options);
      if (chart.isPartial)
        throw new InputError(`--states: ${quote(name)} has too many parallel states to keep track of.`);
      const counted = this.behaviours.get(name) ?? { chart, decisions: new Float64Array(chart.modes.length) };
      this.behaviours.set(name, counted);
      return counted.decisions;
    });
  }

  beginRun(): void {
    this.tick = 0;
    this.round = 0;
  }

  /** The counts so far, which are then forgotten. */
  take(): StateCounts[] {
    return Array.from(this.behaviours, ([behaviour, { chart, decisions }]) => {
      const states = stateNodes(chart.machine.root).filter((node) => isLeaf(node) && node.type !== "history");
      const counts = new Map(states.map((node) => [stateName(node), 0]));
      for (const [mode, { name }] of chart.modes.entries()) {
        // A mode joins the names of parallel states with "+", which a state's own name may hold too.
        for (const state of counts.has(name) ? [name] : name.split("+")) {
          counts.set(state, (counts.get(state) ?? 0) + decisions[mode]);
        }
      }
      const total = decisions.reduce((sum, count) => sum + count, 0);
      decisions.fill(0);
      return [behaviour, total, [...counts]];
    });
  }

  /** A runner may play a round twice, as chaos does, so only the first time counts. */
  private count(run: Run): void {
    const { game, world, modes, steered, roster, number, round } = run;
    if (number < this.tick || (number === this.tick && round <= this.round)) return;
    this.tick = number;
    this.round = round;
    for (let creature = 0; creature < modes.length; creature++) {
      if (steered[creature] === 1 || !run.exists(creature) || !game.isAsked(world, creature)) continue;
      this.decisions[roster.indexOf[creature]][modes[creature]]++;
    }
  }
}
