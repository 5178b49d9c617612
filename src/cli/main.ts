#!/usr/bin/env node
import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { startCoordinatorFor } from "./early-coordinator.js";
import { BAD_INPUT, INTERRUPTED } from "./exit-status.js";

startCoordinatorFor(process.argv[2]);
const { complain, runCommand } = await import("./run.js");
const { note } = await import("./output.js");

// Taken now, because both are redirected once a user's code is loaded.
const { stdout } = process;
const { writeSync } = fs;

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EFBIG: "the file has reached the size limit",
};

stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  note(`warren: Cannot write to standard output: ${CAUSES[error.code ?? ""] ?? error.message}.`);
  process.exit(BAD_INPUT);
});
// Node writes to a file once, and takes no notice if only a part went in.
if (fs.fstatSync(1).isFile()) {
  stdout._write = (bytes: Buffer, _, done) => {
    try {
      for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
    } catch (error) {
      stdout.emit("error", error);
    }
    done();
  };
}
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(complain(error)));
let interrupted = false;
process.on("SIGINT", () => {
  interrupted = true;
  // A command with something to do first has a listener of its own.
  if (process.listenerCount("SIGINT") === 1) process.exit(INTERRUPTED);
});

process.exitCode = await runCommand(process.argv.slice(2), process);
// Standard input may still be open, and would keep the process alive.
await Promise.all([stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))));
// A Ctrl-C that came during synchronous work is heard only between two turns of the event loop.
await nextTurn().then(nextTurn);
process.exit(interrupted ? INTERRUPTED : process.exitCode);
