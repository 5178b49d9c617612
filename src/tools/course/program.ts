import { constants } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { watchForHang } from "../../engine/threads/watchdog.js";
import { killShell, NOT_RUN, startShell } from "../../host/shell.js";
import { decodeText } from "../../scenario/text.js";

const MAX_OUTPUT_BYTES = 1 << 20;
/** How long its pipes may stay open once it has been killed. Only a process that left its group can hold them. */
const GRACE_MS = 500;
/** A shell reports a command that a signal ended as this plus the signal's number. */
const SIGNALLED = 128;

/** Why a run counts for nothing, whatever it printed. */
export interface Mishap {
  readonly kind: "crash" | "timeout" | "flood" | "unstarted";
  /** A sentence. */
  readonly detail: string;
}

interface Execution {
  /** Without colours, and with line feeds. */
  readonly stdout: string;
  readonly stderr: string;
  readonly status: number | null;
  readonly mishap?: Mishap;
}

/** Runs a shell command on an input, which is then closed. When it resolves, nothing that the command started is left. */
export function execute(command: string, input: string, timeoutMs: number): Promise<Execution> {
  const child = startShell(command);
  const streams = [child.stdout, child.stderr];
  const chunks: Buffer[][] = [[], []];
  let bytes = 0;
  let mishap: Mishap | undefined;
  let grace: NodeJS.Timeout | undefined;

  const stop = (cause?: Mishap): void => {
    mishap ??= cause;
    stopWatching();
    killShell(child);
    grace ??= setTimeout(() => {
      // What is in the pipes is read first, in case this process is the one that was held up.
      setImmediate(() => {
        for (const stream of streams) stream.destroy();
      });
      // A program that has stopped its whole group has stopped the watcher too.
      if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
        process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
    }, GRACE_MS);
  };
  const detail = `It had not ended after ${timeoutMs / 1000} s. It may loop for ever, or wait for more input.`;
  // Not a plain timer, which would blame the program while a pager or Ctrl-Z holds this process up.
  const stopWatching = watchForHang(
    () => "running",
    timeoutMs,
    () => stop({ kind: "timeout", detail }),
  );

  for (const [i, stream] of streams.entries()) {
    stream.on("data", (chunk: Buffer) => {
      if (bytes > MAX_OUTPUT_BYTES) return;
      chunks[i].push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) stop({ kind: "flood", detail: "It printed more than 1 MiB, and was stopped." });
    });
  }
  // A game may end before its input does.
  child.stdin.on("error", () => {}).end(input);
  child.on("error", (error) => stop({ kind: "unstarted", detail: `It could not be started: ${error.message}.` }));
  child.on("exit", (status, signal) => stop(mishapOf(status, signal)));

  return new Promise((resolve) => {
    child.on("close", (status) => {
      clearTimeout(grace);
      const [stdout, stderr] = chunks.map((parts) =>
        stripVTControlCharacters(decodeText(Buffer.concat(parts))).replace(/\r\n?/g, "\n"),
      );
      resolve({ stdout, stderr, status, mishap });
    });
  });
}

function mishapOf(status: number | null, signal: string | null): Mishap | undefined {
  if (status !== null && NOT_RUN.includes(status))
    return { kind: "unstarted", detail: "The shell could not find it, or could not run it." };
  const name = signal ?? Object.entries(constants.signals).find(([, number]) => SIGNALLED + number === status)?.[0];
  return name === undefined ? undefined : { kind: "crash", detail: `It was ended by ${name}.` };
}
