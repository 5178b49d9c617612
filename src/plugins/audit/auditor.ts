import type { Game, Scenario } from "../../core/game.js";
import { HEARTBEAT_RUN } from "../../engine/threads/heartbeat.js";
import { Worker } from "../../engine/threads/worker.js";
import { threads } from "../../host/threads.js";
import { sampleSeed } from "./schedule.js";
import type { AuditService } from "./service.js";

/** Enough for ten thousand ticks of a small game, and short enough not to be felt at a start. */
export const START_BUDGET_MS = 100;

interface Audited {
  /** Absolute paths. With none there is nothing to audit. */
  readonly load?: readonly string[];
  readonly patienceMs?: number;
}

/** Audits users' code on a thread of its own, where it can be stopped, and disturbs no real run. */
export class Auditor {
  private readonly worker: Worker<AuditService> | undefined;

  constructor(private readonly options: Audited) {
    if (options.load?.length) this.worker = new Worker(threads, "audit");
  }

  /** Rejects with a `RunFailure` that names the fault and its cure. */
  async audit(game: Game, scenario: Scenario, seed: number, budgetMs: number = START_BUDGET_MS): Promise<void> {
    const { worker } = this;
    if (worker === undefined) return;
    const { load = [], patienceMs } = this.options;
    const job = {
      game,
      scenario,
      get seed(): number {
        return sampleSeed(seed, worker.heartbeat[HEARTBEAT_RUN]);
      },
    };
    await worker.assign(job, patienceMs).call((service) => service.audit({ scenario, seed, budgetMs }, load));
  }

  async close(): Promise<void> {
    await this.worker?.stop();
  }
}

/** The audit with which a command begins. */
export async function audit(game: Game, scenario: Scenario, seed: number, options: Audited): Promise<void> {
  const auditor = new Auditor(options);
  await auditor.audit(game, scenario, seed).finally(() => auditor.close());
}
