import type { GameLoader } from "../../engine/host.js";
import { type SearchPlan, startBudget } from "../../engine/threads/budget.js";
import { examine, type Findings } from "./examine.js";

/** What the searching thread does. */
export class CheckService {
  constructor(
    private readonly loadGame: GameLoader,
    private readonly heartbeat: Int32Array,
  ) {}

  async check(plan: SearchPlan): Promise<Findings> {
    const { scenario, seed, load } = plan;
    const game = await this.loadGame({ game: scenario.game, load });
    return examine(game, scenario, seed, startBudget(plan, this.heartbeat), this.heartbeat);
  }
}
