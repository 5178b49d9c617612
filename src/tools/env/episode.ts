import { RunFailure } from "../../core/errors.js";
import type { Game, Scenario } from "../../core/game.js";
import type { Host } from "../../engine/host.js";
import { localRun } from "../../engine/local-run.js";
import { Match } from "../../match/match.js";
import type { Report } from "../../match/protocol.js";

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
export class EpisodeReplay {
  private readonly match: Match;
  private readonly commands: string[] = [];
  private latest: Report | undefined;
  private lastRequest: Promise<unknown> = Promise.resolve();

  /** `intents` grows as the episode goes on. */
  constructor(
    host: Host,
    game: Game,
    scenario: Scenario,
    seed: number,
    readonly intents: readonly number[],
  ) {
    const run = localRun(game, scenario);
    this.match = new Match(host, run, { seed, seats: [{ creature: run.player }] });
  }

  episode(digest: string): Promise<Episode> {
    const { match, commands } = this;
    return this.catchUp(digest, ({ tick, outcome, text }) => {
      return { seed: match.run.seed, tick, outcome, digest, commands: [...commands], text };
    });
  }

  recording(digest: string): Promise<string> {
    return this.catchUp(digest, () => this.match.history.recording());
  }

  /**
   * Plays on to where the episode stands now, which must give the same digest, and reads it there. Requests are taken in
   * turn, because writing a recording goes back through the run.
   */
  private catchUp<Result>(digest: string, read: (report: Report) => Result | Promise<Result>): Promise<Result> {
    const { length } = this.intents;
    const result = this.lastRequest.then(async () => {
      const report = await this.playUpTo(length);
      if (report.digest === digest) return read(report);
      throw new RunFailure(
        "The episode went differently when played again. Does a behaviour use Math.random or the clock?",
      );
    });
    this.lastRequest = result.catch(() => {});
    return result;
  }

  private async playUpTo(length: number): Promise<Report> {
    const { match, commands } = this;
    const { run, seats } = match;
    if (this.latest === undefined) await match.open();
    for (const command of this.intents.slice(commands.length, length)) {
      commands.push(run.game.commands.spell(run.world, run.player, command));
      await match.play({ kind: "tick", command });
    }
    this.latest = seats[0].reporter.take().at(-1) ?? (this.latest as Report);
    return this.latest;
  }
}
