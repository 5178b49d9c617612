import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { shellWord } from "../../src/core/words.js";
import { MAIN, ROOT, scratch, warrenJson } from "../support/warren.js";

const PYTHON = process.env.WARREN_PYTHON ?? "python3";
const FIND = "import importlib.util, sys; sys.exit(importlib.util.find_spec('gymnasium') is None)";
const skipped = process.env.CI !== "true" && spawnSync(PYTHON, ["-c", FIND]).status !== 0;
if (skipped)
  console.warn(
    `${PYTHON} has no gymnasium, so the tests of warren_gym are skipped. WARREN_PYTHON can name another Python.`,
  );

function python(file, cwd) {
  const WARREN = [process.execPath, MAIN].map(shellWord).join(" ");
  const env = { ...process.env, WARREN, PYTHONPATH: join(ROOT, "clients/python"), PYTHONDONTWRITEBYTECODE: "1" };
  return promisify(execFile)(PYTHON, [join(ROOT, file)], { cwd, env });
}

describe.skipIf(skipped)("warren_gym", () => {
  test("passes Gymnasium's check_env and its own tests", async () => {
    expect((await python("test/env/test_warren_gym.py", scratch()())).stderr).toMatch(/^Ran [1-9]\d* tests.*\n\nOK$/m);
  });

  test("the example learns the tutorial from nothing, and saves a win that replays", async () => {
    const file = scratch();
    const wins = (await python("examples/learn.py", file())).stdout.match(/\d+(?=%)/g).map(Number);
    expect(wins[0]).toBeLessThan(50);
    expect(wins.at(-1)).toBeGreaterThanOrEqual(90);
    expect((await warrenJson(["replay", file("learnt.jsonl")])).at(-1).outcome).toBe("won");
  });
});
