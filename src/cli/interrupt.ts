import { setImmediate as nextTurn } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { errorCode } from "../host/files.js";
import { stdio } from "../host/stdio.js";
import { Exit, INTERRUPTED } from "./exit-status.js";

/** `npm run` passes on a Ctrl-C that the terminal has delivered already. Signals this close together are one. */
const ECHO_MS = 1000;

/** Aborts at Ctrl-C, or when a scheduler asks the process to end. A later signal ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const streams = stdio;
  const stop = (): void => {
    setTimeout(() => streams.off("SIGINT", stop).off("SIGTERM", stop), ECHO_MS).unref();
    controller.abort();
  };
  streams.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}

/** Does long synchronous work, during which no listener would hear Ctrl-C, so that Ctrl-C still ends the command. */
export async function interruptible<Result>(work: () => Result): Promise<Result> {
  // `vm` takes the listeners off while it runs, which would drop a signal that they have not heard yet.
  await nextTurn().then(nextTurn);
  try {
    return runInNewContext("work()", { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_INTERRUPTED" ? new Exit(INTERRUPTED) : error;
  }
}
