import type { Report } from "../../../match/protocol.js";
import type { RemoteSeat } from "../../../match/remote.js";
import { BotProcess } from "./bot-process.js";

/** A program in a seat of a match that people play or watch. If it fails, so does the match. */
export class LiveBot {
  private readonly bot: BotProcess;
  private conversation: Promise<void> = Promise.resolve();
  /** How many lines the seat has had. */
  private lines = 0;
  /** The last game in which it was told an outcome. */
  private finishedGame: number | undefined;

  /** Make it before `seat.match.begin()`. */
  constructor(
    private readonly seat: RemoteSeat,
    command: string,
    patienceMs: number,
  ) {
    this.bot = new BotProcess(command, patienceMs);
    seat.listen({
      report: (report) => {
        const [line, game] = [++this.lines, seat.status.gamesBefore];
        this.conversation = this.conversation.then(() => this.converse(report, line, game)).catch(seat.match.fail);
      },
    });
  }

  /** A game that has ended is first told to its end. */
  async close(hasEnded: boolean): Promise<void> {
    const told = this.seat.ended.then(() => this.conversation);
    if (hasEnded) await Promise.race([told, this.seat.match.failed]).catch(() => {});
    await this.bot.close();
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
      const { unfinished } = seat.status;
      const answer = await bot.answer({ tick: report.tick, seed: seat.match.plan.seed, unfinished });
      if (isLatest()) await seat.submit(answer);
    } while (isLatest() && seat.status.queued.length === 0 && seat.status.prompt !== null);
  }
}
