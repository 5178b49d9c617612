import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { printable } from "../core/words.js";
import { errorCode } from "../host/files.js";
import { ownsProcess, stdio } from "../host/stdio.js";
import { jsonLine } from "../views/terminal/json-line.js";

const LONG_TEXT = 16_384;

/** Whether an error of standard output only says that its reader has gone, as `head` does when it has had enough. */
export function isClosedPipe(error: unknown): boolean {
  return ["EPIPE", "ECONNRESET"].includes(errorCode(error));
}

let isUnread = false;

/** From now on, nothing is written to standard output. The command goes on to its verdict and its files. */
export function dropOutput(): void {
  isUnread = true;
}

export function whenPipeCloses(action: () => void): void {
  if (isUnread) action();
  else stdio.stdout.once("error", (error) => isClosedPipe(error) && action());
}

/** For a command whose output is all that it makes, so that it has nothing left to do once nobody reads. */
export function endWithPipe(): void {
  if (ownsProcess()) whenPipeCloses(() => process.exit(0));
}

/** Writes to standard output. When its reader is behind, the result is a promise to wait for. */
export function write(text: string): Promise<void> | undefined {
  // A file is never behind, so a long output would otherwise leave no moment in which to hear Ctrl-C.
  if (text === "" || isUnread || stdio.stdout.write(text)) return text.length < LONG_TEXT ? undefined : nextTurn();
  // The stream's own listener deals with an error.
  const goOn = (): void => {};
  return once(stdio.stdout, "drain").then(goOn, goOn);
}

/** Lines for a person, on standard output. Users' text in them cannot steer the terminal. */
export function print(text: string): Promise<void> | undefined {
  return write(`${printable(text)}\n`);
}

export function printJson(value: object): Promise<void> | undefined {
  return write(jsonLine(value));
}

/** A remark or an error, on standard error. */
export function note(text: string): void {
  stdio.stderr.write(`${printable(text)}\n`);
}
