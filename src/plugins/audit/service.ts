import type { Game } from "../../core/game.js";
import { assembleGame } from "../assemble.js";
import { freshUserFiles, loadGame } from "../registry.js";
import { divertOutput } from "../user-output.js";
import { Audit, type AuditPlan } from "./audit.js";
import { layTripwires } from "./tripwires.js";

/** What the audit's thread does. Its plain runs use one copy of the user's files throughout, as a stress thread does. */
export class AuditService {
  constructor(private readonly heartbeat: Int32Array) {
    layTripwires();
    divertOutput();
    // What the user's code prints here would be of runs that nobody asked for.
    for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  }

  async audit(plan: AuditPlan, load: readonly string[]): Promise<void> {
    const name = plan.scenario.game;
    const freshCopy = async (): Promise<Game> => assembleGame(name, await freshUserFiles(load), undefined, false);
    await new Audit(plan, this.heartbeat).play(await loadGame({ game: name, load }), freshCopy);
  }
}
