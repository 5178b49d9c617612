import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { printable } from "../core/words.js";
import { stdio } from "../host/stdio.js";
import { jsonLine } from "../terminal/json-line.js";

const LONG_TEXT = 16_384;

/** Writes to standard output. When its reader is behind, the result is a promise to wait for. */
export function write(text: string): Promise<void> | undefined {
  // A file is never behind, so a long output would otherwise leave no moment in which to hear Ctrl-C.
  if (text === "" || stdio.stdout.write(text)) return text.length < LONG_TEXT ? undefined : nextTurn();
  return once(stdio.stdout, "drain").then(() => undefined);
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
