// Each part of dist/ is built when a test first asks for it, once in a run. WARREN_BUILT=1 says that all are fresh already.
import { execFileSync } from "node:child_process";
import { closeSync, fstatSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { waitForLockSync } from "fs-native-extensions";
import { inject } from "vitest";
import { ROOT } from "./files.js";

export function needCommand() {
  buildOnce("command");
}

export function needPages() {
  // Building the command empties dist/, so it comes first.
  needCommand();
  buildOnce("pages");
}

export function needBrowserLibrary() {
  needCommand();
  buildOnce("browser");
}

/** Test files run side by side. The first to lock a part's file builds the part, and then writes in the file. */
function buildOnce(part) {
  if (process.env.WARREN_BUILT) return;
  const record = openSync(join(inject("buildRecords"), part), "a");
  try {
    waitForLockSync(record);
    if (fstatSync(record).size > 0) return;
    execFileSync(process.execPath, [join(ROOT, `scripts/build-${part}.mjs`)]);
    writeSync(record, "built");
  } finally {
    closeSync(record);
  }
}
