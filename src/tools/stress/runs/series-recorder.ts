import { type Game, NEXT_ROUND, type Tick } from "../../../core/game.js";
import { measure } from "../../../engine/metrics.js";
import type { Accumulator } from "../summary/totals.js";
import type { Trial } from "../trial.js";

/** Reads a game's metrics after every tick of the runs that a trial's series covers. */
export class SeriesRecorder {
  private readonly metrics;
  private sum!: Accumulator;
  private seed = 0;
  /** The next tick to read, or -1 if this run is not covered. */
  private nextTick = -1;

  constructor(
    game: Game,
    private readonly extent: NonNullable<Trial["series"]>,
  ) {
    this.metrics = Object.entries(game.metrics ?? {});
  }

  /** The game, such that it is read however it is played. */
  observed(game: Game): Game {
    return {
      ...game,
      start: (world, tick) => {
        game.start(world, tick);
        this.read(world, tick);
      },
      resolve: (world, tick) => {
        const result = game.resolve(world, tick);
        if (result !== NEXT_ROUND) this.read(world, tick);
        return result;
      },
    };
  }

  beginRun(index: number, seed: number, sum: Accumulator): void {
    this.sum = sum;
    this.seed = seed;
    this.nextTick = index < this.extent.runs ? 0 : -1;
  }

  /** The value that the run holds from its last tick on. */
  hold(metric: string, final: number): void {
    if (this.nextTick > 0) this.sum.byEnding(metric).add(this.nextTick - 1, final);
  }

  /** A runner may play a tick twice, as chaos does, so only the first time counts. */
  private read(world: unknown, { number }: Tick): void {
    if (number !== this.nextTick || number > this.extent.ticks) return;
    this.nextTick++;
    const measured = { world, number, seed: this.seed };
    for (const [name, read] of this.metrics) this.sum.byTick(name).add(number, measure(measured, name, read));
  }
}
