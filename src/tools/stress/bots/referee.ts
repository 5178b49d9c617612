import type { Match } from "../../../match/match.js";
import type { SeatPlan } from "../../../match/plan.js";
import type { Report } from "../../../match/protocol.js";
import { VIOLATION } from "../summary/totals.js";

/** A bot may give this many commands that are accepted but spend no tick, such as `look`, between two ticks. */
const MAX_FREE_COMMANDS = 100;

export function botSeat(creature: number): SeatPlan {
  return { creature, refusesHelp: "A bot plays unassisted, so it may not cheat, ask for hints, go back or save." };
}

/** One game of a bot, which has the first seat of a match. It is answered as in `play`, within limits. */
export class Referee {
  refusals = 0;
  forfeited = false;
  private sinceTick = { tick: 0, refusals: 0, free: 0 };

  constructor(
    private readonly match: Match,
    private readonly maxRefusals: number,
  ) {}

  /** The start of a command whose rest is awaited. */
  get unfinished(): string | undefined {
    return this.match.seats[0].unfinished?.line;
  }

  async open(): Promise<Report> {
    await this.match.open();
    return this.halted(this.match.seats[0].reporter.take()[0]);
  }

  /** Undefined for a line that `play --json` does not answer: a blank one, or a part of a command. */
  async answer(line: string): Promise<Report | undefined> {
    const { match } = this;
    const { reporter } = match.seats[0];
    await match.request(0, { type: "submit", line });
    const [report] = reporter.take();
    if (report === undefined) return undefined;
    if (!report.ok) this.refusals++;
    const excess = report.outcome === null ? this.excess(report) : undefined;
    if (excess === undefined) return this.halted(report);
    this.forfeited = true;
    await match.history.makeMove({ kind: "quit" });
    reporter.answer(report.command).say(`${report.text}\nThe game is forfeited: ${excess}.`).report({ ok: report.ok });
    return reporter.take()[0];
  }

  /** The limit that this answer takes the bot past, if any. */
  private excess({ tick, ok }: Report): string | undefined {
    if (tick !== this.sinceTick.tick) this.sinceTick = { tick, refusals: 0, free: 0 };
    else if (ok && ++this.sinceTick.free > MAX_FREE_COMMANDS) return "too many commands spent no tick";
    else if (!ok && ++this.sinceTick.refusals > this.maxRefusals) return "too many commands were refused";
    return undefined;
  }

  /** A broken invariant stops the game, and only an outcome tells a bot that the next line starts another. */
  private halted(report: Report): Report {
    const { violation, run } = this.match.history;
    return violation === undefined ? report : { ...report, outcome: VIOLATION, legal: [], seed: run.seed };
  }
}
