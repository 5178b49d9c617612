import { expect, test } from "vitest";
import { jsonLines, scratch, warren } from "../support/warren.js";
import { guard, IMPORTS } from "./user-code.js";

const MINE = `${IMPORTS} import { isMainThread } from "node:worker_threads"; export default ${guard("")};`;

test.each([
  ["spins.ts", "for (;;);", /spins\.ts: it hung: it gave no answer for 0.3 s/],
  ["waits.mjs", "await new Promise(() => {});", /waits\.mjs: it hung/],
  ["spins-later.ts", "await 0; for (;;);", /spins-later\.ts: it hung/],
  ["exits.ts", "process.exit(0);", /exits\.ts:1: it called process.exit/],
  ["spins-in-workers.mjs", "while (!isMainThread);", /hung while a worker thread loaded it/],
])("%s is named within --patience", async (name, code, message) => {
  const load = scratch()(name, MINE + code);
  const { status, stderr } = await warren(["watch", "tutorial", "--load", load, "--patience", 0.3, "--workers", 1]);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test("nothing that a file prints reaches standard output, from any thread", async () => {
  const tactic = guard(`machine: createMachine({ meta: { tactic: "talk" } }), tactics: { talk }`);
  const code = `${IMPORTS} import { not } from "xstate/guards"; import { writeSync } from "node:fs";
    import { execSync } from "node:child_process"; import own from "node:console";
    function talk({ tick }) {
      process.stdout.write("stream" + tick);
      writeSync(1, "descriptor" + tick);
      own.log("console" + tick);
      if (tick === 1) execSync("echo child" + tick, { stdio: "inherit" });
    }
    talk({ tick: typeof not });
    export default ${tactic};`;
  const flags = ["--load", scratch()("talks.ts", code), "--set", "guards=mine", "--workers", 1, "--quiet", "--json"];
  const { stdout, stderr } = await warren(["watch", "tutorial", ...flags]);
  expect(jsonLines(stdout)).toMatchObject([{ outcome: "won" }]);
  for (const text of ["streamfunction", "descriptorfunction", "stream9", "descriptor9", "console9", "child1"])
    expect(stderr).toContain(text);
});
