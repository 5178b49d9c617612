import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { MAIN, warren } from "./processes.mjs";
import { row } from "./rows.mjs";

/** The seconds from sending a changed level to having both its verdict and a first win rate. */
async function answer(url, text) {
  const { origin, search } = new URL(url);
  const began = performance.now();
  const request = { method: "POST", headers: { origin }, body: JSON.stringify({ text }) };
  const input = Readable.fromWeb((await fetch(`${origin}/examine${search}`, request)).body);
  const results = {};
  for await (const line of createInterface({ input })) {
    Object.assign(results, JSON.parse(line));
    if (results.check !== undefined && results.odds !== undefined) break;
  }
  const seconds = (performance.now() - began) / 1000;
  input.destroy();
  if (results.check?.verdict !== "winnable" || !(results.odds.runs > 0)) throw new Error("The editor found no win.");
  return seconds;
}

/** `level` gives the text to examine. Without it, that is the prison. Nothing is saved. */
function editing(level) {
  return {
    async take(seed) {
      const text = await level?.();
      const args = [MAIN, "edit", "prison", "--json", "--seed", String(seed)];
      const server = spawn(process.execPath, args, { cwd: tmpdir(), stdio: ["ignore", "pipe", "ignore"] });
      try {
        const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
        const { start } = await (await fetch(url.replace("?", "level?"))).json();
        return { seconds: await answer(url, text ?? start) };
      } finally {
        server.kill();
      }
    },
  };
}

const GENERATE = ["generate", "maze", "--rooms", 200, "--seed", 1, "--format", "yaml"];

export const MEASURES = {
  editPrison: editing(),
  editLarge: editing(async () => `${(await warren(GENERATE)).output}options: { guards: patrol }\n`),
};

export const ROWS = [
  row("editor", "The editor's verdict and first win rate for `prison`", "seconds", ["editPrison"], { atMost: 2 }),
  row("editor", "The same for 200 rooms with patrols", "seconds", ["editLarge"], { atMost: 2 }),
];
