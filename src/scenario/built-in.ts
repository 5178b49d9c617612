import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { BUILD_ROOT, FROM_SOURCE, PACKAGE_ROOT } from "../host/package-files.js";

/** The files of the built-in scenarios, by name. */
export function builtInScenarios(): Map<string, string> {
  const folder = join(PACKAGE_ROOT, "scenarios");
  const files = readdirSync(folder).filter((file) => !file.endsWith(".schema.json"));
  return new Map(files.map((file) => [parse(file).name, join(folder, file)] as const).sort());
}

/** The value of a YAML text, if it is a built-in scenario's, which the build has parsed already. */
export function parsedAhead(text: string): unknown {
  const file = join(BUILD_ROOT, "parsed-yaml.json");
  if (FROM_SOURCE || !existsSync(file)) return undefined;
  return new Map<string, unknown>(JSON.parse(readFileSync(file, "utf8"))).get(text);
}
