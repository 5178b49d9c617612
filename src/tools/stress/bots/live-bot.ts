import { RunFailure } from "../../../core/errors.js";
import type { Report } from "../../../match/protocol.js";
import type { RemoteSeat } from "../../../match/remote.js";
import { BotProcess } from "./bot-process.js";

/** A program in a seat of a match that people play or watch. If it fails, the others play on without it. */
export class LiveBot {
  private readonly bot: BotProcess;
  private conversation: Promise<void> = Promise.resolve();
  /** How many lines the seat has had. */
  private lines = 0;
  /** The last game in which it was told an outcome. */
  private finishedGame: number | undefined;
  /** Why it plays no more, in this game or a further one. */
  private failure: RunFailure | undefined;
  private isClosed = false;

  /** Make it before `seat.match.begin()`. `warn` tells the host why a bot is lost. */
  constructor(
    private readonly seat: RemoteSeat,
    command: string,
    patienceMs: number,
    private readonly warn: (text: string) => void,
  ) {
    this.bot = new BotProcess(command, patienceMs);
    seat.listen({
      report: (report) => {
        const [line, game] = [++this.lines, seat.status.gamesBefore];
        this.conversation = this.conversation.then(() => this.hear(report, line, game)).catch(seat.match.fail);
      },
    });
  }

  /** A game that has ended is first told to its end. */
  async close(hasEnded: boolean): Promise<void> {
    const told = this.seat.ended.then(() => this.conversation);
    if (hasEnded) await Promise.race([told, this.seat.match.failed]).catch(() => {});
    this.isClosed = true;
    await this.bot.close();
  }

  private async hear(report: Report, line: number, game: number): Promise<void> {
    if (this.failure !== undefined) return report.outcome === null ? this.leave(this.failure) : undefined;
    try {
      await this.converse(report, line, game);
    } catch (error) {
      // A command that cannot be started is a mistake in the flags, and ends the match.
      if (!(error instanceof RunFailure) || this.isClosed) throw error;
      this.failure = error;
      await this.leave(error);
      this.warn(`${error.message}\n${this.seat.status.seat} is left to its behaviour.`);
    }
  }

  /** The match refuses if nobody is left to play on, and then the failure is its own. */
  private leave(failure: RunFailure): Promise<void> {
    return this.seat.request({ type: "loss" }).catch(() => Promise.reject(failure));
  }

  /** Sends a line, and reads until it has been answered. An answer that comes after the game has ended is dropped. */
  private async converse(report: Report, line: number, game: number): Promise<void> {
    const { seat, bot } = this;
    if (game === this.finishedGame) return;
    bot.send(report);
    if (report.outcome !== null) {
      this.finishedGame = game;
      return;
    }
    const isLatest = (): boolean => line === this.lines && game === (seat.match.plan.gamesBefore ?? 0);
    do {
      const { unfinished, isShared } = seat.status;
      // The host may be one of the players.
      const seed = isShared ? undefined : seat.match.plan.seed;
      const answer = await bot.answer({ tick: report.tick, seed, unfinished });
      if (isLatest()) await seat.submit(answer);
    } while (isLatest() && seat.status.queued.length === 0 && seat.status.prompt !== null);
  }
}
