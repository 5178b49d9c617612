import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** True under tsx and vitest. */
export const FROM_SOURCE: boolean = import.meta.url.endsWith(".ts");

// This code is two folders deep in either tree: in src/host/, or bundled into dist/src/chunks/.
const TREE = fileURLToPath(new URL("../../", import.meta.url));

/** The folder that holds package.json. */
export const PACKAGE_ROOT: string = FROM_SOURCE ? TREE : join(TREE, "..");

/** Where the build puts what it makes. From source, it may not be there. */
export const BUILD_ROOT: string = FROM_SOURCE ? join(TREE, "dist") : TREE;

/** An entry file in the tree that is running, such as "workers/runs" or "src/index". */
export function entryFile(name: string): string {
  return join(TREE, `${name}.${FROM_SOURCE ? "ts" : "js"}`);
}
