import { Console } from "node:console";
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { BroadcastChannel, isMainThread, receiveMessageOnPort } from "node:worker_threads";
import { stdio, useStreams } from "../host/stdio.js";
import { relayFlag } from "../host/threads.js";

const STDERR = 2;

/** The channel on which workers' output goes to the main thread. */
const RELAY = "warren-output";

let isDiverted = false;

/** From now on, what this thread prints goes to standard error, unless it goes through `stdio`. */
export function divertOutput(): void {
  if (isDiverted) return;
  isDiverted = true;
  if (isMainThread) divertOnMainThread();
  else {
    // The streams themselves stay, because Node still sends them messages.
    const stderr = synchronousStderr();
    const write = stderr.write.bind(stderr);
    for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { write, fd: STDERR });
  }
}

/** From now on, what this worker prints goes nowhere. */
export function muteOutput(): void {
  isDiverted = true;
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
}

function divertOnMainThread(): void {
  const { stdout, stderr } = process;
  if (stdio === process) useStreams(withStdout(stdout));
  if (stdout.isTTY && stderr.isTTY) relayTo(stderr);
  Object.defineProperty(process, "stdout", { get: () => stderr });
  // The console that `node:console` exports is this same object.
  Object.assign(console, new Console(stderr));
}

function withStdout(stdout: NodeJS.WriteStream): NodeJS.Process {
  const get = (_: unknown, key: keyof NodeJS.Process): unknown => (key === "stdout" ? stdout : process[key]);
  return new Proxy<NodeJS.Process>(process, { get });
}

/** The full-screen view keeps output off its picture only if that goes through the main thread's stream. */
function relayTo(stderr: Writable): void {
  const channel = new BroadcastChannel(RELAY).unref();
  channel.onmessage = (event) => stderr.write((event as { data: Uint8Array }).data);
  process.on("exit", () => {
    const next = () => receiveMessageOnPort(channel as never);
    for (let last = next(); last !== undefined; last = next()) stderr.write(last.message);
  });
  Atomics.store(relayFlag, 0, 1);
}

/** A worker's own streams go through its event loop, which stands still while it waits for the next round. */
function synchronousStderr(): Writable {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  const relay = Atomics.load(relayFlag, 0) === 1 ? new BroadcastChannel(RELAY).unref() : undefined;
  const write = (bytes: Buffer, _: unknown, done: () => void): void => {
    relay?.postMessage(new Uint8Array(bytes));
    for (let at = 0; relay === undefined && at < bytes.length; ) {
      try {
        at += writeSync(STDERR, bytes, at);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
        Atomics.wait(pause, 0, 0, 1);
      }
    }
    done();
  };
  return new Writable({ write });
}

/** Whether users' code must be kept from standard output on this thread. */
export function isOutputDiverted(): boolean {
  return isDiverted;
}
