import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { BENCH, execute } from "./processes.mjs";

/** The commit of the first release. */
const RELEASE = "4a824dc";

/** Builds the release from this clone's history, and gives the path of its command. */
export async function buildRelease(folder) {
  const [root, tree] = [join(BENCH, ".."), join(folder, "release")];
  mkdirSync(tree);
  await execute("git", ["archive", "--output", `${tree}.tar`, RELEASE], { cwd: root });
  await execute("tar", ["-xf", `${tree}.tar`, "-C", tree]);
  symlinkSync(join(root, "node_modules"), join(tree, "node_modules"));
  await execute(process.execPath, ["scripts/build.mjs"], { cwd: tree });
  return join(tree, "dist/src/cli/main.js");
}
