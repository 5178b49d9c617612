import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds package.json, whether this runs from src/ or from dist/src/. */
export const PACKAGE_ROOT: string = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../../" : "../../../", import.meta.url),
);

/** The files of the built-in scenarios, by name. */
export function builtInScenarios(): Map<string, string> {
  const folder = join(PACKAGE_ROOT, "scenarios");
  const files = readdirSync(folder).filter((file) => !file.endsWith(".schema.json"));
  return new Map(files.map((file) => [parse(file).name, join(folder, file)] as const).sort());
}
