import { InputError, RunFailure } from "../../../core/errors.js";
import type { Scenario } from "../../../core/game.js";
import { quote } from "../../../core/words.js";
import { localRun } from "../../../engine/local-run.js";
import type { Run } from "../../../engine/run.js";
import { nodeHost } from "../../../host/node.js";
import { Match } from "../../../match/match.js";
import type { Runner, RunnerContext } from "../runs/runner.js";
import type { Stop } from "../summary/totals.js";
import type { BotMode } from "../trial.js";
import { BotLost, BotProcess } from "./bot-process.js";
import { botSeat, Referee } from "./referee.js";

/** Has one process play game after game, through the lines of `play --json`. */
export class BotRunner implements Runner {
  /** Nobody can tell what a program leaves to chance. */
  readonly isUnpredictable = true;
  private readonly bot: BotProcess;
  private run!: Run;

  constructor(
    private readonly context: RunnerContext,
    private readonly mode: BotMode,
  ) {
    this.bot = new BotProcess(mode.command, context.patienceMs);
  }

  open(scenario: Scenario): Run {
    this.run = localRun(this.context.game, scenario, this.context.trial.engine, this.context.heartbeat);
    this.run.limitsSteered = true;
    return this.run;
  }

  async play(seed: number, everyTick: boolean): Promise<Stop | undefined> {
    const { bot, context } = this;
    const seats = [botSeat(this.run.player)];
    const match = new Match(nodeHost, this.run, { seed, seats, checksEveryTick: everyTick });
    const referee = new Referee(match, this.mode.maxRefusals);
    let report = await referee.open();
    bot.send(report);
    while (report.outcome === null) {
      const line = await bot.receive().catch((error) => {
        throw error instanceof BotLost ? this.blame(error, referee) : error;
      });
      const answer = await referee.answer(line);
      if (answer === undefined) continue;
      report = answer;
      bot.send(report);
    }
    context.count("botRefusals", referee.refusals);
    if (referee.forfeited) context.count("botForfeits", 1);
    const { history } = match;
    return history.violation && { ...history.violation, moves: history.moves() };
  }

  close(): Promise<void> {
    return this.bot.close();
  }

  private blame({ message, how }: BotLost, { unfinished }: Referee): Error {
    const { number, seed } = this.run;
    const name = `The bot ${quote(this.mode.command)}`;
    const { lastWords } = this.bot;
    const said =
      lastWords.length === 0 ? [] : ["Its standard error ended with:", ...lastWords.map((line) => `  ${line}`)];
    const lines = [`${name} failed after tick ${number} of seed ${seed}: it ${message}.`, ...said];
    if (how === "unstarted") return new InputError(lines.join("\n"));
    if (how === "left") lines.push("A bot plays game after game, until its input ends.");
    if (how === "stalled") {
      lines.push(
        unfinished === undefined
          ? "It must answer each line that has no outcome, and flush its output. --patience SECONDS gives it longer."
          : `It had sent ${quote(unfinished)}, which is not a whole command, and no line comes until the rest does.`,
      );
    }
    return new RunFailure(lines.join("\n"));
  }
}
