import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const MAIN = join(ROOT, "dist/src/cli/main.js");

/** Starts the built command with its standard input open. It is killed when the test ends. */
export function start(args, { cwd = ROOT, env = {} } = {}) {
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

/** Runs the built command to its end. `input` is a string, a buffer or a list of lines. */
export function warren(args, { input = "", ...options } = {}) {
  const { child, done } = start(args, options);
  child.stdin.end(Array.isArray(input) ? input.map((line) => `${line}\n`).join("") : input);
  return done;
}

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The lines of a command run with `--json`, which must exit with `status`. */
export async function warrenJson(args, { status = 0, ...options } = {}) {
  const result = await warren([...args, "--json"], options);
  if (result.status !== status) throw new Error(`Exit ${result.status}, not ${status}: ${result.stderr}`);
  return jsonLines(result.stdout);
}

/** A folder that is removed when the test ends. Call the result for a path in it; give contents to write them. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = "", contents = undefined) => {
    if (contents !== undefined) writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}
