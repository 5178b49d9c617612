import { Finding, InputError } from "../core/errors.js";
import { describeViolation, requirePlayer } from "../engine/failures.js";
import { localRun } from "../engine/local-run.js";
import { drawSeed, scenarioForSeed } from "../engine/seeds.js";
import { Match } from "../match/match.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
import type { Report } from "./report.js";
import { auditedContentsOf, type Scenario } from "./scenario.js";

export interface RunOptions {
  /** One is drawn when it is left out. The first report has it. */
  readonly seed?: number;
  /** You steer the player with `send`, and reports hold only what the player may know. */
  readonly human?: boolean;
  /** Adds the whole true `state` to each report. */
  readonly reveal?: boolean;
}

/** A run on the calling thread, which moves only when it is told to. Wait for each call before the next. */
export interface Run {
  /** The latest report. */
  readonly report: Report;
  /** Plays one tick, in which a human does nothing. */
  step(): Promise<Report>;
  /** Gives a human's whole command, as typed in `warren play`. A refused one has `ok: false`. */
  send(command: string): Promise<Report>;
  /** The run so far, as the text of a file for `warren replay`. */
  recording(): Promise<string>;
}

export async function start(scenario: Scenario, options: RunOptions = {}): Promise<Run> {
  const { seed = drawSeed(), human, reveal } = options;
  warnOfSlips(options, ["seed", "human", "reveal"]);
  checkWhole("seed", seed, 0);
  const { game, data, host } = await auditedContentsOf(scenario, seed);
  if (game.cast(data.setup).byArrival)
    throw new InputError("This scenario goes by which thread answers first. Use `watch`.");
  const run = localRun(game, scenarioForSeed(game, data, seed));
  if (human) requirePlayer(run);
  const seats = [{ creature: human ? run.player : undefined, reveal }];
  const match = new Match(host, run, { seed, seats, checksEveryTick: true });
  const [seat] = match.seats;
  let latest: Report;
  const takeReport = (): Report => {
    const { violation } = match.history;
    latest = (seat.reporter.take().at(-1) as Report | undefined) ?? latest;
    if (violation !== undefined) throw new Finding(describeViolation(violation, game.name, seed));
    return latest;
  };
  await match.open();
  takeReport();
  return {
    get report() {
      return latest;
    },
    async step() {
      if (run.outcome !== null) throw new InputError(`The run has ended: ${run.outcome}.`);
      await match.play();
      return takeReport();
    },
    async send(command) {
      if (!human) throw new InputError("Start the run with { human: true } to send it commands.");
      await match.request(0, { type: "submit", line: command });
      seat.cancel();
      if (!seat.reporter.hasReports)
        seat.reporter.answer(command).say("That is not a whole command.").report({ ok: false });
      return takeReport();
    },
    recording: () => match.history.recording(),
  };
}
