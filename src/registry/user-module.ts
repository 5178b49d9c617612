import { Console } from "node:console";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import Module, { createRequire, register } from "node:module";
import { pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import { InputError, messageOf } from "../core/errors.js";
import { fileError } from "../host/files.js";
import { entryFile } from "../host/package-files.js";
import type { UserFile } from "./assemble.js";

let requireHooks: Promise<void> | undefined;
let importHooks: Promise<void> | undefined;

/** What a user's TypeScript or JavaScript file exports. */
export async function importUserFile(file: string): Promise<UserFile> {
  const source = readSource(file).toString();
  try {
    return { file, source, exported: await evaluate(file) };
  } catch (error) {
    throw new InputError(`Cannot load ${placeOf(error, file)}: ${messageOf(error).split("\nRequire stack")[0]}`);
  }
}

/** Equal wherever the same files are loaded, whatever their paths. It does not cover what they import. */
export function loadedCodeHash(paths: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readSource(path)).update("\0");
  return hash.digest("hex").slice(0, 32);
}

/** Keeps what users' code logs off standard output, which may be holding JSON. */
export function logToStandardError(): void {
  globalThis.console = new Console(process.stderr);
}

function readSource(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

function placeOf(error: unknown, path: string): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return path + (/^:\d+/.exec(stack.split(path)[1] ?? "")?.[0] ?? "");
}

/** What a user's file may import with nothing installed beside it. It gets this thread's own copies. */
function ownPackages(): Record<string, string> {
  return { "warren-sim": pathToFileURL(entryFile("src/index")).href, xstate: import.meta.resolve("xstate") };
}

/** As CommonJS where that works, because hooks for ES modules cost each thread another thread, and half a second. */
async function evaluate(path: string): Promise<unknown> {
  if (!isMainThread) logToStandardError();
  requireHooks ??= hookRequire();
  await requireHooks;
  const require = createRequire(path);
  let exported: unknown;
  try {
    exported = require(path);
    const importsLater = (file: string): boolean => /\bimport\s*\(/.test(readFileSync(file, "utf8"));
    if (!ownFiles(require.cache[require.resolve(path)], new Set()).some(importsLater)) return exported;
  } catch (error) {
    if (!/top-level await/i.test(messageOf(error))) throw error;
  }
  importHooks ??= hookImport();
  await importHooks;
  return exported ?? import(pathToFileURL(path).href);
}

/** The files of a module and of all that it required, but for installed packages. */
function ownFiles(module: NodeJS.Module | undefined, seen: Set<NodeJS.Module>): string[] {
  if (module === undefined || seen.has(module) || (seen.size > 0 && module.filename.includes("node_modules")))
    return [];
  seen.add(module);
  return [module.filename, ...module.children.flatMap((child) => ownFiles(child, seen))];
}

async function hookRequire(): Promise<void> {
  // `require` cannot load an ES module on every Node, so it is handed the ones that are loaded already.
  const modules = new Map<string, unknown>();
  for (const [name, url] of Object.entries(ownPackages())) modules.set(name, await import(url));
  (await import("tsx/cjs/api")).register();
  const loader = Module as unknown as { _load(request: string, ...rest: unknown[]): unknown };
  const load = loader._load;
  loader._load = (request, ...rest) => modules.get(request) ?? load.call(Module, request, ...rest);
}

async function hookImport(): Promise<void> {
  (await import("tsx/esm/api")).register();
  const hook = `const urls = ${JSON.stringify(ownPackages())};
    export const resolve = (name, context, next) => next(Object.hasOwn(urls, name) ? urls[name] : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
