import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { BUILD_ROOT } from "../../host/package-files.js";
import { LOGO_URL } from "../layout/logo.js";

/** One of the scripts and style sheets that the build makes for browsers. */
export function builtFile(name: string): string {
  const path = join(BUILD_ROOT, "page", name);
  if (!existsSync(path)) throw new InputError("The page has not been built. Run `npm run build` first.");
  return readFileSync(path, "utf8");
}

/** The frame of every page, served or exported. Both arguments are markup. */
export function pageHtml(head: string, scripts: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Warren</title>
<link rel="icon" href="${LOGO_URL}">
${head}
</head>
<body>
<div id="app"></div>
<noscript>Warren's page needs JavaScript.</noscript>
${scripts}
</body>
</html>
`;
}
