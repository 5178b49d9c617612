import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { BuildFailure, Plugin } from "esbuild";
import { InputError, messageOf } from "../core/errors.js";
import { builtFile } from "./page-files.js";

/** A user's file gets the engine's own copies of these. */
const ownPackages: Plugin = {
  name: "own-packages",
  setup(build) {
    build.onResolve({ filter: /^(warren-sim|xstate)$/ }, ({ path }) => ({ path, namespace: "own" }));
    build.onLoad({ filter: /./, namespace: "own" }, ({ path }) => ({
      contents: `module.exports = ownPackages["${path}"]`,
    }));
  },
};

/** The script of a page's worker, with the user's files (by absolute path) and all that they import. */
export async function engineScript(load: readonly string[]): Promise<string> {
  const files = load.length === 0 ? "" : await bundled([...new Set(load)]);
  const loader = `async function loadUserFiles(ownPackages) { const userFiles = [];\n${files}\nreturn userFiles; }`;
  return `"use strict";\n${loader}\n${builtFile("engine.js")}`;
}

/** As a module with no imports and no exports, which is also the body of an async function. */
async function bundled(paths: readonly string[]): Promise<string> {
  const { build } = await import("esbuild");
  const contents = paths.map((path, i) => {
    const about = JSON.stringify({ file: basename(path), source: readFileSync(path, "utf8") });
    return `import * as file${i} from ${JSON.stringify(path)}; userFiles.push({ ...${about}, exported: file${i} });`;
  });
  try {
    const { outputFiles } = await build({
      stdin: { contents: contents.join("\n"), resolveDir: process.cwd() },
      ...{ bundle: true, write: false, format: "esm", platform: "browser", minifyWhitespace: true, logLevel: "silent" },
      define: { "import.meta": "{}" },
      plugins: [ownPackages],
    });
    return (outputFiles as { text: string }[])[0].text;
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const place = first?.location ? `${first.location.file}, line ${first.location.line}: ` : "";
    throw new InputError(`${place}${first?.text ?? messageOf(error)}. Code in a page can use nothing of Node's.`);
  }
}
