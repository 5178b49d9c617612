// Bundles what runs under Node, because each thread would otherwise open hundreds of small modules as it starts.
import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "rolldown";
import { parse } from "yaml";
import { licencesOf } from "./licences.mjs";
import { DIST, isDependency, ROOT, scenarioTexts } from "./project.mjs";

/** Node takes far longer to import these than to require them. The first prompt would come half as late again. */
const REQUIRED = /^(node:(?!module).+|acorn-globals|commander|comlink|fastest-levenshtein|piscina|xstate|yaml|zod)$/;
const requiring = {
  name: "requiring",
  resolveId: {
    filter: { id: REQUIRED },
    handler: (id, _, { kind }) => (kind === "require-call" ? false : `required:${id}`),
  },
  load: {
    filter: { id: /^required:/ },
    handler: (id) => `module.exports = require("${id.replace("required:", "")}");`,
  },
};

/** Left to itself the bundler makes a chunk of nearly every module, and V8 is slower to call across chunks. */
const GROUPS = [
  // What it takes to start the coordinator thread, which then loads the rest while the main thread does.
  {
    name: "base",
    test: /src.(core.|host.(package-files|stdio|threads)|engine.threads.worker\.|cli.(early-coordinator|exit-status|output))/,
  },
  { name: "engine", test: /src.(engine.|host.(files|node)|plugins.registry)/ },
  { name: "scenario", test: /src.scenario.(?!csv.)/ },
  // What both ends of a match need.
  { name: "match", test: /src.match.(decisions|lines|messages|plan|protocol|seating)\./ },
  ...["maze", "race", "wumpus"].map((name) => ({ name, test: new RegExp(`src.games.${name}.game\\.ts`) })),
];

const workers = readdirSync(join(ROOT, "workers")).filter((file) => file.endsWith(".ts"));
const entries = ["src/index.ts", "src/cli/main.ts", "src/cli/run.ts", ...workers.map((file) => `workers/${file}`)];

// Nothing of an older build may be left.
rmSync(DIST, { recursive: true, force: true });
const { output } = await bundle({
  cwd: ROOT,
  input: Object.fromEntries(entries.map((file) => [file.replace(/\.ts$/, ""), file])),
  platform: "node",
  external: (id) => isDependency(id) && !REQUIRED.test(id),
  plugins: [requiring],
  // V8 looks an imported name up at every use, so constants are written into the code.
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  output: {
    dir: DIST,
    chunkFileNames: "src/chunks/[name]-[hash].js",
    topLevelVar: false,
    comments: { legal: true, jsdoc: false },
    codeSplitting: { groups: GROUPS },
  },
});
writeFileSync(join(DIST, "licenses.txt"), licencesOf(output.flatMap(({ moduleIds = [] }) => moduleIds)));
chmodSync(join(DIST, "src/cli/main.js"), 0o755);

// The built-in scenarios, parsed ahead, by their text. Loading the YAML parser would take a third of the start-up time.
const texts = Object.entries(scenarioTexts()).flatMap(([file, text]) => (file.endsWith(".yaml") ? text.trimEnd() : []));
writeFileSync(join(DIST, "parsed-yaml.json"), JSON.stringify(texts.map((text) => [text, parse(text)])));
