import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { runSeed } from "../../src/core/dice.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

const LEAKY = ["--load", "leaky.cjs"];
// Bundled, or else every thread would compile the maze's source for itself.
const [LEAKY_RULES] = buildSync({
  entryPoints: [join(import.meta.dirname, "leaky-maze.mjs")],
  bundle: true,
  platform: "node",
  external: ["warren-sim", "xstate", "zod"],
  supported: { "dynamic-import": false },
  write: false,
}).outputFiles;
const UNRULY = ["--load", join(import.meta.dirname, "unruly.mjs")];
const STRESS = ["stress", "leaky.yaml", "--runs", 3, "--seed", 1, "--workers", 1, "--invariants", "all", ...LEAKY];
const RACE = ["stress", "race", "--runs", 3, "--seed", 1, "--workers", 1, "--invariants", "all", ...UNRULY];
const RULE = "a follower is with its leader";

/** A folder that holds the prison, under the rules with the planted bug. */
function leakyPrison() {
  const file = scratch();
  file("leaky.yaml", readFileSync(join(ROOT, "scenarios/prison.yaml"), "utf8").replace("game: maze", "game: leaky"));
  file("leaky.cjs", LEAKY_RULES.text);
  symlinkSync(join(ROOT, "node_modules"), file("node_modules"));
  return file;
}

async function expectReplayToBreak({ command, invariant, detail, ticks }, options) {
  const { status, stderr } = await warren([...command.split(" ").slice(1), "--workers", 1, "--quiet"], options);
  expect(stderr).toContain(`broke in tick ${ticks} `);
  expect(stderr).toContain(`Rule: ${invariant}. Found: ${detail}.`);
  expect(status).toBe(1);
}

test("a rule bug is shrunk to a few creatures, doors and ticks, and the printed command shows it", async () => {
  const file = leakyPrison();
  const [{ broken, shrunk }] = await warrenJson(STRESS, { cwd: file(), status: 1 });
  expect(shrunk).toMatchObject({
    invariant: RULE,
    seed: broken[0].seed,
    from: { creatures: 10, ticks: broken[0].ticks },
  });
  expect(shrunk.creatures).toBeLessThanOrEqual(3);
  expect(shrunk.ticks).toBeLessThan(shrunk.from.ticks);
  const { setup } = JSON.parse(readFileSync(file(shrunk.file), "utf8").split("\n")[0]).scenario;
  expect(setup.creatureHome.$int32).toHaveLength(shrunk.creatures);
  expect(setup.doorFrom.$int32.length).toBeLessThan(12);
  await expectReplayToBreak(shrunk, { cwd: file() });
});

test("the recording overwrites nothing, and is not saved twice", async () => {
  const file = scratch();
  const options = { cwd: file(), env: { NO_CARROTS: "1" }, status: 1 };
  const name = `broken-race-${runSeed(1, 0)}`;
  const notes = file(`${name}.jsonl`, "my notes");
  const [{ shrunk }] = await warrenJson(RACE, options);
  expect([shrunk.file, readFileSync(notes, "utf8")]).toEqual([`${name}-2.jsonl`, "my notes"]);
  const again = await warren(RACE, options);
  expect(again.stdout).toContain(`Replay: ${shrunk.command}`);
  expect(readdirSync(file())).toHaveLength(2);
});

test("when the rules hang in a smaller world, the run is saved as it was", async () => {
  const options = { cwd: leakyPrison()(), env: { HANG_WHEN_SMALL: "1" } };
  const [{ shrunk }] = await warrenJson([...STRESS, "--patience", 1], { ...options, status: 1 });
  expect(shrunk).toMatchObject({ invariant: RULE, ...shrunk.from });
  await expectReplayToBreak(shrunk, options);
});

test.each([
  ["whose threads raced", ["--threaded", "--set", "order=arrival"]],
  ["that a bot played", ["--bot", `node ${join(ROOT, "test/bots/scripted.mjs")} first`]],
])("a run %s is shrunk from its own moves", async (_, flags) => {
  const options = { cwd: scratch()(), env: { NO_CARROTS: "1" } };
  const [{ broken, shrunk }] = await warrenJson([...RACE, ...flags], { ...options, status: 1 });
  expect(shrunk).toMatchObject({ invariant: "nobody has a carrot", from: { creatures: 4, ticks: broken[0].ticks } });
  expect(shrunk.creatures).toBeLessThan(4);
  await expectReplayToBreak(shrunk, options);
});
