import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder that is removed when the test ends. Call the result for a path in it; give contents to write them. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = "", contents = undefined) => {
    if (contents !== undefined) writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}
