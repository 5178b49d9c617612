import type { GameLoader } from "../../engine/host.js";
import { type SearchPlan, startBudget } from "../../engine/threads/budget.js";
import { examine, type Findings } from "./examine.js";
import { type ShortestPlan, shortestWin } from "./shortest.js";

/** What the searching thread does. */
export class CheckService {
  constructor(
    private readonly loadGame: GameLoader,
    private readonly heartbeat: Int32Array,
    private readonly mute: () => void,
  ) {}

  async check(plan: SearchPlan): Promise<Findings> {
    const { scenario, seed, load } = plan;
    const game = await this.loadGame({ game: scenario.game, load });
    return examine(game, scenario, seed, startBudget(plan, this.heartbeat), this.heartbeat);
  }

  /** A player did not ask for this search, and is not shown what users' code prints in it. */
  async shortest(plan: ShortestPlan): Promise<number | undefined> {
    this.mute();
    return shortestWin(await this.loadGame({ game: plan.scenario.game, load: plan.load }), plan, this.heartbeat);
  }
}
