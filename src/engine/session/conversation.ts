import { COMMON_COMMANDS, type Reply } from "../../core/commands.js";
import { InputError } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import type { Move } from "../history/step.js";
import type { Files } from "../host.js";
import { startedRun } from "../local-run.js";
import { said, together } from "./reporter.js";
import type { Session } from "./session.js";
import type { Report } from "./stage.js";

export const MAX_COMMAND_LENGTH: number = 64 * 1024;

/** In a game's help: a line about `save`, or its place in a list. */
const OFFER_TO_SAVE = /^ *save FILE\b.*\n|(,| or) save FILE\b/gm;

/** What came of a typed line. */
export interface Response {
  /** Absent for a blank line, a question, and a move that was held. */
  readonly report?: Report;
  /** The line is a move, and was left for its tick. */
  readonly held?: boolean;
  /** The player will want time to read. */
  readonly pauses?: boolean;
  /** The line went on with this further command. */
  readonly rest?: string;
}

interface Allowed {
  /** Where `save` writes. Without it, `save` is refused. */
  readonly files?: Files;
  /** The user's own files, which a saved game needs again. */
  readonly load?: readonly string[];
  /** The caller will submit a response's `rest`. */
  readonly chaining?: boolean;
}

/** A line without its comment. In "go cell #2" there is none. */
export function withoutComment(line: string): string {
  return line.replace(/^\s*#.*|(^|\s)(#(?!\d)|\/\/).*/s, "").trim();
}

/** Turns a human's lines into a session's moves. */
export class Conversation {
  /** A command that waits for the rest of its answers. */
  private unfinished: { readonly line: string; readonly prompt: string } | undefined;

  constructor(
    private readonly session: Session,
    private readonly allowed: Allowed = {},
  ) {}

  /** Null when no command can be given. */
  get prompt(): string | null {
    const { run, human } = this.session;
    if (!human || !run.isIn()) return null;
    return this.unfinished?.prompt ?? run.game.commands.prompt?.(run.number) ?? "> ";
  }

  /** The start of a command that waits for its answers. */
  get unfinishedLine(): string | undefined {
    return this.unfinished?.line;
  }

  dropQuestion(): void {
    this.unfinished = undefined;
  }

  /** With `holdMoves`, a line that would spend a tick does nothing yet. */
  async answer(typed: string, holdMoves = false): Promise<Response> {
    const { session } = this;
    if (typed.length > MAX_COMMAND_LENGTH) {
      this.dropQuestion();
      return this.refusal(`${typed.slice(0, 40)}...`, "That line is longer than 64 KiB, the limit for a command.");
    }
    const words = withoutComment(typed).replace(/\s+/g, " ");
    if (words === "") return {};
    const line = this.unfinished === undefined ? words : `${this.unfinished.line} ${words}`;
    const common = this.unfinished === undefined ? await this.answerCommon(line, typed) : undefined;
    if (common !== undefined) return common;
    if (session.run.outcome !== null)
      return this.refusal(line, "The game is over. `undo` or `restart` takes it up again.");
    if (session.isBroken) return this.refusal(line, "The run cannot go on from a broken invariant.");
    const reply = this.interpret(line.toLowerCase());
    if (reply.rest !== undefined && !this.allowed.chaining) {
      this.dropQuestion();
      return this.refusal(line, "Give one command a line.");
    }
    if (reply.kind === "move" && holdMoves) return { held: true };
    this.unfinished = reply.kind === "question" ? { line, prompt: reply.prompt } : undefined;
    return { ...(await this.carryOut(line, reply)), rest: reply.rest };
  }

  /** A line may list moves between commas, as `check` prints a walkthrough. */
  private interpret(line: string): Reply {
    const { game, world } = this.session.run;
    const [, first, rest] = /^(.*?), ?([a-z].*|)$/.exec(line) ?? [];
    const reply = first === undefined ? undefined : game.commands.interpret(world, first);
    if (reply?.kind === "move" && reply.rest === undefined) return { ...reply, rest: rest || undefined };
    const whole = game.commands.interpret(world, line);
    return whole.kind === "refusal" && reply?.kind === "refusal" ? reply : whole;
  }

  private async carryOut(line: string, reply: Reply): Promise<Response> {
    const { session } = this;
    switch (reply.kind) {
      case "question":
        return {};
      case "refusal":
        return { report: session.report(line, false, said(reply.text)) };
      case "query": {
        if (reply.assists) session.markAssisted();
        const text = session.remote ? reply.text.replace(OFFER_TO_SAVE, "") : reply.text;
        return { report: session.report(line, true, said(text)), pauses: reply.pauses };
      }
      case "edit":
        session.markAssisted();
        return { report: await session.playCommand(line, { kind: "edit", values: reply.values }) };
      case "quit":
        return { report: await session.playCommand(line, { kind: "quit" }) };
      case "move":
        if (!session.run.isIn()) return this.refusal(line, "You are out of the game.");
        return { report: await session.playCommand(line, { kind: "tick", command: reply.intent }) };
    }
  }

  private async answerCommon(line: string, typed: string): Promise<Response | undefined> {
    const [verb, ...more] = line.toLowerCase().split(" ");
    if (!COMMON_COMMANDS.includes(verb)) return undefined;
    if (verb === "save") return this.save(line, withoutComment(typed).slice(verb.length).trim());
    if (more.length > 0) return this.refusal(line, `Type "${verb}" by itself.`);
    return verb === "undo" || verb === "restart" ? this.goBack(line, verb) : this.hint(line);
  }

  private async goBack(line: string, verb: "undo" | "restart"): Promise<Response> {
    const { session } = this;
    const { history } = session;
    const byHuman = (step: Move): boolean => step.kind !== "tick" || (step.command !== undefined && !step.idle);
    const target = verb === "restart" ? 0 : history.moves().slice(0, history.position).findLastIndex(byHuman);
    if (target < 0) return this.refusal(line, "There is nothing to undo.");
    await session.takeBack(target);
    if (verb === "undo") session.markAssisted();
    const news = verb === "undo" ? `Undone. It is tick ${session.run.number} again.` : "You start again.";
    return { report: session.report(line, true, said(`${news}\n${session.opening().text}`)), pauses: true };
  }

  private async hint(line: string): Promise<Response> {
    const { session } = this;
    const { game, scenario, seed } = session.run;
    const analysis = await game.analysis?.();
    if (analysis?.hint === undefined || !session.run.isIn()) return this.refusal(line, "There is no hint to give.");
    const copy = startedRun(game, scenario, seed);
    copy.restore(session.run.save());
    const advice = analysis.hint(copy);
    session.markAssisted();
    return { report: session.report(line, true, said(advice)), pauses: true };
  }

  private async save(line: string, file: string): Promise<Response> {
    const { session } = this;
    const { files, load = [] } = this.allowed;
    const path = file.replace(/^(["'])(.*)\1$/, "$2");
    if (files === undefined)
      return this.refusal(line, "A game cannot be saved to a file from here. Download its recording instead.");
    if (path === "") return this.refusal(line, "Save to which file? Try `save my-game.jsonl`.");
    try {
      const command = await files.saveRecording(path, (write) => session.export(write), load);
      return this.ownAnswer(line, true, `Saved ${counted(session.lastTick, "tick")}. To go on from here: ${command}`);
    } catch (error) {
      if (error instanceof InputError) return this.refusal(line, error.message);
      throw error;
    }
  }

  private refusal(line: string, text: string): Response {
    return this.ownAnswer(line, false, text);
  }

  private ownAnswer(line: string, ok: boolean, text: string): Response {
    const { game, world, outcome } = this.session.run;
    const reminder = outcome === null ? game.commands.reminder?.(world) : undefined;
    return { report: this.session.report(line, ok, together([said(text), said(reminder ?? "")])) };
  }
}
