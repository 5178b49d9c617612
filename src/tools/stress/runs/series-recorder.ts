import { type Game, NEXT_ROUND } from "../../../core/game.js";
import { measure } from "../../../engine/metrics.js";
import type { Run } from "../../../engine/run.js";
import type { MomentsByTick } from "../summary/moments-by-tick.js";
import type { Accumulator } from "../summary/totals.js";
import type { Trial } from "../trial.js";

/** Reads a game's metrics after every tick of the runs that a trial's series covers. */
export class SeriesRecorder {
  private readonly metrics;
  private sum: Accumulator | undefined;
  /** By metric: its part of `sum`. */
  private byTick: MomentsByTick[] = [];
  private byEnding: MomentsByTick[] = [];
  /** The next tick to read, or -1 if this run is not covered. */
  private nextTick = -1;

  constructor(
    game: Game,
    private readonly extent: NonNullable<Trial["series"]>,
  ) {
    this.metrics = Object.entries(game.metrics ?? {}).map(([name, read]) => ({ name, read }));
  }

  /** The game, such that it is read however it is played. */
  observed(game: Game): Game {
    return {
      ...game,
      start: (world, tick) => {
        game.start(world, tick);
        this.read(tick as Run);
      },
      resolve: (world, tick) => {
        const result = game.resolve(world, tick);
        if (result !== NEXT_ROUND) this.read(tick as Run);
        return result;
      },
    };
  }

  beginRun(index: number, sum: Accumulator): void {
    this.nextTick = index < this.extent.runs ? 0 : -1;
    if (this.nextTick < 0 || sum === this.sum) return;
    this.sum = sum;
    this.byTick = this.metrics.map(({ name }) => sum.byTick(name));
    this.byEnding = this.metrics.map(({ name }) => sum.byEnding(name));
  }

  /** The value that the run holds from its last tick on. Metrics are numbered in the game's order. */
  hold(metric: number, final: number): void {
    if (this.nextTick > 0) this.byEnding[metric].add(this.nextTick - 1, final);
  }

  /** A runner may play a tick twice, as chaos does, so only the first time counts. */
  private read(run: Run): void {
    const { metrics, byTick } = this;
    const { number } = run;
    if (number !== this.nextTick || number > this.extent.ticks) return;
    this.nextTick++;
    for (let at = 0; at < metrics.length; at++)
      byTick[at].add(number, measure(run, metrics[at].name, metrics[at].read));
  }
}
