import { COMMON_COMMANDS, refuse } from "../../core/commands.js";
import type { Game } from "../../core/game.js";
import { quote } from "../../core/words.js";
import { Conversation, type Response } from "../../engine/session/conversation.js";
import { said } from "../../engine/session/reporter.js";
import type { Session } from "../../engine/session/session.js";
import type { Report } from "../../engine/session/stage.js";
import { VIOLATION } from "../summary/totals.js";

/** A bot may give this many commands that are accepted but spend no tick, such as `look`, between two ticks. */
const MAX_FREE_COMMANDS = 100;

const NO_HELP = "A bot plays unassisted, so it may not cheat, ask for hints, go back or save.";

/** The game, less the commands that would mark a run as assisted. */
export function unassisted(game: Game): Game {
  const { commands } = game;
  const interpret: typeof commands.interpret = (world, line) => {
    const reply = commands.interpret(world, line);
    return reply.kind === "edit" || (reply.kind === "query" && reply.assists) ? refuse(NO_HELP) : reply;
  };
  return { ...game, commands: { ...commands, interpret } };
}

/** One game between a bot and a session of an `unassisted` game. It answers as `play` does, within limits. */
export class Referee {
  refusals = 0;
  forfeited = false;
  /** The start of a command whose rest is awaited. */
  unfinished: string | undefined;
  private readonly conversation: Conversation;
  private sinceTick = { tick: 0, refusals: 0, free: 0 };

  constructor(
    private readonly session: Session,
    private readonly maxRefusals: number,
  ) {
    this.conversation = new Conversation(session);
  }

  async open(): Promise<Report> {
    return this.halted(await this.session.open());
  }

  /** Undefined for a line that `play --json` does not answer: a blank one, or a part of a command. */
  async answer(line: string): Promise<Report | undefined> {
    const { report } = await this.respond(line);
    if (report === undefined) {
      this.unfinished ??= line.trim() || undefined;
      return undefined;
    }
    this.unfinished = undefined;
    if (!report.ok) this.refusals++;
    const excess = report.outcome === null ? this.excess(report) : undefined;
    if (excess === undefined) return this.halted(report);
    this.forfeited = true;
    await this.session.play({ kind: "quit" });
    return this.session.report(report.command, report.ok, said(`${report.text}\nThe game is forfeited: ${excess}.`));
  }

  private respond(line: string): Response | Promise<Response> {
    const [verb] = line.trim().toLowerCase().split(/\s/, 1);
    if (!COMMON_COMMANDS.includes(verb)) return this.conversation.answer(line);
    this.conversation.dropQuestion();
    return { report: this.session.report(verb, false, said(`${quote(verb)} is refused. ${NO_HELP}`)) };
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
    const { violation, run } = this.session;
    return violation === undefined ? report : { ...report, outcome: VIOLATION, legal: [], seed: run.seed };
  }
}
