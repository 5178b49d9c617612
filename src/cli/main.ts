#!/usr/bin/env node
import { BAD_INPUT, INTERRUPTED } from "./exit-status.js";
import { note } from "./output.js";
import { complain, runCommand } from "./run.js";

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

process.exitCode = await runCommand(process.argv.slice(2), process);
// Standard input may still be open, and would keep the process alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
);
process.exit();
