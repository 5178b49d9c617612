// The built command, as users run it. Importing this file builds it.
import { spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import { onTestFinished } from "vitest";
import { needCommand, needPages } from "./build.js";
import { jsonLines, ROOT } from "./files.js";

export * from "./files.js";

needCommand();

export const MAIN = join(ROOT, "dist/src/cli/main.js");

function buildPagesFor(args) {
  if (args.some((word) => /^(--web|edit|export)$|\.html$/.test(word))) needPages();
}

/** Starts the built command with its standard input open. It is killed when the test ends. */
export function start(args, { cwd = ROOT, env = {} } = {}) {
  buildPagesFor(args);
  const child = spawn(process.execPath, [MAIN, ...args.map(String)], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    output.stdout += chunk;
  });
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    output.stderr += chunk;
  });
  child.stdin.on("error", () => {}); // A game may end before its input does.
  onTestFinished(() => void child.kill("SIGKILL"));
  const done = new Promise((finish) => child.on("close", (status, signal) => finish({ status, signal, ...output })));
  return { child, output, done };
}

const asText = (input) =>
  Array.isArray(input)
    ? input
        .map(
          (line) => `${line}
`,
        )
        .join("")
    : input;

/** Runs the built command to its end, as a process. `input` is a string, a buffer or a list of lines. */
export function warrenProcess(args, { input = "", ...options } = {}) {
  const { child, done } = start(args, options);
  child.stdin.end(asText(input));
  return done;
}

let lastCommand = Promise.resolve();

/** The same, but within this process, unless the command has an environment or code of its own. */
export function warren(args, options = {}) {
  if (options.env !== undefined || args.includes("--load")) return warrenProcess(args, options);
  const result = lastCommand.then(() => inThisProcess(args, options));
  lastCommand = result.catch(() => {});
  return result;
}

async function inThisProcess(args, { input = "", cwd = ROOT }) {
  buildPagesFor(args);
  const { runCommand } = await import(join(ROOT, "dist/src/cli/run.js"));
  const output = { stdout: "", stderr: "" };
  const [stdout, stderr] = Object.keys(output).map((name) =>
    new PassThrough().setEncoding("utf8").on("data", (chunk) => {
      output[name] += chunk;
    }),
  );
  const stdin = new PassThrough().end(asText(input));
  process.chdir(cwd);
  try {
    const status = await runCommand(args.map(String), Object.assign(new EventEmitter(), { stdin, stdout, stderr }));
    await Promise.all([stdout, stderr].map((stream) => finished(stream.end())));
    return { status, signal: null, ...output };
  } finally {
    process.chdir(ROOT);
  }
}

/** The lines of a command run with `--json`, which must exit with `status`. */
export async function warrenJson(args, { status = 0, ...options } = {}) {
  const result = await warren([...args, "--json"], options);
  if (result.status !== status) throw new Error(`Exit ${result.status}, not ${status}: ${result.stderr}`);
  return jsonLines(result.stdout);
}
