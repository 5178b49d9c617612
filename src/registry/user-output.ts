import childProcess from "node:child_process";
import { Console } from "node:console";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Writable } from "node:stream";
import { BroadcastChannel, isMainThread, receiveMessageOnPort } from "node:worker_threads";
import { stdio, useStreams } from "../host/stdio.js";
import { relayFlag } from "../host/threads.js";

const [STDOUT, STDERR] = [1, 2];
const STDOUT_PATHS: readonly unknown[] = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const WRITERS = [
  "write",
  "writeSync",
  "writev",
  "writevSync",
  "writeFile",
  "writeFileSync",
  "appendFile",
  "appendFileSync",
];
const STARTERS = ["spawn", "spawnSync", "execSync", "execFileSync", "fork"];

/** The channel on which workers' output goes to the main thread. */
const RELAY = "warren-output";

let isDiverted = false;

/** From now on, what this thread prints goes to standard error, unless it goes through `stdio`. */
export function divertOutput(): void {
  if (isDiverted) return;
  isDiverted = true;
  const { stdout } = process;
  if (isMainThread && stdio === process) useStreams(withStdout(stdout));
  const stderr = isMainThread ? process.stderr : synchronousStderr();
  if (isMainThread && stdout.isTTY && process.stderr.isTTY) relayTo(stderr);
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { get: () => stderr });
  // The console that `node:console` exports is this same object.
  Object.assign(console, new Console(stderr));

  const isStdout = (target: unknown): boolean => target === STDOUT || STDOUT_PATHS.includes(target);
  changeArguments(fs, WRITERS, ([target, ...rest]) => [isStdout(target) ? STDERR : target, ...rest]);
  const toStderr = ([path, ...rest]: unknown[]): unknown[] => [isStdout(path) ? "/dev/stderr" : path, ...rest];
  changeArguments(fs, ["open", "openSync"], toStderr);
  changeArguments(fs.promises, ["open", "writeFile", "appendFile"], toStderr);
  changeArguments(childProcess, STARTERS, (args) => args.map(withoutStdout));
  syncBuiltinESMExports();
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
  const { writeSync } = fs;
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
  return Object.assign(new Writable({ write }), { fd: STDERR });
}

/** A child process's options, with standard error wherever it would have been given standard output. */
function withoutStdout(options: unknown): unknown {
  const given = (options as { stdio?: unknown } | undefined)?.stdio;
  const list = given === "inherit" ? [given, given, given] : given;
  if (!Array.isArray(list)) return options;
  const diverted = list.map((to, index) => (to === STDOUT || (index === STDOUT && to === "inherit") ? STDERR : to));
  return { ...(options as object), stdio: diverted };
}

function changeArguments(module: object, names: readonly string[], change: (args: unknown[]) => unknown[]): void {
  for (const name of names) {
    const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown =>
      Reflect.apply(target, self, change(args));
    Reflect.set(module, name, new Proxy(Reflect.get(module, name), { apply }));
  }
}
