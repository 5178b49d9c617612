// Builds the package into dist/. With --no-types it leaves out the type declarations and the gallery, which take most of the time.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build as bundle } from "rolldown";
import { parse } from "yaml";
import { buildPages } from "./build-pages.mjs";
import { constantBindings } from "./constant-bindings.mjs";

const require = createRequire(import.meta.url);
const root = resolve(import.meta.dirname, "..");
const out = join(root, "dist");
const filesIn = (folder, ending) => readdirSync(join(root, folder)).filter((file) => file.endsWith(ending));

rmSync(out, { recursive: true, force: true });

// These are CommonJS, and on the way to the first prompt. Node is far slower to import such a package than to require it.
const REQUIRED = ["commander", "comlink", "fastest-levenshtein", "xstate"];
const requirePlugin = {
  name: "require-commonjs",
  resolveId: (id) => (REQUIRED.includes(id) ? `\0${id}` : null),
  load(id) {
    if (!REQUIRED.includes(id.slice(1))) return null;
    const name = id.slice(1);
    return `import { createRequire } from "node:module";
      export const { ${Object.keys(require(name))} } = createRequire(import.meta.url)("${name}");`;
  },
};

// Bundled, because each thread would otherwise open a hundred small modules before the first prompt.
const entries = [
  "src/index",
  "src/cli/main",
  "src/cli/run",
  ...filesIn("workers", ".ts").map((file) => `workers/${file.slice(0, -3)}`),
];
const groups = [
  // What it takes to start the coordinator thread, which then loads the rest while the main thread does.
  { name: "base", test: /src.(core.|host.(package-files|stdio|threads)|engine.threads.worker\.)/ },
  { name: "engine", test: /src.(engine.|host.(files|node)|registry.registry)/ },
  { name: "scenario", test: /src.scenario./ },
  ...filesIn("src/games", "")
    .filter((name) => !name.includes("."))
    .map((name) => ({ name, test: new RegExp(`src.games.${name}.game\\.ts`) })),
];
await bundle({
  cwd: root,
  input: Object.fromEntries(entries.map((entry) => [entry, `${entry}.ts`])),
  platform: "node",
  external: (id) => /^[@a-z][^.]*$/.test(id) && !REQUIRED.includes(id) && id !== "warren-sim",
  plugins: [requirePlugin, constantBindings],
  // V8 looks an imported name up at every use, so constants are written into the code.
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  output: { dir: out, chunkFileNames: "src/chunks/[name]-[hash].js", topLevelVar: false, codeSplitting: { groups } },
});
chmodSync(join(out, "src/cli/main.js"), 0o755);

// Types are checked by `npm run typecheck`. Leaving that out here makes a build several times quicker.
const tsc = require.resolve("typescript/bin/tsc");
if (!process.argv.includes("--no-types"))
  execFileSync(process.execPath, [tsc, "-p", root, "--noCheck", "--emitDeclarationOnly"], { stdio: "inherit" });

// The built-in scenarios, parsed ahead, by their text. Loading the YAML parser would take half of the start-up time.
const texts = filesIn("scenarios", ".yaml").map((file) =>
  readFileSync(join(root, "scenarios", file), "utf8").trimEnd(),
);
writeFileSync(join(out, "parsed-yaml.json"), JSON.stringify(texts.map((text) => [text, parse(text)])));

await buildPages(root, join(out, "page"));

if (!process.argv.includes("--no-types"))
  execFileSync(process.execPath, [join(out, "src/cli/main.js"), "export", "--out", join(out, "gallery.html")]);
