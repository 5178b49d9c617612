import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import Module, { createRequire, register } from "node:module";
import { pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import { NOBODY } from "../core/behaviour.js";
import { InputError, messageOf } from "../core/errors.js";
import { BEACON_CREATURE, BEACON_PULSE, DEFAULT_PATIENCE_MS, LOADING } from "../engine/threads/beacon.js";
import { fileError } from "../host/files.js";
import { entryFile } from "../host/package-files.js";
import { ownBeacon } from "../host/threads.js";
import type { UserFile } from "./assemble.js";
import { loadWatched } from "./load-watch.js";
import { divertOutput } from "./user-output.js";

const XSTATE_ENTRIES = ["xstate", "xstate/guards", "xstate/actions", "xstate/actors", "xstate/graph", "xstate/dev"];
const ownRequire = createRequire(import.meta.url);
const loaded = new Map<string, UserFile>();
let patienceMs = DEFAULT_PATIENCE_MS;
let requireHooks: Promise<void> | undefined;
let importHooks: Promise<void> | undefined;

/** For a command that is going to load users' files. Its standard output may be holding JSON. */
export function prepareForUserCode(patience: number = DEFAULT_PATIENCE_MS): void {
  patienceMs = patience;
  divertOutput();
}

/** What a user's TypeScript or JavaScript file exports. */
export async function importUserFile(file: string): Promise<UserFile> {
  const known = loaded.get(file);
  if (known !== undefined) return known;
  const source = readSource(file).toString();
  if (!isMainThread) divertOutput();
  try {
    const exported = await (isMainThread ? loadWatched(() => evaluate(file), ownBeacon, patienceMs) : evaluate(file));
    loaded.set(file, { file, source, exported });
    return { file, source, exported };
  } catch (error) {
    throw new InputError(`Cannot load ${placeOf(error, file)}: ${messageOf(error).split("\nRequire stack")[0]}`);
  } finally {
    showLoading(false);
  }
}

/** Equal wherever the same files are loaded, whatever their paths. It does not cover what they import. */
export function loadedCodeHash(paths: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readSource(path)).update("\0");
  return hash.digest("hex").slice(0, 32);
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

/** Tells this thread's supervisor whether the user's own code is running, and not the compiler or a package. */
function showLoading(isUsers: boolean): void {
  ownBeacon[BEACON_CREATURE] = isUsers ? LOADING : NOBODY;
  // A pulse of 0 says that the thread is still starting.
  if (isMainThread || ownBeacon[BEACON_PULSE] !== 0) ownBeacon[BEACON_PULSE]++;
}

/** As CommonJS where that works, because hooks for ES modules cost each thread another thread, and half a second. */
async function evaluate(path: string): Promise<unknown> {
  requireHooks ??= hookRequire();
  await requireHooks;
  const require = createRequire(path);
  let exported: unknown;
  try {
    exported = requireShowing(() => require(path));
    const importsLater = (file: string): boolean => /\bimport\s*\(/.test(readFileSync(file, "utf8"));
    if (!ownFiles(require.cache[require.resolve(path)], new Set()).some(importsLater)) return exported;
  } catch (error) {
    if (!/top-level await/i.test(messageOf(error))) throw error;
  }
  importHooks ??= hookImport();
  await importHooks;
  return exported ?? importShowing(path);
}

/** Runs `load`, in which the beacon shows `LOADING` while the body of any file but a package's is running. */
function requireShowing(load: () => unknown): unknown {
  type Methods = Record<"_compile" | "require", (this: NodeJS.Module, ...args: unknown[]) => unknown>;
  const methods = Module.prototype as unknown as Methods;
  const originals = { _compile: methods._compile, require: methods.require };
  for (const name of ["_compile", "require"] as const) {
    methods[name] = function (...args) {
      const before = ownBeacon[BEACON_CREATURE] === LOADING;
      showLoading(name === "_compile" && !this.filename.includes("node_modules"));
      try {
        return originals[name].apply(this, args);
      } finally {
        showLoading(before);
      }
    };
  }
  try {
    return load();
  } finally {
    Object.assign(methods, originals);
  }
}

/** All of a graph of ES modules is compiled before any of it runs, so its first module marks the start. */
async function importShowing(path: string): Promise<unknown> {
  const asModule = (code: string): string => JSON.stringify(`data:text/javascript,${encodeURIComponent(code)}`);
  const signal = `warren.loading ${path}`;
  Reflect.set(globalThis, Symbol.for(signal), () => showLoading(true));
  const first = asModule(`globalThis[Symbol.for(${JSON.stringify(signal)})]()`);
  const graph = asModule(`import ${first}; export * as all from ${JSON.stringify(pathToFileURL(path))};`);
  return (await import(JSON.parse(graph))).all;
}

/** The files of a module and of all that it required, but for installed packages. */
function ownFiles(module: NodeJS.Module | undefined, seen: Set<NodeJS.Module>): string[] {
  if (module === undefined || seen.has(module) || (seen.size > 0 && module.filename.includes("node_modules")))
    return [];
  seen.add(module);
  return [module.filename, ...module.children.flatMap((child) => ownFiles(child, seen))];
}

function libraryUrl(): string {
  return pathToFileURL(entryFile("src/index")).href;
}

/** A user's file may import Warren and xstate with nothing installed beside it. It gets this thread's own copies. */
async function hookRequire(): Promise<void> {
  // `require` cannot load an ES module on every Node, so it is handed one that is loaded already.
  const library: unknown = await import(libraryUrl());
  const files = new Map(XSTATE_ENTRIES.map((name) => [name, ownRequire.resolve(name)]));
  (ownRequire("tsx/cjs/api") as typeof import("tsx/cjs/api")).register();
  const loader = Module as unknown as { _load(request: string, ...rest: unknown[]): unknown };
  const load = loader._load;
  loader._load = (request, ...rest) =>
    request === "warren-sim" ? library : load.call(Module, files.get(request) ?? request, ...rest);
}

async function hookImport(): Promise<void> {
  (await import("tsx/esm/api")).register();
  const urls = Object.fromEntries(XSTATE_ENTRIES.map((name) => [name, import.meta.resolve(name)]));
  const hook = `const urls = ${JSON.stringify({ ...urls, "warren-sim": libraryUrl() })};
    export const resolve = (name, context, next) => next(Object.hasOwn(urls, name) ? urls[name] : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
