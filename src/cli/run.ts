import { join } from "node:path";
import { CommanderError } from "commander";
import { messageOf, thrownAt } from "../core/errors.js";
import { BUILD_ROOT } from "../host/package-files.js";
import { type Streams, useStreams } from "../host/stdio.js";
import { BAD_INPUT, Exit, FAILURE, FINDING } from "./exit-status.js";
import { note } from "./output.js";
import { createProgram } from "./program.js";

const STATUS_BY_ERROR: Readonly<Record<string, number>> = {
  Finding: FINDING,
  InputError: BAD_INPUT,
  RunFailure: FAILURE,
};

/** Runs one command line on the given streams, and returns its exit status. */
export async function runCommand(args: readonly string[], streams: Streams): Promise<number> {
  useStreams(streams);
  try {
    await createProgram().parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    return complain(error);
  } finally {
    // Open files are let go at this event. A real process sends it by itself.
    if (streams !== process) streams.emit("exit");
  }
}

/** Says what went wrong, and returns the exit status. */
export function complain(error: unknown): number {
  if (error instanceof Exit) return error.status;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const status = error instanceof Error ? STATUS_BY_ERROR[error.name] : undefined;
  const place = status === undefined ? thrownAt(error) : "";
  if (place !== "" && !place.includes(join(BUILD_ROOT, "src"))) {
    note(`warren: Your code failed: ${messageOf(error)}${place}`);
    return FAILURE;
  }
  note(`warren: ${status === undefined ? "Internal failure: " : ""}${messageOf(error)}`);
  if (status === undefined)
    note(process.env.WARREN_DEBUG ? String((error as Error).stack) : "Set WARREN_DEBUG=1 to see where.");
  return status ?? FAILURE;
}
