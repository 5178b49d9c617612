import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { InputError } from "../core/errors.js";
import { BUILD_ROOT } from "../host/package-files.js";

export interface PageFile {
  readonly type: string;
  readonly body: Buffer;
}

const TYPES: Readonly<Record<string, string | undefined>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The built page by URL path. It is read once, so that no request ever names a file. */
export function readPageFiles(): Map<string, PageFile> {
  const folder = join(BUILD_ROOT, "page");
  if (!existsSync(join(folder, "index.html"))) {
    throw new InputError("The page for --web has not been built. Run `npm run build` first.");
  }
  const files = new Map<string, PageFile>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = TYPES[extname(name)];
    const path = name === "index.html" ? "/" : `/${name.replaceAll(sep, "/")}`;
    if (type !== undefined) files.set(path, { type, body: readFileSync(join(folder, name)) });
  }
  return files;
}
