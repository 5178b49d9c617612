/** A process, as a command needs it: three streams, and signals as events. */
export type Streams = Pick<NodeJS.Process, "stdin" | "stdout" | "stderr"> & NodeJS.EventEmitter;

/** The streams of the command that is running. */
export let stdio: Streams = process;

/** For a program that runs commands in its own process, one at a time. */
export function useStreams(streams: Streams): void {
  stdio = streams;
}

/** False for a command that runs inside another program, whose settings it must leave alone. */
export function ownsProcess(): boolean {
  return stdio.stderr === process.stderr;
}
