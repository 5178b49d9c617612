// Builds the package into dist/, or into the folder given as an argument.
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build } from "vite";

const root = resolve(import.meta.dirname, "..");
const out = resolve(root, process.argv[2] ?? "dist");

for (const folder of ["src", "workers"]) rmSync(join(out, folder), { recursive: true, force: true });

// Types are checked by `npm run typecheck`. Leaving that out here makes a build several times quicker.
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "-p", root, "--noCheck", "--outDir", out], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
chmodSync(join(out, "src/cli/main.js"), 0o755);

// The page is bundled with its libraries, whose licences must travel with it.
const page = { outDir: join(out, "src/web/page"), emptyOutDir: true, license: { fileName: "LICENSES.md" } };
await build({ root: join(root, "src/web/page"), base: "./", configFile: false, logLevel: "warn", build: page });
