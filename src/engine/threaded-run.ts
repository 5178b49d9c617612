import { availableParallelism } from "node:os";
import { InputError } from "../core/errors.js";
import type { Cast, Game, Scenario } from "../core/game.js";
import { Timeline } from "./history/timeline.js";
import { Crew, type CrewOptions } from "./threads/crew.js";

/** Above this many creatures, live actors cost too much time and memory to be the default. */
export const MAX_DEFAULT_ACTORS = 1000;

export type ThreadOptions = Omit<CrewOptions, "workers"> & { readonly workers?: number };

/** How many creature workers a run gets. */
export function workerCount(cast: Cast, { workers, unlockedJitterMs }: Partial<ThreadOptions>): number {
  if (cast.byArrival || unlockedJitterMs !== undefined) return cast.size;
  const byDefault = cast.size > MAX_DEFAULT_ACTORS ? availableParallelism() : 2;
  return Math.max(1, Math.min(cast.size, workers ?? (cast.ownThreads ? cast.size : byDefault)));
}

/**
 * A run on real threads. The calling thread is the coordinator: it owns the world in shared memory, and creature
 * workers decide. Call `start`, then `step` until there is an `outcome`, as often as you like; and then `close`.
 */
export class ThreadedRun extends Timeline {
  readonly crew: Crew;

  constructor(game: Game, scenario: Scenario, options: ThreadOptions) {
    if (options.unlockedJitterMs !== undefined && game.moves === undefined) {
      throw new InputError(
        `--no-lock needs a game whose creatures can apply their own moves, and ${game.name} is not one.`,
      );
    }
    const crew = new Crew({ ...options, workers: workerCount(game.cast(scenario.setup), options) });
    super(game, scenario, crew, "shared");
    this.crew = crew;
  }
}
