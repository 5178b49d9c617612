import { existsSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { InputError } from "../../core/errors.js";
import { drawSeed } from "../../engine/seeds.js";
import { whyNotEditable } from "../../games/maze/editor/level.js";
import { LevelFile } from "../../games/maze/editor/level-file.js";
import { LevelText } from "../../games/maze/editor/level-text.js";
import { serveEditor } from "../../games/maze/editor/server.js";
import { builtInScenarios } from "../../scenario/built-in.js";
import { readYaml, syntaxByEnding, syntaxOf } from "../../scenario/document.js";
import type { RunFlags } from "../flags.js";
import { openSource } from "../open-scenario.js";
import { note, print, printJson } from "../output.js";
import { scenarioText } from "./print-world.js";

const FIRST_LEVEL = `version: 1
game: maze
exit: gate

rooms:
  - { name: cell, at: [0, 0] }
  - { name: yard, at: [1, 0] }

doors:
  - { from: cell, to: yard }
  - { name: gate, from: yard, to: outside }

keys: []

creatures:
  - { name: Robin, kind: player, room: cell }
`;

interface EditFlags extends Omit<RunFlags, "set"> {
  readonly port?: number;
  readonly runs: number;
}

export async function edit(argument: string, flags: EditFlags): Promise<void> {
  const { file, start } = await openLevel(argument, flags);
  // A text that cannot be parsed still opens, to be mended.
  const parsed = await LevelText.read(start, file.syntax === "JSON").catch(() => undefined);
  const objection = parsed && whyNotEditable(parsed.value);
  if (objection) throw new InputError(`${argument}: ${objection}`);
  const { port, json, seed = drawSeed(), ...settings } = flags;
  const { url, server } = await serveEditor(file, start, { ...settings, seed }, port);
  if (json) await printJson({ url, file: file.path, seed });
  else await print(`Editing ${file.path}, seed ${seed}. Open ${url} in a browser. Ctrl-C stops the server.`);
  await new Promise((closed) => server.on("close", closed));
}

/** The file to write, and the text to begin with. A built-in level or a lab world is never written to. */
async function openLevel(argument: string, flags: EditFlags): Promise<{ file: LevelFile; start: string }> {
  const builtIn = builtInScenarios().get(argument);
  if (argument === "-" || (builtIn === undefined && existsSync(argument) && !statSync(argument).isFile())) {
    throw new InputError(`Cannot edit ${argument}: it is not a file.`);
  }
  if (!existsSync(dirname(argument))) throw new InputError(`Cannot edit ${argument}: there is no such folder.`);
  const text = new LevelFile(builtIn ?? argument, syntaxByEnding(argument) ?? "YAML").read() ?? "";
  const syntax = syntaxByEnding(argument) ?? (text.trim() === "" ? "YAML" : syntaxOf(text));
  if (builtIn === undefined && syntax !== "text") {
    const first = syntax === "JSON" ? `${JSON.stringify((await readYaml(FIRST_LEVEL)).value, null, 2)}\n` : FIRST_LEVEL;
    return { file: new LevelFile(argument, syntax, flags.load), start: text.trim() === "" ? first : text };
  }
  const { game, resolve } = await openSource(argument, flags);
  const start = syntax === "text" ? await scenarioText(game, await resolve(), "YAML") : text;
  const { dir, name } = parse(argument);
  let path = join(dir, `${name}.yaml`);
  for (let n = 2; existsSync(path); n++) path = join(dir, `${name}-${n}.yaml`);
  note(`Note: ${argument} ${builtIn ? "is built in" : "is in lab format"}, so your work is saved as ${path}.`);
  return { file: new LevelFile(path, "YAML", flags.load), start };
}
