import { winningOutcome } from "../../../core/analysis.js";
import type { Scenario } from "../../../core/game.js";
import { localRun } from "../../../engine/local-run.js";
import type { Run } from "../../../engine/run.js";
import { nodeHost } from "../../../host/node.js";
import { Match } from "../../../match/match.js";
import { programSeat, type SeatPlan } from "../../../match/plan.js";
import type { Report } from "../../../match/protocol.js";
import { hasWon, seatsNamed } from "../../../match/seating.js";
import type { Runner, RunnerContext } from "../runs/runner.js";
import { type Stop, VIOLATION } from "../summary/totals.js";
import { type BotMode, botCommands } from "../trial.js";
import { BotProcess } from "./bot-process.js";

/** Has a process for each seat play game after game, through the lines of `play --json`. */
export class BotRunner implements Runner {
  /** Nobody can tell what a program leaves to chance. */
  readonly isUnpredictable = true;
  private readonly bots: readonly BotProcess[];
  private run!: Run;
  private seats: readonly SeatPlan[] = [];

  constructor(
    private readonly context: RunnerContext,
    private readonly mode: BotMode,
  ) {
    this.bots = botCommands(mode).map((command) => new BotProcess(command, context.patienceMs));
  }

  open(scenario: Scenario): Run {
    const { game, trial, heartbeat } = this.context;
    const { seats, maxRefusals } = this.mode;
    this.run = localRun(game, scenario, trial.engine, heartbeat);
    this.run.limitsSteered = true;
    this.seats =
      seats === undefined
        ? [programSeat(this.run.player, maxRefusals)]
        : seatsNamed(game, scenario, seats).map(({ creature, name }) => ({
            ...programSeat(creature, maxRefusals),
            name,
            isBot: true,
          }));
    return this.run;
  }

  async play(seed: number, everyTick: boolean): Promise<Stop | undefined> {
    const { run, seats, bots, context } = this;
    const match = new Match(nodeHost, run, {
      seed,
      seedLeadsOn: this.mode.seats !== undefined,
      seats,
      template: context.trial.scenario,
      checksEveryTick: everyTick,
    });
    const finished = new Set<number>();
    await match.open();
    for (this.tell(match, finished); finished.size < bots.length; this.tell(match, finished)) {
      const at = match.seats.indexOf(match.company.awaited[0]);
      const line = await bots[at].answer({ tick: run.number, seed, unfinished: match.seats[at].unfinished?.line });
      await match.request(at, { type: "submit", line });
    }
    await this.count(match);
    const { history } = match;
    return history.violation && { ...history.violation, moves: history.moves() };
  }

  async close(): Promise<void> {
    await Promise.all(this.bots.map((bot) => bot.close()));
  }

  /** Sends each bot its lines, up to one with an outcome. Only that tells it that the next line starts another game. */
  private tell({ seats, history }: Match, finished: Set<number>): void {
    for (const [at, { reporter, knowledge }] of seats.entries()) {
      const halted = { outcome: VIOLATION, legal: [], seed: knowledge.seed ? this.run.seed : undefined };
      if (history.violation !== undefined && !reporter.hasReports) reporter.report(halted);
      for (const taken of reporter.take()) {
        const report: Report = history.violation === undefined ? taken : { ...taken, ...halted };
        if (!finished.has(at)) this.bots[at].send(report);
        if (report.outcome !== null) finished.add(at);
      }
    }
  }

  private async count({ seats, history, run }: Match): Promise<void> {
    const { count, game } = this.context;
    const playersWin = this.mode.seats && winningOutcome(await game.analysis?.(), run.scenario.setup);
    for (const [at, { referee, creature, hasLeft }] of seats.entries()) {
      const who = this.mode.seats === undefined ? "bot" : (`seat${at}` as const);
      count(`${who}Refusals`, referee?.refusals ?? 0);
      if (referee?.forfeited) count(`${who}Forfeits`, 1);
      if (who !== "bot" && !hasLeft && history.violation === undefined && hasWon(run, creature, playersWin))
        count(`${who}Wins`, 1);
    }
  }
}
