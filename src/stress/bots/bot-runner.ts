import { InputError, RunFailure } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { quote } from "../../core/words.js";
import { Timeline } from "../../engine/history/timeline.js";
import { Session } from "../../engine/live/session.js";
import { LocalDeciders } from "../../engine/minds/deciders.js";
import { type Simulation, scenarioForSeed } from "../../engine/state/simulation.js";
import type { Bench, Runner } from "../runs/runner.js";
import type { Stop } from "../summary/totals.js";
import { BotLost, BotProcess } from "./bot-process.js";
import { BOT_COUNTERS, type BotWay } from "./bot-way.js";
import { Referee, unassisted } from "./referee.js";

/** A bot plays as a human does, and a human has no time limit. These deciders hold it to `maxTicks`. */
class TimedDeciders extends LocalDeciders {
  private timed!: Simulation;

  override begin(simulation: Simulation): void {
    this.timed = simulation;
    super.begin(simulation);
  }

  override resolve(): boolean {
    if (super.resolve()) return true;
    const { outcome, number, scenario } = this.timed;
    if (outcome === null && number >= Number(scenario.options.maxTicks)) this.timed.timeOut();
    return false;
  }
}

/** Has one process play game after game, through the lines of `play --json`. */
export class BotRunner implements Runner {
  private readonly game: Game;
  private readonly bot: BotProcess;
  private timeline: Timeline | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly way: BotWay,
  ) {
    this.game = unassisted(bench.game);
    this.bot = new BotProcess(way.command, bench.patienceMs);
  }

  get simulation(): Simulation {
    return (this.timeline as Timeline).simulation;
  }

  async play(seed: number, everyTick: boolean): Promise<Stop | undefined> {
    const { bot, bench } = this;
    const timeline = this.timelineFor(seed);
    const session = new Session(timeline, { mode: "play", seed, checksEveryTick: everyTick });
    const referee = new Referee(session, this.way.maxRefusals);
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
    bench.count(BOT_COUNTERS.refusals, referee.refusals);
    if (referee.forfeited) bench.count(BOT_COUNTERS.forfeits);
    return session.violation && { ...session.violation, moves: timeline.steps };
  }

  /** Nobody can tell what a program leaves to chance. */
  usedChance(): boolean {
    return true;
  }

  close(): Promise<void> {
    return this.bot.close();
  }

  private timelineFor(seed: number): Timeline {
    const { trial, beacon } = this.bench;
    const scenario = scenarioForSeed(this.game, trial.scenario, seed);
    if (this.timeline?.simulation.scenario !== scenario) {
      this.timeline = new Timeline(this.game, scenario, new TimedDeciders(trial.engine, beacon));
      this.bench.tally(this.timeline.simulation);
    }
    return this.timeline;
  }

  private blame({ message, how }: BotLost, { unfinished }: Referee): Error {
    const { number, seed } = this.simulation;
    const name = `The bot ${quote(this.way.command)}`;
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
