import { execFileSync } from "node:child_process";

/** Tests of the command run the built program, as users do. WARREN_DIST names a build to use in its place. */
export default function build() {
  if (process.env.WARREN_DIST === undefined)
    execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
