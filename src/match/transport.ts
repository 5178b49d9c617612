// The way between viewers and their match. It only carries: under Node it is comlink, between the main thread and the
// coordinator's, and in an exported page it is plain calls.

import type { Host } from "../engine/host.js";
import type { Run } from "../engine/run.js";
import type { ColumnSet } from "../engine/state/column-store.js";
import { Match } from "./match.js";
import type { RunPlan } from "./plan.js";
import type { Send, Status } from "./protocol.js";

/** A match that has been opened, and where its world lies. */
export interface Opening {
  /** By seat. */
  readonly statuses: readonly Status[];
  readonly columns: ColumnSet;
  /** Absent where the host has no threads, and the coordinator decides for everyone. */
  readonly threads?: { readonly workers: number; readonly lock: Int32Array };
}

/** What viewers can reach on the coordinator's thread. */
export interface MatchService {
  /** Opens a match in place of the last. */
  open(plan: RunPlan, send: Send): Promise<Opening>;
  readonly match: Pick<Match, "begin" | "lifetime" | "request" | "recording" | "close">;
}

/** Makes one call of the coordinator. `plan` is that of the match in hand, by which a hang is named. */
export type Transport = <Result>(call: (service: MatchService) => Promise<Result>, plan: RunPlan) => Promise<Result>;

/** `runFor` decides where the creatures think. */
export function matchService(host: Host, runFor: (plan: RunPlan) => Promise<Run>): MatchService & { match: Match } {
  let match: Match;
  const seen = new Set<number>();
  return {
    async open(plan, send) {
      if (match?.wasRevealed) seen.add(match.plan.seed);
      await match?.close();
      const run = await runFor(plan);
      match = new Match(host, run, { ...plan, seen: [...(plan.seen ?? []), ...seen] }, send);
      const statuses = await match.open();
      const { workers } = run.source;
      if (workers === undefined) run.publish();
      const threads = workers && { workers: workers.size, lock: workers.lock.words };
      return { statuses, columns: run.columns.byName, threads };
    },
    get match() {
      return match;
    },
  };
}
