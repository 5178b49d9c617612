import { once } from "node:events";
import { printable } from "../core/words.js";
import { stdio } from "../host/stdio.js";
import { jsonLine } from "../terminal/json-line.js";

/** Writes to standard output. When its reader is behind, the result is a promise to wait for. */
export function write(text: string): Promise<void> | undefined {
  if (text === "" || stdio.stdout.write(text)) return undefined;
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
