// Bundles the library for a user's own app, whose bundler adds the libraries that it depends on.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "rolldown";
import { licencesOf } from "./licences.mjs";
import { DIST, isDependency, ROOT, scenarioTexts } from "./project.mjs";

const { output } = await bundle({
  cwd: ROOT,
  input: { index: "src/browser.ts" },
  platform: "browser",
  external: isDependency,
  transform: { define: { SCENARIO_TEXTS: JSON.stringify(scenarioTexts()) } },
  output: { dir: join(DIST, "browser") },
});
writeFileSync(join(DIST, "browser/licenses.txt"), licencesOf(output.flatMap(({ moduleIds = [] }) => moduleIds)));
