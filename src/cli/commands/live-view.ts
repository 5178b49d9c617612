import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { aligned, counted } from "../../core/words.js";
import { stdio } from "../../host/stdio.js";
import type { Report } from "../../match/protocol.js";
import type { RemoteSeat } from "../../match/remote.js";
import type { LineSource } from "../../scenario/line-source.js";
import { showPlain } from "../../views/terminal/plain.js";
import { traceLines } from "../../views/terminal/trace-lines.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { endWithPipe, note, print, printJson, whenPipeCloses, write } from "../output.js";
import { scriptOf, submitAll } from "./live-input.js";
import type { LiveFlags, Start } from "./live-start.js";

export type ViewName = "web" | "screen" | "plain";

export function chooseView(mode: string, flags: LiveFlags, viewers: number): ViewName {
  if (flags.web) return "web";
  const terminal = stdio.stdin.isTTY && stdio.stdout.isTTY && process.env.TERM !== "dumb";
  const scrolls = flags.plain || flags.json || flags.quiet || flags.traceLocks || flags.trace.length > 0 || viewers > 1;
  if (flags.screen && !terminal)
    throw new InputError("--screen needs a terminal. Leave it out to play through a pipe.");
  return terminal && !scrolls && (mode !== "play" || flags.realtime || flags.screen) ? "screen" : "plain";
}

/** Shows the run until it is over, and says how it ended. */
export async function show(
  view: ViewName,
  seats: readonly RemoteSeat[],
  { game, commands }: Start,
  flags: LiveFlags,
): Promise<void> {
  if (view === "web") return showInBrowser(seats, commands, flags);
  const [seat] = seats;
  let last: Report | undefined;
  seat.listen({
    report(report) {
      last = report;
    },
  });
  const { mode } = seat.status;
  const hasResult = mode === "replay" || (flags.record ?? flags.series ?? flags.agents) !== undefined;
  // Nobody should be left typing moves that get no answer.
  if (!hasResult || (mode === "play" && stdio.stdin.isTTY)) endWithPipe();
  else if (!flags.realtime) whenPipeCloses(() => void seat.request({ type: "speed", speed: "max" }));
  const talkative = !flags.json && !flags.quiet;
  if (view === "plain" && talkative && mode !== "play") await print(titleOf(seat));
  else if (flags.seed === undefined && (mode === "play" || !talkative) && mode !== "replay") note(titleOf(seat));
  if (seats.length > 1) {
    await showToSeveral(seats, commands, flags);
    if (!flags.json && last !== undefined) await print(closingLine(seats, last));
    return;
  }

  const result =
    view === "screen" ? await showFullScreen(seat, game, commands) : await showScrolling(seat, game, commands, flags);
  if (!flags.json && last !== undefined) await sayGoodbye(view, seat, last, game, talkative);
  if (result === "interrupted") throw new Exit(INTERRUPTED);
}

function titleOf({ status: { title, seed } }: RemoteSeat): string {
  return seed === undefined ? `${title}, with a seed that is told at the end` : `${title}, seed ${seed}`;
}

async function showToSeveral(
  seats: readonly RemoteSeat[],
  commands: LineSource | undefined,
  flags: LiveFlags,
): Promise<void> {
  const { showShared } = await import("../../views/terminal/shared.js");
  const json = flags.json === true;
  await showShared(seats, { json, lines: scriptOf(commands, true), prompts: stdio.stdin.isTTY && !json, write });
}

async function sayGoodbye(
  view: ViewName,
  seat: RemoteSeat,
  last: Report,
  game: Game,
  talkative: boolean,
): Promise<void> {
  const { mode } = seat.status;
  if (view === "screen" && last.text !== "") await print(last.text);
  if (mode !== "play" || view === "screen") await print(`${talkative ? "\n" : ""}${closingLine([seat], last)}`);
  else if (last.outcome === null && game.commands.farewell !== undefined) await print(game.commands.farewell);
}

/** One viewer is told how it ended for them, and several how the run did. */
function closingLine(seats: readonly RemoteSeat[], { tick, digest, ...report }: Report): string {
  const { title, seed, mode, runOutcome, seat } = seats[0].status;
  const [outcome, name] = seats.length > 1 ? [runOutcome, undefined] : [report.outcome, seat];
  const own = name !== undefined && (outcome === "won" || outcome === "lost") ? ` as ${name}` : "";
  const end = outcome === null ? "stopped" : outcome.length > 1 ? outcome + own : `${outcome} wins`;
  const facts = seed === undefined ? "" : ` (seed ${seed}, digest ${digest}${mode === "replay" ? ", verified" : ""})`;
  return `${title}: ${end} after ${counted(tick, "tick")}${facts}`;
}

async function showScrolling(
  seat: RemoteSeat,
  game: Game,
  commands: LineSource | undefined,
  flags: LiveFlags,
): ReturnType<typeof showPlain> {
  const playing = seat.status.mode === "play";
  const interactive = playing && stdio.stdin.isTTY && stdio.stdout.isTTY && !flags.json;
  return showPlain(seat, {
    json: flags.json === true,
    quiet: flags.quiet === true,
    script: playing && (commands !== undefined || !interactive) ? scriptOf(commands, !interactive) : undefined,
    echoesItself: stdio.stdin.isTTY && commands === undefined,
    interactive,
    wrap: interactive ? (await import("../../views/terminal/wrapped.js")).wrapped : undefined,
    annotate: game.commands.annotate,
    write,
    trace: flags.traceLocks ? (flags.json ? (text) => void stdio.stderr.write(text) : write) : undefined,
  });
}

async function showFullScreen(
  seat: RemoteSeat,
  game: Game,
  commands: LineSource | undefined,
): ReturnType<typeof showPlain> {
  const { showScreen } = await import("../../views/terminal/screen/screen.js");
  const shown = showScreen(seat, game.commands.annotate);
  const [result] = await Promise.all([shown, submitAll(seat, commands)]);
  return result;
}

async function showInBrowser(
  seats: readonly RemoteSeat[],
  commands: LineSource | undefined,
  flags: LiveFlags,
): Promise<void> {
  const { serveSeats } = await import("../../views/web/server.js");
  const server = await serveSeats(seats, { port: flags.port, host: flags.listen, staysPaused: flags.to === 0 });
  const [seat] = seats;
  // Scrubbing passes the same ending again and again.
  const said = new Set<string>();
  const isNews = (text: string): boolean => said.size < said.add(text).size;
  try {
    for (const each of seats) {
      each.listen({
        async report({ label: _label, opens: _opens, past, ...report }) {
          if (flags.json) return past === "retold" ? undefined : printJson(report);
          for (const line of past === undefined ? traceLines(report) : []) await print(line);
          const isEnd = report.outcome !== null && !each.status.hasLeft;
          if (isEnd && report.digest && isNews(report.digest)) await print(closingLine(seats, report));
        },
      });
    }
    seat.listen({
      change() {
        const { broken } = seat.match;
        if (broken !== undefined && isNews(broken)) note(`warren: ${broken}\nThe page stays open, to be looked into.`);
      },
    });
    if (server.warning !== undefined) note(server.warning);
    (flags.json ? note : print)(invitation(seats, server.urls));
    await seat.match.begin();
    await submitAll(seat, commands);
    await seat.match.failed;
  } finally {
    await server.close();
  }
}

function invitation(seats: readonly RemoteSeat[], urls: readonly string[]): string {
  const title = titleOf(seats[0]);
  if (seats.length === 1) return `${title}. Open ${urls[0]} in a browser. Ctrl-C stops the server.`;
  return [
    `${title}. Each player opens one secret address in a browser:`,
    ...aligned(seats.map(({ status }, at) => [`  ${status.seat}:`, urls[at]])),
    "The game starts when all are there. Ctrl-C stops the server.",
  ].join("\n");
}
