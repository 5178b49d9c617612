#!/usr/bin/env node
import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { startCoordinatorFor } from "./early-coordinator.js";
import { INTERRUPTED } from "./exit-status.js";

startCoordinatorFor(process.argv[2]);
const { complain, runCommand } = await import("./run.js");
const { fileError } = await import("../host/files.js");
const { dropOutput, isClosedPipe } = await import("./output.js");

// Taken now, because both are redirected once a user's code is loaded.
const { stdout } = process;
const { writeSync } = fs;

stdout.on("error", (error) => {
  if (isClosedPipe(error)) dropOutput();
  else process.exit(complain(fileError("write", "to standard output", error)));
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
