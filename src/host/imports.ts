import { createRequire } from "node:module";

/** The kinds of file that a user's module imports as a string. */
export const TEXT_FILES: Readonly<Record<string, "text">> = { ".csv": "text", ".tsv": "text", ".txt": "text" };

/** The files that a module imports, directly or not, but for packages. None of them is run. */
export function importedBy(module: string): string[] {
  const esbuild: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
  try {
    const { metafile } = esbuild.buildSync({
      entryPoints: [module],
      absWorkingDir: process.cwd(),
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      loader: TEXT_FILES,
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    const [{ entryPoint }] = Object.values(metafile.outputs);
    return Object.keys(metafile.inputs).filter((file) => file !== entryPoint && !file.startsWith("<"));
  } catch {
    // Whatever is wrong with the module is told when it is loaded.
    return [];
  }
}
