import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { counted } from "../../core/words.js";
import { WATCHING_SPEED } from "../../engine/session/live-stage.js";
import type { Report, Stage } from "../../engine/session/stage.js";
import { stdio } from "../../host/stdio.js";
import type { LineSource } from "../../scenario/line-source.js";
import { showPlain } from "../../terminal/plain.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { endWithPipe, note, print, printJson, whenPipeCloses, write } from "../output.js";
import { scriptOf, submitAll } from "./live-input.js";
import type { LiveFlags, Start } from "./live-start.js";

export type ViewName = "web" | "screen" | "plain";

export function chooseView(mode: string, flags: LiveFlags): ViewName {
  if (flags.web) return "web";
  const terminal = stdio.stdin.isTTY && stdio.stdout.isTTY && process.env.TERM !== "dumb";
  const scrolls = flags.plain || flags.json || flags.quiet || flags.traceLocks;
  if (flags.screen && !terminal)
    throw new InputError("--screen needs a terminal. Leave it out to play through a pipe.");
  return terminal && !scrolls && (mode !== "play" || flags.realtime || flags.screen) ? "screen" : "plain";
}

/** Shows the run until it is over, and says how it ended. */
export async function show(view: ViewName, stage: Stage, { game, commands }: Start, flags: LiveFlags): Promise<void> {
  if (view === "web") return showInBrowser(stage, commands, flags);
  let last: Report | undefined;
  stage.listen({
    report(report) {
      last = report;
    },
  });
  const { mode, title, seed } = stage.status();
  const hasResult = mode === "replay" || (flags.record ?? flags.series) !== undefined;
  // Nobody should be left typing moves that get no answer.
  if (!hasResult || (mode === "play" && stdio.stdin.isTTY)) endWithPipe();
  else if (!flags.realtime) whenPipeCloses(() => stage.setSpeed(Number.POSITIVE_INFINITY));
  const talkative = !flags.json && !flags.quiet;
  if (view === "plain" && talkative && mode !== "play") await print(`${title}, seed ${seed}`);
  else if (flags.seed === undefined && (mode === "play" || !talkative) && mode !== "replay")
    note(`${title}, seed ${seed}`);

  const result =
    view === "screen" ? await showFullScreen(stage, game, commands) : await showScrolling(stage, game, commands, flags);
  if (!flags.json && last !== undefined) await sayGoodbye(view, stage, last, game, talkative);
  if (result === "interrupted") throw new Exit(INTERRUPTED);
}

async function sayGoodbye(view: ViewName, stage: Stage, last: Report, game: Game, talkative: boolean): Promise<void> {
  const { mode } = stage.status();
  if (view === "screen" && last.text !== "") await print(last.text);
  if (mode !== "play" || view === "screen") await print(`${talkative ? "\n" : ""}${closingLine(stage, last)}`);
  else if (last.outcome === null && game.commands.farewell !== undefined) await print(game.commands.farewell);
}

function closingLine(stage: Stage, { tick, outcome, digest }: Report): string {
  const { title, seed, mode } = stage.status();
  const end = outcome === null ? "stopped" : outcome.length > 1 ? outcome : `${outcome} wins`;
  return `${title}: ${end} after ${counted(tick, "tick")} (seed ${seed}, digest ${digest}${mode === "replay" ? ", verified" : ""})`;
}

async function showScrolling(
  stage: Stage,
  game: Game,
  commands: LineSource | undefined,
  flags: LiveFlags,
): ReturnType<typeof showPlain> {
  const playing = stage.status().mode === "play";
  const interactive = playing && stdio.stdin.isTTY && stdio.stdout.isTTY && !flags.json;
  return showPlain(stage, {
    json: flags.json === true,
    quiet: flags.quiet === true,
    script: playing && (commands !== undefined || !interactive) ? scriptOf(commands, !interactive) : undefined,
    echoesItself: stdio.stdin.isTTY && commands === undefined,
    interactive,
    wrap: interactive ? (await import("../../terminal/wrapped.js")).wrapped : undefined,
    annotate: game.commands.annotate,
    write,
    trace: flags.traceLocks ? (flags.json ? (text) => void stdio.stderr.write(text) : write) : undefined,
  });
}

async function showFullScreen(
  stage: Stage,
  game: Game,
  commands: LineSource | undefined,
): ReturnType<typeof showPlain> {
  const { showScreen } = await import("../../terminal/screen/screen.js");
  const shown = showScreen(stage, game.commands.annotate);
  const [result] = await Promise.all([shown, submitAll(stage, commands)]);
  return result;
}

async function showInBrowser(stage: Stage, commands: LineSource | undefined, flags: LiveFlags): Promise<void> {
  const { serveStage } = await import("../../web/server.js");
  const server = await serveStage(stage, { port: flags.port, staysPaused: flags.to === 0 });
  const { title, seed, clocked } = stage.status();
  // In stepped play the clock only shows a replay, or the rest of a game that the player is out of.
  if (!clocked && flags.speed === undefined) stage.setSpeed(WATCHING_SPEED);
  // Scrubbing passes the same ending again and again.
  const said = new Set<string>();
  const isNews = (text: string): boolean => said.size < said.add(text).size;
  try {
    stage.listen({
      async report({ label: _label, opens: _opens, past, ...report }) {
        if (flags.json) return past === "retold" ? undefined : printJson(report);
        if (report.outcome !== null && isNews(report.digest)) await print(closingLine(stage, report));
      },
      change() {
        const { broken } = stage.status();
        if (broken !== undefined && isNews(broken)) note(`warren: ${broken}\nThe page stays open, to be looked into.`);
      },
    });
    (flags.json ? note : print)(`${title}, seed ${seed}. Open ${server.url} in a browser. Ctrl-C stops the server.`);
    await stage.begin();
    await submitAll(stage, commands);
    await stage.failed;
  } finally {
    await server.close();
  }
}
