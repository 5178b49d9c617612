#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf } from "../core/errors.js";
import { BAD_INPUT, FAILURE, FINDING, INTERRUPTED } from "./exit-status.js";
import { note } from "./output.js";
import { createProgram } from "./program.js";

const STATUS_BY_ERROR: Readonly<Record<string, number>> = {
  Finding: FINDING,
  InputError: BAD_INPUT,
  RunFailure: FAILURE,
};

/** Says what went wrong, and returns the exit status. */
function complain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const status = error instanceof Error ? STATUS_BY_ERROR[error.name] : undefined;
  note(`warren: ${status === undefined ? "Internal failure: " : ""}${messageOf(error)}`);
  if (status === undefined)
    note(process.env.WARREN_DEBUG ? String((error as Error).stack) : "Set WARREN_DEBUG=1 to see where.");
  return status ?? FAILURE;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  note(`warren: Cannot write to standard output: ${error.code === "ENOSPC" ? "the disk is full" : error.message}.`);
  process.exit(BAD_INPUT);
});
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(complain(error)));
process.on("SIGINT", () => {
  // A command with something to do first has a listener of its own.
  if (process.listenerCount("SIGINT") === 1) process.exit(INTERRUPTED);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = complain(error);
}
// Standard input may still be open, and would keep the process alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
);
process.exit();
