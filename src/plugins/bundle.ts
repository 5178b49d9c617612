// The one way in for users' code, under Node and in a page.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, type Loader, type OnResolveResult, type Plugin } from "esbuild";
import { InputError, messageOf } from "../core/errors.js";
import { TEXT_FILES } from "../host/imports.js";
import { PACKAGE_ROOT } from "../host/package-files.js";
import { PURE_GLOBALS } from "./purity.js";
import { originalLine, rewrite } from "./rewrite.js";

export interface Bundle {
  /** An expression, whose value is a `UserCode`. It must run in strict mode, as modules do. */
  readonly script: string;
  readonly sourceMap: string;
}

export type Platform = "node" | "browser";

/** A user's file gets its thread's own copies of these, whatever is installed beside it. */
const OWN_PACKAGES = /^(warren-sim|xstate(\/(actions|actors|dev|graph|guards))?)$/;
/** The module that imports the others. By this name, no stack trace is taken to lead to a user's file. */
const ENTRY = "node_modules/entry";
const KNOWS_ITS_PLACE = /import\.meta|__dirname|__filename/;
/** One line, which the source map skips. Here `Math` is a parameter, so the global one stays as it is. */
const OPENING =
  "(async ({ Math, Math: __warrenMath, require, require: __outside, importFrom: __importFrom }) => { let __exported;";
const CLOSING = "return __exported; })";

/** Bundles modules, named as an import in `folder` would name them, with all that they import. */
export async function bundle(modules: readonly string[], folder: string, platform: Platform): Promise<Bundle> {
  const imports = modules.map((name, index) => `import * as file${index} from ${JSON.stringify(name)};`);
  // esbuild renames variables that would hide a global which the bundle mentions. Tables rely on that.
  const contents = `${imports.join("\n")}\n[${PURE_GLOBALS}];\n__exported = [${modules.map((_, index) => `file${index}`)}];`;
  const rewritten = new Map<string, string>();
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder, sourcefile: ENTRY },
    absWorkingDir: folder,
    outfile: "bundle.js",
    bundle: true,
    write: false,
    format: "esm",
    platform,
    target: "es2022",
    // `**` then becomes a call of `Math.pow`, by way of esbuild's helper `__pow`.
    supported: { "exponent-operator": false },
    define: { "import.meta": "{}", "globalThis.Math": "__warrenMath" },
    loader: TEXT_FILES,
    banner: { js: OPENING },
    footer: { js: CLOSING },
    // A page would show the paths that are in the comments.
    minifyWhitespace: platform === "browser",
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
    plugins: [outside(platform), rewriting(platform, modules, rewritten)],
  }).catch((error) => {
    throw refusal(error, modules, folder, rewritten);
  });
  const [map, code] = [".map", ".js"].map(
    (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "",
  );
  return {
    script: code,
    sourceMap: JSON.stringify({ ...JSON.parse(map), sourceRoot: pathToFileURL(`${folder}/`).href }),
  };
}

/** Leaves out what the surroundings supply. */
function outside(platform: Platform): Plugin {
  return {
    name: "outside",
    setup(build) {
      // In a stack trace these then look like packages.
      const left = (path: string): OnResolveResult => ({ path, namespace: "node_modules" });
      build.onResolve({ filter: OWN_PACKAGES }, ({ path }) => left(path));
      // A `format` describes its files with the zod that Warren reads them with.
      build.onResolve({ filter: /^zod(\/|$)/ }, ({ path, kind, resolveDir }) => {
        if (platform === "node") return left(path);
        return resolveDir === PACKAGE_ROOT ? undefined : build.resolve(path, { kind, resolveDir: PACKAGE_ROOT });
      });
      build.onResolve({ filter: /^[\w:/]+$|\.node$/ }, ({ path, resolveDir }) => {
        const isAddon = path.endsWith(".node") && /^[./]/.test(path);
        if (!isBuiltin(path) && !isAddon) return undefined;
        if (platform === "node") return left(isAddon ? resolve(resolveDir, path) : path);
        return path.startsWith("node:") || isAddon ? { errors: [{ text: notInPage(path) }] } : undefined;
      });
      // A package that is asked for only when some function runs may be absent until then.
      build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (platform !== "node" || kind === "import-statement" || pluginData === "trying") return undefined;
        const { errors } = await build.resolve(path, { kind, resolveDir, pluginData: "trying" });
        return errors.length > 0 ? left(path) : undefined;
      });
      build.onLoad({ filter: /./, namespace: "node_modules" }, ({ path }) => ({
        contents: `module.exports = __outside(${JSON.stringify(path)});`,
      }));
    },
  };
}

function notInPage(name: string): string {
  return `Could not resolve "${name}". Code in a page can use nothing of Node's`;
}

function rewriting(platform: Platform, modules: readonly string[], rewritten: Map<string, string>): Plugin {
  return {
    name: "rewriting",
    setup(build) {
      build.onLoad({ filter: /\.([cm]?[jt]s|[jt]sx)$/, namespace: "file" }, async ({ path }) => {
        const source = readFileSync(path, "utf8");
        const isPackage = path.includes("node_modules") && !modules.includes(path);
        if (isPackage && !KNOWS_ITS_PLACE.test(source)) return undefined;
        const loader = extname(path).replace(/^\.[cm]?/, "") as Loader;
        return rewrite(source, path, loader, platform === "node").then(
          (contents) => {
            rewritten.set(path, contents);
            return { contents };
          },
          (error) => ({ errors: (error as Partial<BuildFailure>).errors ?? [{ text: messageOf(error) }] }),
        );
      });
    },
  };
}

function refusal(
  error: unknown,
  modules: readonly string[],
  folder: string,
  rewritten: ReadonlyMap<string, string>,
): InputError {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const location = first?.location;
  let place = modules.join(", ");
  if (location && !location.file.endsWith(ENTRY)) {
    const path = resolve(folder, location.file);
    const code = rewritten.get(path);
    place = `${path}:${code === undefined ? location.line : originalLine(code, location)}`;
  }
  const missing = /^Could not resolve "(.+)"$/.exec(first?.text ?? "")?.[1];
  const cause = missing !== undefined && isBuiltin(missing) ? notInPage(missing) : (first?.text ?? messageOf(error));
  return new InputError(`Cannot load ${place}: ${cause.replace(/\.?$/, ".")}`);
}
