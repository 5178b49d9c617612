import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const DIST = join(ROOT, "dist");

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const dependencies = Object.keys(JSON.parse(read("package.json")).dependencies);

/** These are installed with the package. Any other library is bundled into it. */
export function isDependency(id) {
  return dependencies.some((name) => id === name || id.startsWith(`${name}/`));
}

/** The built-in scenarios, by their files' names. */
export function scenarioTexts() {
  const files = readdirSync(join(ROOT, "scenarios")).filter((file) => !file.endsWith(".schema.json"));
  return Object.fromEntries(files.map((file) => [file, read("scenarios", file)]));
}
