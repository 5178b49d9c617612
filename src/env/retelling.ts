import { RunFailure } from "../core/errors.js";
import type { Game, Scenario } from "../core/game.js";
import type { Host } from "../engine/host.js";
import { localRun } from "../engine/local-run.js";
import { tellStep, together } from "../engine/session/reporter.js";
import { Session } from "../engine/session/session.js";
import type { Report } from "../engine/session/stage.js";

/** An episode as `warren play` knows it. */
export interface Episode {
  readonly seed: number;
  readonly tick: number;
  /** Null while the game goes on, as it does when an episode is cut short. */
  readonly outcome: string | null;
  readonly digest: string;
  /** What a person would have typed. */
  readonly commands: readonly string[];
  /** What that person would have read after the last of them. */
  readonly text: string;
}

/** An episode played again with someone looking on, since its steps make no prose and keep no history. */
export class Retelling {
  private readonly session: Session;
  private readonly commands: string[] = [];
  private told: Promise<Report>;

  /** `intents` grows as the episode goes on. */
  constructor(
    host: Host,
    game: Game,
    scenario: Scenario,
    seed: number,
    readonly intents: readonly number[],
  ) {
    this.session = new Session(host, localRun(game, scenario), { mode: "play", seed });
    this.told = this.session.open();
  }

  /** Plays on to where the episode stands now, which must give the same digest. Requests are taken in turn. */
  catchUpTo(digest: string): this {
    const { length } = this.intents;
    this.told = this.told.then(async (latest) => {
      const report = await this.playUpTo(length, latest);
      if (report.digest === digest) return report;
      throw new RunFailure(
        "The episode went differently when played again. Does a behaviour use Math.random or the clock?",
      );
    });
    return this;
  }

  async episode(): Promise<Episode> {
    const { tick, outcome, digest, text } = await this.told;
    return { seed: this.session.run.seed, tick, outcome, digest, commands: [...this.commands], text };
  }

  recording(): Promise<string> {
    const { told } = this;
    const text = told.then(() => this.session.recording());
    // Writing goes back through the run, so nothing may be played meanwhile. A failure is this caller's to hear.
    this.told = text.then(
      () => told,
      () => told,
    );
    this.told.catch(() => {});
    return text;
  }

  private async playUpTo(length: number, latest: Report): Promise<Report> {
    const { session, commands } = this;
    const { run } = session;
    let report = latest;
    for (const command of this.intents.slice(commands.length, length)) {
      commands.push(run.game.commands.spell(run.world, run.player, command));
      const told = tellStep(run, await session.play({ kind: "tick", command }), session);
      report = session.report(null, true, together([told, await session.playOut()]));
    }
    return report;
  }
}
