import { execFileSync } from "node:child_process";

/** Tests of the command run the built program, as users do. WARREN_BUILT=1 says that the build is fresh already. */
export default function build() {
  if (!process.env.WARREN_BUILT)
    execFileSync(process.execPath, ["scripts/build.mjs", "--no-types"], { stdio: "inherit" });
}
