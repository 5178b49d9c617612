import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Game, NEXT_ROUND } from "../../../core/game.js";
import { AgentRows, type AgentsFormat } from "../../../engine/agents.js";
import type { Run } from "../../../engine/run.js";
import { fileError } from "../../../host/files.js";

export interface AgentsOrder extends AgentsFormat {
  /** Where each batch's rows wait for their turn. */
  readonly folder: string;
}

/** Writes the rows of `--agents` for one batch after another. One run's may be too many for memory, so they go to a file. */
export class AgentsRecorder {
  private path = "";
  private rows: AgentRows | undefined;

  constructor(private readonly order: AgentsOrder) {}

  /** Returns the batch's file. A batch that is played again, after its thread has died, begins it anew. */
  beginBatch(firstRun: number): string {
    this.path = join(this.order.folder, `${firstRun}.csv`);
    this.attempt(() => writeFileSync(this.path, ""));
    return this.path;
  }

  beginRun(index: number): void {
    this.rows = new AgentRows(this.order, index, (rows) => this.attempt(() => appendFileSync(this.path, rows)));
  }

  endRun(run: Run): void {
    this.rows?.add(run);
  }

  /** The game, with its creatures looked at after every tick. The `Tick` that its rules get is their `Run`. */
  observed(game: Game): Game {
    if (this.order.every === undefined) return game;
    return {
      ...game,
      start: (world, tick) => {
        game.start(world, tick);
        this.rows?.observe(tick as Run);
      },
      resolve: (world, tick) => {
        const result = game.resolve(world, tick);
        if (result !== NEXT_ROUND) this.rows?.observe(tick as Run);
        return result;
      },
    };
  }

  private attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}
