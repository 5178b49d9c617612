import { Finding, InputError } from "../core/errors.js";
import { describeViolation } from "../engine/failures.js";
import { localRun } from "../engine/local-run.js";
import { drawSeed, scenarioForSeed } from "../engine/seeds.js";
import { Conversation } from "../engine/session/conversation.js";
import { Session } from "../engine/session/session.js";
import type { Report } from "../engine/session/stage.js";
import { nodeHost } from "../host/node.js";
import { checkWhole, warnOfSlips } from "./arguments.js";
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
  const { game, data } = await auditedContentsOf(scenario, seed);
  if (game.cast(data.setup).byArrival)
    throw new InputError("This scenario goes by which thread answers first. Use `watch`.");
  const run = localRun(game, scenarioForSeed(game, data, seed));
  const session = new Session(nodeHost, run, { mode: human ? "play" : "watch", seed, reveal, checksEveryTick: true });
  const conversation = new Conversation(session);
  let latest: Report;
  const accept = (report: Report): Report => {
    latest = report;
    if (session.violation !== undefined) throw new Finding(describeViolation(session.violation, game.name, seed));
    return report;
  };
  accept(await session.open());
  return {
    get report() {
      return latest;
    },
    async step() {
      if (run.outcome !== null) throw new InputError(`The run has ended: ${run.outcome}.`);
      return accept(session.reportStep(await session.tick()));
    },
    async send(command) {
      if (!human) throw new InputError("Start the run with { human: true } to send it commands.");
      const { report } = await conversation.answer(command);
      conversation.dropQuestion();
      return accept(report ?? session.report(command, false, { text: "That is not a whole command.", events: [] }));
    },
    recording: () => session.recording(),
  };
}
