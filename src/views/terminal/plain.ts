import type { Commands } from "../../core/commands.js";
import { printable } from "../../core/words.js";
import { withoutComment } from "../../match/lines.js";
import type { PackedReport } from "../../match/packed-report.js";
import type { LockSpan, Report } from "../../match/protocol.js";
import type { RemoteSeat } from "../../match/remote.js";
import type { DrawnMap } from "./drawn-map.js";
import { jsonLine } from "./json-line.js";
import { askAtTerminal } from "./prompt.js";
import { traceLines } from "./trace-lines.js";

interface PlainOptions {
  readonly json: boolean;
  /** Print nothing but a trace or, in JSON, the last line. */
  readonly quiet: boolean;
  /** Lines that were not typed here: a file's commands, or a pipe's. */
  readonly script?: AsyncIterable<string>;
  /** The script is being typed at a terminal, which shows it already. */
  readonly echoesItself?: boolean;
  /** After the script, ask a person. */
  readonly interactive?: boolean;
  /** The game's, for that person's answers. */
  readonly annotate?: Commands<unknown>["annotate"];
  /** Breaks prose into lines that fit that person's window. */
  wrap?(text: string): string;
  /** May return a promise, to be waited for when the reader is slow. */
  write(text: string): void | Promise<void>;
  /** Takes a line for each turn with the lock. */
  trace?(text: string): void | Promise<void>;
}

/** Shows a run as a scroll of text or JSON lines, until it ends or the player's input does. */
export async function showPlain(seat: RemoteSeat, options: PlainOptions): Promise<"ended" | "left" | "interrupted"> {
  const { json, quiet, trace, wrap = (text) => text } = options;
  const { mode, clocked } = seat.status;
  let write = options.write;
  let echoing = mode === "play" && clocked;
  let last: Report | undefined;
  let map: DrawnMap | undefined;
  const showAnswer = async (command: string, text: string): Promise<void> => {
    if (options.annotate !== undefined)
      return write(wrap(options.annotate(text, seat.frames.frame({ maxPlaces: 1000 }).scene)));
    if (command.toLowerCase() !== "map") return write(wrap(text));
    map ??= new (await import("./drawn-map.js")).DrawnMap(seat);
    return write(map.insteadOf(text));
  };
  seat.listen({
    report(report) {
      last = report;
      if (quiet) return json || !report.trace?.length ? undefined : write(`${traceLines(report).join("\n")}\n`);
      if (json) return writeJson(report, write);
      const text = textOf(report, mode, echoing);
      return options.interactive && report.ok && report.command !== null
        ? showAnswer(report.command, text)
        : write(wrap(text));
    },
    locks:
      trace &&
      ((spans) =>
        trace(
          spans
            .toSorted((a, b) => a.heldMs - b.heldMs)
            .map(spanLine)
            .join(""),
        )),
  });

  const play = async (): Promise<"left" | "interrupted"> => {
    // In real time a command is echoed with its answer, which may come some ticks later.
    await feed(seat, options, json || clocked ? undefined : write);
    await seat.drained();
    await seat.turn();
    if (!options.interactive || seat.status.outcome !== null) return "left";
    echoing = false;
    const terminal = askAtTerminal(seat);
    write = terminal.writeAbove;
    void Promise.race([seat.ended, seat.match.failed]).then(terminal.close, terminal.close);
    return terminal.done;
  };

  try {
    await Promise.race([seat.match.failed, seat.match.begin()]);
    const ended = seat.ended.then(() => "ended" as const);
    const result = await Promise.race([seat.match.failed, ended, ...(mode === "play" ? [play()] : [])]);
    return result === "left" && seat.status.outcome !== null ? "ended" : result;
  } finally {
    if (quiet && json && last !== undefined) await writeJson({ ...last, seed: seat.status.seed }, options.write);
  }
}

/** Submits each line in turn, and echoes it after the prompt so that the output reads as a transcript. */
async function feed(
  seat: RemoteSeat,
  { script, echoesItself, interactive }: PlainOptions,
  echo: PlainOptions["write"] | undefined,
): Promise<void> {
  if (script === undefined || seat.status.outcome !== null) return;
  // The prompt comes before the line is read, since a program at the other end of the pipe may be waiting for it.
  const prompt = (): void | Promise<void> => echo?.(seat.status.prompt ?? "");
  await prompt();
  for await (const line of script) {
    if (withoutComment(line) === "") continue;
    if (!echoesItself) await echo?.(`${printable(line.trim().slice(0, 200))}\n`);
    await seat.submit(line);
    // Without a clock, a move waits only for bots.
    if (!seat.status.clocked) await seat.drained();
    await seat.turn();
    if (seat.status.outcome !== null) return;
    await prompt();
  }
  // The line editor draws its own prompt over this one.
  if (!interactive) await echo?.("\n");
}

async function writeJson({ eventText, ...report }: PackedReport, write: PlainOptions["write"]): Promise<void> {
  if (eventText === undefined) return write(jsonLine(report));
  const { events: _, ...rest } = report;
  await write(`${jsonLine(rest).trimEnd().slice(0, -1)},"events":[`);
  for (const [index, piece] of eventText.entries()) await write(`${index === 0 ? "" : ","}${Buffer.from(piece)}`);
  await write("]}\n");
}

function textOf({ tick, command, text, state, outcome, trace }: Report, mode: string, echoing: boolean): string {
  const lines = [text, state === undefined ? "" : `state: ${JSON.stringify(state)}`].filter((line) => line !== "");
  // A game's farewell is its last line.
  if (outcome !== null) lines.reverse();
  if (trace?.length) lines.unshift(traceLines({ tick, trace }).join("\n"));
  if (mode === "play") {
    if (echoing && command !== null) lines.unshift(`> ${command}`);
  } else if (tick > 0 && (lines.length > 0 || command !== null)) {
    lines.unshift(`\n-- Tick ${tick}${command === null ? "" : `: ${command}`} --`);
  }
  return lines.length === 0 ? "" : `${printable(lines.join("\n"))}\n`;
}

function spanLine(span: LockSpan): string {
  const { thread, access, step = access, tick, askedMs, heldMs, releasedMs, denied } = span;
  const micros = (ms: number): string => `${Math.round(ms * 1000)} µs`.padStart(9);
  const when = `${heldMs.toFixed(3).padStart(10)} ms`;
  const times = `waited ${micros(heldMs - askedMs)}, ${denied ? "and never got it" : `held ${micros(releasedMs - heldMs)}`}`;
  return `lock ${when}  tick ${tick}  ${thread.padEnd(11)}  ${step.padEnd(5)}  ${times}\n`;
}
