// Builds the package into dist/. With --no-types it leaves out the type declarations and the gallery, which take most of the time.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DIST, ROOT } from "./project.mjs";

const node = (...args) => execFileSync(process.execPath, args, { stdio: "inherit" });

await import("./build-command.mjs");
await import("./build-pages.mjs");
await import("./build-browser.mjs");
if (!process.argv.includes("--no-types")) {
  // Types are checked by `npm run typecheck`. Leaving that out here makes a build several times quicker.
  node(join(ROOT, "node_modules/typescript/bin/tsc"), "-p", ROOT, "--noCheck", "--emitDeclarationOnly");
  node(join(DIST, "src/cli/main.js"), "export", "--out", join(DIST, "gallery.html"));
}
