// Each file is loaded from a temporary folder, with no node_modules above it and no package.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, ROOT, scratch, warren, warrenJson } from "../support/warren.js";
import { guard, IMPORTS } from "./user-code.js";

const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");

test("the example guard works in watch, stress and check, on both engines", async () => {
  const path = scratch();
  path("my-guard.ts", example("napping-guard.ts"));
  const here = { cwd: path() };
  const flags = ["prison", "--load", "my-guard.ts", "--set", "guards=napper"];
  const stressed = await warren(
    ["stress", ...flags, "--seed", 1, "--runs", 4, "--workers", 1, "--out", "rows.jsonl"],
    here,
  );
  expect(stressed).toMatchObject({ status: 0, stderr: expect.not.stringContaining("runs as an actor") });
  const row = jsonLines(readFileSync(path("rows.jsonl"), "utf8")).at(-1);
  const watch = async (more) => (await warrenJson(["watch", ...more, "--seed", row.seed, "--quiet"], here))[0].digest;
  expect(await watch([...flags, "--workers", 1])).toBe(row.digest);
  expect(await watch(["prison", "--workers", 1])).not.toBe(row.digest);
  const [{ verdict }] = await warrenJson(["check", ...flags, "--seed", 1, "--runs", 0, "--memory", 8], here);
  expect(verdict).toBe("winnable");
});

test("a recording that the first release made with the example guard replays and resumes", async () => {
  const lines = readFileSync(join(ROOT, "test/fixtures/recordings/napper-v1.jsonl"), "utf8").split("\n");
  const path = scratch();
  const [whole, half] = [path("whole", lines.join("\n")), path("half", `${lines.slice(0, 8).join("\n")}\n`)];
  const load = ["--load", join(ROOT, "examples/napping-guard.ts"), "--workers", 1];
  const ends = [warrenJson(["replay", whole, "--quiet"]), warrenJson(["watch", "--resume", half, ...load, "--quiet"])];
  expect((await Promise.all(ends)).flat().map(({ digest }) => digest)).toEqual(Array(2).fill("49cd8079c362e440"));
});

test("the example game gets stress, check and list too", async () => {
  const path = scratch();
  const load = ["--load", path("tag.ts", example("tag.ts"))];
  const flags = [...load, "--seed", 1, "--workers", 1];
  const file = path("short.yaml", "version: 1\ngame: tag\noptions: { bell: 12, rooms: 6 }\n");
  const [{ outcomes }] = await warrenJson(["stress", file, ...flags, "--runs", 200]);
  expect(Math.min(outcomes.won.count, outcomes.lost.count)).toBeGreaterThan(0);
  expect((await warrenJson(["check", "tag", ...flags, "--runs", 20]))[0].verdict).toBe("winnable");
  expect((await warren(["list", "--diagram", "dodger", ...load])).stdout).toContain("s_strolling --> s_running: near");
});

const REQUIRES = 'const { defineBehaviour } = require("warren-sim"), { createMachine } = require("xstate");';

test.each([
  {
    "guard.js": `${IMPORTS} export default [${guard('name: "js"')}];`,
    "guard.mjs": `${IMPORTS} export const mine = ${guard('name: "mjs"')};`,
    "guard.cjs": `${REQUIRES} module.exports = ${guard("")};`,
  },
  { "awaiting.mts": `${IMPORTS} export const mine: unknown = await Promise.resolve(${guard("")});` },
])("files of each kind load, and what they log stays off standard output (%#)", async (files) => {
  const path = scratch();
  const names = Object.keys(files);
  const load = names.flatMap((name) => ["--load", path(name, `${files[name]} console.log("from ${name}");`)]);
  const flags = [...load, "--set", "guards=mine", "--workers", 1, "--quiet", "--json"];
  const { stdout, stderr } = await warren(["watch", "tutorial", ...flags]);
  expect(jsonLines(stdout)).toMatchObject([{ outcome: "won" }]);
  for (const name of names) expect(stderr).toContain(`from ${name}`);
});

test("a behaviour can bring its own senses, and sees what its creature sees", async () => {
  const own = `senses: { percepts: ["early", "late"], perceive: ({ tick }) => (tick < 3 ? "early" : "late") },
    machine: createMachine({ initial: "idle", states: { idle: { on: { late: "off" } }, off: { meta: { tactic: "last" } } } }),
    tactics: { last: ({ view }) => "pass " + view.doors.findLast((door) => !door.locked).id }`;
  const load = scratch()("guard.ts", `${IMPORTS} export default ${guard(own)};`);
  const flags = ["--load", load, "--set", "guards=mine", "--workers", 1, "--reveal"];
  const lines = await warrenJson(["play", "tutorial", ...flags], { input: ["wait", "wait", "wait"] });
  expect(lines.map(({ state }) => state.rooms[2])).toEqual([3, 3, 3, 4]);
});

test("a user's invariant is reported, with the command that shows it again", async () => {
  const path = scratch();
  path(
    "rule.ts",
    `${IMPORTS} export default defineInvariant({ game: "maze", name: "no key is carried", check: ({ keys }) => !keys.includes(null) });`,
  );
  const flags = ["--load", "rule.ts", "--seed", 4, "--workers", 1, "--quiet"];
  const { status, stderr } = await warren(["watch", "tutorial", ...flags], { cwd: path() });
  expect(stderr).toContain("broke in tick 1 of seed 4. Rule: no key is carried.");
  expect(stderr).toContain("warren watch tutorial --seed 4 --invariants all --load rule.ts");
  expect(status).toBe(1);
});
