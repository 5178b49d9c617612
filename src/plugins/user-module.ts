import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";
import { InputError, messageOf, thrownIn } from "../core/errors.js";
import type { Maths } from "../core/game.js";
import { DEFAULT_PATIENCE_MS } from "../engine/threads/heartbeat.js";
import { fileError } from "../host/files.js";
import { entryFile } from "../host/package-files.js";
import type { UserFile } from "./assemble.js";
import type { Bundle } from "./bundle.js";
import { loadWatched, rehearse } from "./load-watch.js";
import { quietModule } from "./quiet-modules.js";
import { runUserCode, type Surroundings, type UserCode } from "./user-code.js";
import { divertOutput, isOutputDiverted } from "./user-output.js";

type Start = (maths: Maths) => Promise<UserFile[]>;

const ownRequire = createRequire(import.meta.url);
const starts = new Map<string, Promise<Start>>();
let patienceMs = DEFAULT_PATIENCE_MS;
let scripts = 0;

/** For a command that is going to load users' files. Its standard output may be holding JSON. */
export function prepareForUserCode(patience: number = DEFAULT_PATIENCE_MS): void {
  patienceMs = patience;
  divertOutput();
}

/** Runs users' TypeScript or JavaScript files, and all that they import, afresh. They are compiled only once. */
export async function runUserFiles(paths: readonly string[], maths: Maths): Promise<UserFile[]> {
  if (!isMainThread) divertOutput();
  try {
    const start = await remembered(starts, JSON.stringify(paths), () => prepare(paths));
    return await loadWatched(() => start(maths), patienceMs);
  } catch (error) {
    // The file may be mended before it is asked for again.
    starts.delete(JSON.stringify(paths));
    setEnvironmentData(handoverKey(paths), undefined as never);
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Cannot load ${thrownIn(error) ?? paths.join(", ")}: ${messageOf(error).split("\nRequire stack")[0]}`,
    );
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

function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** A thread hands the bundle to those that it starts, so that they need no compiler. */
function handoverKey(paths: readonly string[]): string {
  return `warren.compiled ${JSON.stringify(paths)}`;
}

async function prepare(paths: readonly string[]): Promise<Start> {
  const handed = getEnvironmentData(handoverKey(paths)) as Bundle | undefined;
  const [compiled, library] = await Promise.all([
    handed ?? compile(paths),
    import(pathToFileURL(entryFile("src/index")).href),
  ]);
  setEnvironmentData(handoverKey(paths), compiled);
  if (isMainThread && /\bawait\b/.test(compiled.script)) await rehearse(paths, patienceMs);
  const code = evaluate(compiled);
  return (maths) => runUserCode(code, paths, surroundings(paths[0], library, maths), maths);
}

async function compile(paths: readonly string[]): Promise<Bundle> {
  // A file that is missing, or is no text, is named in Warren's words and not the bundler's.
  for (const file of paths) readSource(file).toString();
  const { bundle } = await import("./bundle.js");
  return bundle(paths, dirname(paths[0]), "node");
}

/** Node applies the source map of a script that `eval` runs, so stack traces name the user's file and line. */
function evaluate({ script, sourceMap }: Bundle): UserCode {
  process.setSourceMapsEnabled(true);
  const map = `data:application/json;base64,${Buffer.from(sourceMap).toString("base64")}`;
  // biome-ignore lint/security/noGlobalEval: Running this code is what --load asks for.
  return globalThis.eval(
    `"use strict";${script}\n//# sourceURL=warren://bundle/${++scripts}\n//# sourceMappingURL=${map}`,
  );
}

function surroundings(path: string, library: unknown, maths: Maths): Surroundings {
  const imported = new Map<string, Promise<unknown>>();
  const importNow = async (name: string, folder: string): Promise<unknown> => {
    const { bundle } = await import("./bundle.js");
    const code = evaluate(await bundle([name.startsWith("file:") ? fileURLToPath(name) : name], folder, "node"));
    return (await runUserCode(code, [name], around, maths))[0].exported;
  };
  const around: Surroundings = {
    require(name) {
      if (name === "warren-sim") return library;
      const module = (/^(xstate|zod)(\/|$)/.test(name) ? ownRequire : createRequire(path))(name);
      return isOutputDiverted() ? quietModule(name, module) : module;
    },
    importFrom: (folder) => (name) => remembered(imported, `${folder} ${name}`, () => importNow(String(name), folder)),
  };
  return around;
}
