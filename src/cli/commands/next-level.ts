// What follows a win: its length against the shortest, and the scenario's `next`.
import { createInterface } from "node:readline";
import { InputError } from "../../core/errors.js";
import { printable } from "../../core/words.js";
import { commandLine } from "../../host/command-line.js";
import { isSameFile } from "../../host/files.js";
import { stdio } from "../../host/stdio.js";
import type { RemoteMatch } from "../../match/remote.js";
import { hasWonLevel, movesAgainst } from "../../match/win.js";
import { type Stage, stagesAfter } from "../../scenario/chain.js";
import { Exit, INTERRUPTED } from "../exit-status.js";
import { note, print } from "../output.js";
import { furtherName } from "./further-files.js";
import type { LiveFlags, Start } from "./live-start.js";

/** The player waits for this search, so it gets less time than a page's. */
const SHORTEST_MS = 3000;

/** A recording opens even if its chain is broken. It does not know where its file was, so it looks beside itself. */
export async function levelsAfter(start: Start, argument: string | undefined, flags: LiveFlags): Promise<Stage[]> {
  const first = { argument: argument ?? (flags.resume as string), game: start.game, scenario: start.scenario };
  const levels = await stagesAfter(first, flags.load).catch((error) => {
    if (start.recording === undefined || !(error instanceof InputError)) throw error;
    note(`Note: The next level, ${start.scenario.next}, cannot be reached from this recording.`);
    return [];
  });
  for (const written of [flags.record, flags.series, flags.agents]) {
    if (written !== undefined && levels.some(({ argument }) => isSameFile(argument, written)))
      throw new InputError(`${written} is a later level. Choose another name to write to.`);
  }
  return levels;
}

/** `--set`, the seats and `--resume` are about the first level only, and each later one is written to files of its own. */
export function flagsForNext(flags: LiveFlags): LiveFlags {
  const [record, series] = [flags.record, flags.series].map((path) => path && furtherName(path));
  return { ...flags, set: [], as: undefined, seat: [], resume: undefined, force: false, record, series };
}

/** Ends a game in the terminal. Returns the level to go on to, if a person has won and wants to. */
export async function afterGame(
  { game, plan, seats }: RemoteMatch,
  next: Stage | undefined,
  { json, load }: LiveFlags,
): Promise<Stage | undefined> {
  const [{ status }] = seats;
  const { scenario, seed } = plan;
  if (json || seats.length > 1 || !(await hasWonLevel(game, scenario, status))) return undefined;
  if (stdio.stdin.isTTY && stdio.stdout.isTTY) {
    const { shortestOnThread } = await import("../../tools/check/check.js");
    const shortest = await shortestOnThread(game, { scenario, seed, load, timeMs: SHORTEST_MS });
    await print(movesAgainst(status.tick, shortest, status.assisted));
    if (next !== undefined && (await agrees(`Go on to ${next.scenario.name}? [Y/n] `))) return next;
  }
  if (next !== undefined) note(`To play the next level: ${commandLine(["play", next.argument], { load })}`);
  return undefined;
}

/** Asks until the answer is clear. The end of the input is a no. */
async function agrees(question: string): Promise<boolean> {
  const editor = createInterface({ input: stdio.stdin, output: stdio.stdout, prompt: printable(question) });
  let isInterrupted = false;
  editor.on("SIGINT", () => {
    isInterrupted = true;
    editor.close();
  });
  try {
    editor.prompt();
    for await (const line of editor) {
      if (/^(y|yes|next|)$/i.test(line.trim())) return true;
      if (/^(n|no|q|quit)$/i.test(line.trim())) return false;
      editor.prompt();
    }
  } finally {
    editor.close();
  }
  await print("");
  if (isInterrupted) throw new Exit(INTERRUPTED);
  return false;
}
