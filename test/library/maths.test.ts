import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { portableMath } from "../../src/plugins/portable-math.js";
import { ROOT, scratch, warrenJson } from "../support/warren.js";
import { REAL_NUMBERS_DIGEST, realNumbersGame } from "./real-numbers.js";

const fixture = (name) => join(ROOT, "test/fixtures/maths", name);
const DECAY = ["--load", fixture("decay.ts"), "--workers", 1];
const digestOf = async (...args) => (await warrenJson(args)).at(-1).digest;
const whereMade = test.runIf(process.versions.node.startsWith("20.") && process.arch === "x64");

test("real numbers give one digest, whatever the engine", async () => {
  const load = realNumbersGame(scratch());
  expect(await digestOf("watch", "reals", "--load", load, "--seed", 1, "--quiet")).toBe(REAL_NUMBERS_DIGEST);
});

test("each portable function agrees with the engine's, but for the last bits", () => {
  const values = [0, -0, 1, -1, 2, -2, 0.3, -0.7, 3, 40, 1e22, 1e-200, 1e308, NaN, Infinity, -Infinity, "4", undefined];
  for (const name of Object.keys(portableMath)) {
    for (const [x, y] of values.flatMap((x) => values.map((y) => [x, y]))) {
      const [ours, theirs] = [portableMath[name](x, y), Math[name](x, y)];
      if (!Object.is(ours, theirs)) expect(Math.abs(ours / theirs - 1), `${name}(${x}, ${y})`).toBeLessThan(1e-15);
    }
  }
});

test("answers that are whole numbers stay whole", () => {
  const { cbrt, hypot, log2, log10, pow } = portableMath;
  const answers = [cbrt(27), hypot(20, 99), hypot(2, 3, 6), log2(2 ** 29), log10(1000), pow(3, 20), pow(2n, 64n)];
  expect(answers).toEqual([3, 101, 7, 29, 3, 3486784401, 18446744073709551616n]);
});

test("every NaN counts as the one that x86 makes of 0 / 0", async () => {
  const path = scratch();
  const game = (nan, index) =>
    path(
      `nan${index}.ts`,
      `import { defineGame } from "warren-sim";
      export default defineGame({
        name: "nan",
        cast: () => ({ size: 1, outcomes: ["done"] }),
        open: (_, columns) => ({ rate: columns.real("rate") }),
        resolve({ rate }) { rate[0] = ${nan}; return "done"; },
      });`,
    );
  for (const load of ["rate[0] / rate[0]", "NaN"].map(game))
    expect(await digestOf("watch", "nan", "--load", load, "--seed", 1, "--quiet")).toBe("d2f8f393090c3144");
});

test("a recording with portable maths replays", async () => {
  expect(await digestOf("replay", fixture("portable-v1.jsonl"), ...DECAY.slice(0, 2), "--quiet")).toBe(
    "8f7f2cda65c8a098",
  );
});

whereMade("a recording with the engine's own maths replays, resumes and is recorded again as it was", async () => {
  const path = scratch();
  const text = readFileSync(fixture("native-v1.jsonl"), "utf8");
  const half = path("half.jsonl", `${text.split("\n").slice(0, 3).join("\n")}\n`);
  expect(await digestOf("replay", fixture("native-v1.jsonl"), ...DECAY.slice(0, 2), "--quiet")).toBe(
    "8d24c008fd2c91dc",
  );
  await digestOf("watch", "--resume", half, "--record", half, ...DECAY, "--quiet");
  expect(readFileSync(half, "utf8")).toBe(text);
});

whereMade("a checkpoint with the engine's own maths goes on with it, and a new one does not", async () => {
  const path = scratch();
  const old = path("old.json", readFileSync(fixture("native-halfway-v1.json")));
  const flags = ["stress", "decay", ...DECAY, "--seed", 1, "--runs", 3000, "--checkpoint"];
  expect(await digestOf(...flags, old)).toBe("895560c9398598d5");
  expect(await digestOf(...flags, path("new.json"))).not.toBe("895560c9398598d5");
  const stored = [old, path("new.json")].map((file) => JSON.parse(readFileSync(file, "utf8")).identity.maths);
  expect(stored).toEqual(["native", "portable"]);
});
