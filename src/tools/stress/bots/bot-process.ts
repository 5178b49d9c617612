import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { InputError, RunFailure } from "../../../core/errors.js";
import { quote } from "../../../core/words.js";
import { watchForHang } from "../../../engine/threads/watchdog.js";
import { killShell, NOT_RUN, startShell } from "../../../host/shell.js";
import { MAX_COMMAND_LENGTH } from "../../../match/lines.js";
import { LineSource, OVERLONG } from "../../../scenario/line-source.js";

/** How long a bot has to leave by itself, once its input or its output has ended. */
const GRACE_MS = 2000;
const MAX_STDERR_LENGTH = 2000;
const MAX_STDERR_LINES = 12;
/** Blank lines and parts of a command get no answer. A flood of them would leave no time for the watchdog. */
const MAX_UNANSWERED_LINES = 1000;

/** The bot has stopped playing. The message follows "it": "exited with status 1". */
class BotLost extends Error {
  constructor(
    message: string,
    readonly how: "unstarted" | "left" | "stalled" | "broken",
  ) {
    super(message);
  }
}

/** Where a game stands, for the message if its bot fails. */
interface Moment {
  readonly tick: number;
  /** Absent while it is a secret. */
  readonly seed: number | undefined;
  /** The start of a command whose rest is awaited. */
  readonly unfinished: string | undefined;
}

/** A user's program, spoken to a line at a time. Every wait for it is bounded, and so is all that is kept of it. */
export class BotProcess {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: LineSource;
  /** Resolves when it has ended, and its last words have been read. */
  private readonly gone: Promise<unknown>;
  private readonly stopWatching: () => void;
  private loss: BotLost | undefined;
  private stderr = "";
  private sent = 0;
  private unanswered = 0;
  private heard = false;
  private waiting = false;

  constructor(
    private readonly command: string,
    patienceMs: number,
  ) {
    const child = startShell(command);
    this.child = child;
    this.lines = new LineSource(child.stdout, "Its output");
    this.gone = new Promise((resolve) => child.once("close", resolve));
    child.on("error", (error) => this.giveUp(new BotLost(`could not be started: ${error.message}`, "unstarted")));
    child.on("exit", () => killShell(this.child));
    // A bot that has died is found out by the end of its output, which comes with its status.
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-MAX_STDERR_LENGTH);
    });
    const stall = (waitedMs: number): void => {
      const what = child.stdin.writableNeedDrain ? "read none of its input" : "gave no command";
      this.giveUp(new BotLost(`${what} for ${waitedMs / 1000} s`, "stalled"));
    };
    // Only a line sent is progress, so that a trickle of blank lines is a stall too. The first answer includes start-up.
    const progress = (): string | undefined => (this.waiting ? `${this.sent} ${this.heard}` : undefined);
    this.stopWatching = watchForHang(progress, () => (this.heard ? patienceMs : 2 * patienceMs), stall);
  }

  /** The end of its standard error. */
  private get lastWords(): string[] {
    const text = this.stderr.trimEnd();
    return text === "" ? [] : text.split(/\r?\n/).slice(-MAX_STDERR_LINES);
  }

  /** As a line of JSON. */
  send(value: object): void {
    this.sent++;
    this.unanswered = 0;
    this.child.stdin.write(`${JSON.stringify(value)}\n`);
  }

  /** Its next line, or else an error that says how it failed. */
  answer(moment: Moment): Promise<string> {
    return this.receive().catch((error) => {
      throw error instanceof BotLost ? this.blame(error, moment) : error;
    });
  }

  /** A line that is too long is never held whole, and comes back as one that is just too long. */
  private async receive(): Promise<string> {
    if (++this.unanswered > MAX_UNANSWERED_LINES) throw new BotLost("sent line after line, and no command", "broken");
    this.waiting = true;
    try {
      if (this.child.stdin.writableNeedDrain) await this.drained();
      const line = await this.lines.next(MAX_COMMAND_LENGTH).catch(() => {
        throw new BotLost("sent something that cannot be read as text", "broken");
      });
      if (this.loss !== undefined) throw this.loss;
      if (line === undefined) throw await this.ending();
      this.heard = true;
      return line === OVERLONG ? ".".repeat(MAX_COMMAND_LENGTH + 1) : line;
    } finally {
      this.waiting = false;
    }
  }

  /** Ends its input, lets it finish, and then kills whatever is left of it. */
  async close(): Promise<void> {
    this.stopWatching();
    this.child.stdin.end();
    // What it still prints is dropped, so that it is not held up by a full pipe.
    this.child.stdout.resume();
    await this.grace();
    killShell(this.child);
    await this.grace();
  }

  private blame({ message, how }: BotLost, { tick, seed, unfinished }: Moment): Error {
    const { command, lastWords } = this;
    const said =
      lastWords.length === 0 ? [] : ["Its standard error ended with:", ...lastWords.map((line) => `  ${line}`)];
    const when = seed === undefined ? `tick ${tick}` : `tick ${tick} of seed ${seed}`;
    const lines = [`The bot ${quote(command)} failed after ${when}: it ${message}.`, ...said];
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

  private drained(): Promise<void> {
    const { stdin } = this.child;
    return new Promise((resolve) => {
      const wake = (): void => {
        stdin.off("drain", wake).off("close", wake);
        resolve();
      };
      stdin.on("drain", wake).on("close", wake);
    });
  }

  private async ending(): Promise<BotLost> {
    this.stopWatching();
    await this.grace();
    const { exitCode, signalCode } = this.child;
    if (signalCode !== null) return new BotLost(`was ended by ${signalCode}`, "broken");
    if (exitCode === null) return new BotLost("closed its standard output", "left");
    if (!this.heard && NOT_RUN.includes(exitCode)) return new BotLost("could not be started", "unstarted");
    return new BotLost(`exited with status ${exitCode}`, exitCode === 0 ? "left" : "broken");
  }

  private grace(): Promise<unknown> {
    return Promise.any([this.gone, delay(GRACE_MS, undefined, { ref: false })]);
  }

  private giveUp(loss: BotLost): void {
    this.loss ??= loss;
    killShell(this.child);
    this.child.stdin.destroy();
    this.lines.close();
  }
}
