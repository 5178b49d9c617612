import type { Budget } from "../core/analysis.js";
import type { Scenario } from "../core/game.js";
import type { GameLoader } from "../engine/host.js";
import { BEACON_PULSE } from "../engine/threads/beacon.js";
import { examine, type Findings } from "./examine.js";

/** The clock is read once for this much work, which is about a millisecond. */
const WORK_PER_LOOK = 100_000;

export interface CheckPlan {
  readonly scenario: Scenario;
  readonly seed: number;
  /** Absolute paths of the files given to `--load`. */
  readonly load: readonly string[];
  readonly bytes: number;
  readonly timeMs: number;
}

/** The thread that searches. It has its own, so that a behaviour that spins can be stopped. */
export class CheckService {
  constructor(
    private readonly loadGame: GameLoader,
    private readonly beacon: Int32Array,
  ) {}

  async check({ scenario, seed, load, bytes, timeMs }: CheckPlan): Promise<Findings> {
    const { beacon } = this;
    const game = await this.loadGame({ game: scenario.game, load });
    beacon[BEACON_PULSE]++;
    const deadline = performance.now() + timeMs;
    let inTime = true;
    let unwatched = 0;
    const allows: Budget["allows"] = (work) => {
      unwatched += work;
      if (unwatched < WORK_PER_LOOK) return inTime;
      unwatched = 0;
      beacon[BEACON_PULSE]++;
      inTime = performance.now() < deadline;
      return inTime;
    };
    return examine(game, scenario, seed, { bytes, allows }, beacon);
  }
}
