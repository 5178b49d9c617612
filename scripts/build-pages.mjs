// Bundles what runs in a browser. Each bundle is one classic script, because a file:// page can load no module.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { build as bundle } from "rolldown";
import { licencesOf } from "./licences.mjs";
import { DIST, ROOT } from "./project.mjs";

/** The editor alone reads scenario files. The others are given compiled ones, and do without these libraries. */
const READERS = ["zod", "yaml", "jsonc-parser"];
/** The first with popovers, for which there is no older way. docs/browser.md names them. */
const OLDEST_BROWSERS = ["chrome114", "firefox125", "safari17"];
const BUNDLES = [
  { name: "main", input: "src/views/web/page/main.tsx", without: READERS },
  { name: "engine", input: "src/views/web/page/worker/engine.ts", without: READERS },
  { name: "editor", input: "src/games/maze/editor/page/main.tsx", without: [] },
];

async function buildPage({ name, input, without }) {
  const folder = join(DIST, "page");
  const plugin = {
    name: "styles-and-absences",
    resolveId: { filter: { id: new RegExp(`^(${without.join("|")})$`) }, handler: () => "\0absent" },
    load: {
      filter: { id: /\.css$|^\0absent$/ },
      handler: () => ({ code: "module.exports = {};", moduleType: "js", moduleSideEffects: "no-treeshake" }),
    },
  };
  const { output } = await bundle({
    cwd: ROOT,
    input,
    platform: "browser",
    plugins: [plugin],
    transform: { target: OLDEST_BROWSERS, define: { "process.env.NODE_ENV": '"production"' } },
    output: { file: join(folder, `${name}.js`), format: "iife", codeSplitting: false, minify: true },
  });
  const sheets = output[0].moduleIds.filter((id) => id.endsWith(".css"));
  if (sheets.length > 0) writeFileSync(join(folder, `${name}.css`), lowered(sheets.map(read).join("")));
  writeFileSync(join(folder, `${name}.licenses.txt`), licencesOf(output[0].moduleIds));
}

const lowered = (css) => transformSync(css, { loader: "css", target: OLDEST_BROWSERS }).code;

const read = (file) => readFileSync(file, "utf8");

await Promise.all(BUNDLES.map(buildPage));
