import { spawn } from "node:child_process";
import { join, resolve } from "node:path";

export const BENCH = import.meta.dirname;
export const MAIN = resolve(BENCH, "..", "dist/src/cli/main.js");
/** Extra certificates are parsed at every start of Node, which would flatter any ratio against `node -e 0`. */
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;
const PATIENCE_MS = 300_000;

/**
 * Runs a program to its end, which must be a success. Gives the seconds from its start to its exit, or to when it first
 * printed `prompt`; its output; and what it wrote to descriptor 3.
 */
export function execute(program, args, { prompt, cwd } = {}) {
  return new Promise((done, fail) => {
    const began = performance.now();
    const child = spawn(program, args.map(String), {
      cwd,
      env: ENVIRONMENT,
      stdio: Array(4).fill("pipe"),
      timeout: PATIENCE_MS,
    });
    const texts = ["", "", "", ""];
    let ended;
    for (const descriptor of [1, 2, 3]) {
      child.stdio[descriptor].setEncoding("utf8").on("data", (text) => {
        texts[descriptor] += text;
        if (prompt === undefined || ended !== undefined || !texts[1].includes(prompt)) return;
        ended = performance.now();
        child.stdin.end();
      });
    }
    if (prompt === undefined) child.stdin.end();
    child.on("error", fail);
    child.on("close", (status, signal) => {
      if (status !== 0) fail(new Error(`${[program, ...args].join(" ")} ended with ${signal ?? status}\n${texts[2]}`));
      else done({ seconds: ((ended ?? performance.now()) - began) / 1000, output: texts[1], aside: texts[3] });
    });
  });
}

/** Runs the built command. Gives its output, the seconds it took and its peak memory. */
export async function warren(args) {
  const preload = ["--require", join(BENCH, "peak-memory.cjs")];
  const { seconds, output, aside } = await execute(process.execPath, [...preload, MAIN, ...args]);
  return { output, seconds, megabytes: (Number(aside) * 1024) / 1e6 };
}
