import { basename, dirname } from "node:path";
import { builtFile } from "./page-files.js";

/** The script of a page's worker, with the user's files (by absolute path) and all that they import. */
export async function engineScript(load: readonly string[]): Promise<string> {
  const paths = [...new Set(load)];
  const names = paths.map((path) => basename(path));
  const code = paths.length === 0 ? "async () => []" : await bundled(paths);
  const declarations = `const userFileNames = ${JSON.stringify(names)};\nconst userCode = ${code};`;
  return `"use strict";\n${declarations}\n${builtFile("engine.js")}`;
}

async function bundled(paths: readonly string[]): Promise<string> {
  const { bundle } = await import("../../plugins/bundle.js");
  return (await bundle(paths, dirname(paths[0]), "browser")).script;
}
