// Mock `host/package-files` with this, and a test's threads start from the build. Compiling the source costs each a second.
import { join } from "node:path";
import { ROOT } from "../support/warren.js";

export const FROM_SOURCE = false;
export const PACKAGE_ROOT = ROOT;
export const BUILD_ROOT = join(ROOT, "dist");
export const entryFile = (name) => join(BUILD_ROOT, `${name}.js`);
