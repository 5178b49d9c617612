import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives each run of the tests an empty folder, in which build.ts records what it has built. */
export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "warren-build-"));
  project.provide("buildRecords", folder);
  project.onTestsRerun(() => {
    for (const record of readdirSync(folder)) rmSync(join(folder, record));
  });
  return () => rmSync(folder, { recursive: true });
}
