import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { ROOT, scratch, warren, warrenJson } from "../support/warren.js";

test.each([
  [["wach"], /unknown command 'wach'.*watch/s],
  [["watch", "prisn"], /no scenario or file "prisn". Did you mean "prison"/],
  [["watch"], /Name a scenario/],
  [["watch", "race", "--seed", "9007199254740992"], /whole number from 0 to 9,007,199,254,740,991/],
  [["watch", "race", "--speed", "0"], /ticks a second, above 0, or "max"/],
  [["watch", "prison", "--no-lock"], /The creatures of maze cannot apply their own moves/],
  [["watch", "race", "--no-lock", "--record", "x"], /cannot be recorded/],
  [["watch", "race", "--record", "/no/such/folder/x"], /Cannot write .*: there is no such file or folder/],
  [["watch", "race", "--port", "80"], /--port goes with --web/],
  [["stress", "race", "--wait", "3"], /--wait goes with --queue/],
  [["list", "--diagram", "huntr"], /Did you mean "hunter"/],
])("%j is refused", async (args, message) => {
  expect(await warren(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("not even --force writes over the scenario", async () => {
  const file = scratch()("mine.csv", "version: 1\ngame: race\n");
  for (const args of [
    ["watch", file, "--record", file],
    ["stress", file, "--out", file],
  ]) {
    expect(await warren([...args, "--force"])).toMatchObject({ status: 2, stderr: expect.stringContaining("inputs") });
  }
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(await warren(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test("every command has examples in its help, and takes --json, --load and --patience", () => {
  for (const command of createProgram().commands) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`--json.*--load.*--patience.*Examples:.*warren ${command.name()}`, "s"));
  }
});

test("--patience limits the loading of a file in a command that plays no run", async () => {
  const file = scratch();
  const args = ["export", "race", "--out", file("page.html"), "--load", file("stuck.cjs", "for (;;);")];
  expect(await warren([...args, "--patience", 0.2])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("it gave no answer for 0.2 s"),
  });
});

test("list shows the scenarios, and each game's options and behaviours", async () => {
  const [{ scenarios, games }] = await warrenJson(["list"]);
  expect(scenarios.map(({ name }) => name)).toEqual([
    "alarm",
    "breakout",
    "classic",
    "cloister",
    "crossing",
    "decoy",
    "duel",
    "epidemic",
    "gatehouse",
    "keyroom",
    "labyrinth",
    "lookout",
    "manhunt",
    "nightwatch",
    "photo-finish",
    "pounce",
    "prison",
    "race",
    "schelling",
    "shadows",
    "swap",
    "turnabout",
    "tutorial",
    "uprising",
    "wolf-sheep",
    "wumpus",
    "wumpus-course",
  ]);
  expect(games[0].options).toContainEqual(expect.objectContaining({ name: "lives", default: 5 }));
  expect(games[0].roles[0].behaviours.map(({ name }) => name)).toEqual([
    "sentry",
    "patrol",
    "rounds",
    "hunter",
    "squad",
  ]);
});

test("a headless command loads no view, and nothing loads the queue unasked", async () => {
  const spy = scratch()(
    "spy.mjs",
    `import { register } from "node:module";
     register("data:text/javascript," + encodeURIComponent(\`export const resolve = (name, context, next) => {
       if (["react", "ws", "bullmq", "ioredis", "vite"].includes(name)) throw new Error("loaded " + name);
       return next(name, context);
     };\`));`,
  );
  const env = { NODE_OPTIONS: `--import ${spy}` };
  for (const args of [
    ["stress", "race", "--runs", 1],
    ["watch", "race", "--quiet"],
    ["play", "prison"],
    ["check", "tutorial"],
  ]) {
    expect(await warren([...args, "--workers", 1], { env })).toMatchObject({ status: 0 });
  }
  expect((await warren(["watch", "race", "--workers", 1, "--web"], { env })).stderr).toContain("loaded ws");
});

test.each([
  ["stress race --bot a --bot b", '--bot takes one value, but is given both "a" and "b".'],
  ["watch race --seed 1 --seed=2", '--seed takes one value, but is given both "1" and "2".'],
  ["check race --patience 1 --patience 2", "--patience takes one value"],
  ["stress race --shard 1/2 --shard 2/2", "--shard takes one value"],
  ["generate maze --format lab --format yaml", "--format takes one value"],
])("%s is refused", async (line, message) => {
  expect(await warren(line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a flag may repeat its value, however that is written", async () => {
  const line = "generate maze --seed 1000 --seed 1e3 --json --json --set lives=2 --set maxTicks=9";
  expect(await warren(line.split(" "))).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["metrics: { share: ({ n }) => (n[0] > 1 ? n.nothing.here : 0) }"],
  ["telling: { narrate: ({ n }) => (n[0] > 1 ? n.nothing.here : 'fine') }"],
])("watch names the user's line when this throws: %s", async (member) => {
  const lines = [
    'import { defineGame } from "warren-sim";',
    'export default defineGame({ name: "mine", open: (_, columns) => ({ n: columns.rules("n", 1) }),',
    "  resolve({ n }) { n[0]++; },",
    `  ${member} });`,
  ];
  const file = scratch()("mine.ts", lines.join("\n"));
  const { status, stderr } = await warren(["watch", "mine", "--load", file, "--workers", 1, "--speed", "max"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("mine.ts:4")]);
  expect(stderr).not.toContain("Internal failure");
});
