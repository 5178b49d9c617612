import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { jsonLines, scratch, warren, warrenJson } from "../support/warren.js";

// Warren 0.2 made the files in this folder from the level, which it gave to the tactician.
const STORED = "test/fixtures/routes";
const LEVEL = `${STORED}/level.yaml`;
const RUNS = ["--runs", 40, "--seed", 1, "--workers", 1];
const TACTICIAN = ["--set", "player=tactician"];
const copyOf = (name) => scratch()(name, readFileSync(`${STORED}/${name}`));

test("a route does not change who plays, and brings a suggestion", async () => {
  const [plain] = await warrenJson(["stress", "prison", ...RUNS]);
  const [routed] = await warrenJson(["stress", "prison", ...RUNS, "--set", "creatures.Officer Pike.route=[pantry]"]);
  expect([plain.player, plain.suggestion]).toEqual(["planner", undefined]);
  expect(routed).toMatchObject({ player: "planner", suggestion: { option: "player", value: "tactician" } });
});

test.each([
  [["gatehouse"], "tactician"],
  [[LEVEL, ...TACTICIAN], "tactician"],
  [[LEVEL, "--set", "guards=patrol"], "planner"],
  [["wumpus"], "logician"],
  [["wumpus", "--bot", "yes X"], "bot:yes X"],
  [["schelling"], undefined],
])("stress %j names the player %s, and suggests no other", async (args, player) => {
  const [summary] = await warrenJson(["stress", ...args, "--runs", 1]);
  expect([summary.player, summary.suggestion]).toEqual([player, undefined]);
});

test("the text of stress and check says who played, and whom to try", async () => {
  const text = async (...args) => (await warren([...args, "--runs", 4, "--seed", 1])).stdout;
  expect(await text("stress", LEVEL)).toMatch(/^Player: planner\n.* use --sweep player=planner,tactician\.$/m);
  expect(await text("stress", "gatehouse", "prison")).toMatch(
    /Scenario +Player.*\ngatehouse +tactician.*\nprison +planner/,
  );
  expect(await text("stress", LEVEL, "--sweep", "player=planner,tactician")).not.toMatch(/Player|To compare/);
  expect(await text("check", LEVEL, "--memory", 16)).toMatch(
    /the bot "planner" wins .*\n.* To compare, use --set player=tactician\./,
  );
});

test("a stored recording goes on with the tactician", async () => {
  const watch = async (...args) => (await warrenJson(["watch", ...args, "--speed", "max"])).at(-1);
  const { tick, digest } = await watch(LEVEL, "--seed", 3, ...TACTICIAN);
  expect(await watch("--resume", copyOf("recording-v1.jsonl"))).toMatchObject({ tick: 29, digest });
  expect(tick).toBe(29);
});

test("a stored checkpoint goes on with the tactician, named or not, and never with the planner", async () => {
  const stress = (path, ...args) =>
    warren(["stress", LEVEL, ...RUNS, "--sweep", "lives=2,3", "--checkpoint", path, "--json", ...args]);
  const path = copyOf("checkpoint-v1.json");
  expect((await stress(path, "--set", "player=planner")).stderr).toContain("was made with another scenario");
  const results = [await stress(path), await stress(path), await stress(copyOf("checkpoint-v1.json"), ...TACTICIAN)];
  expect(results[0].stderr).toContain("began when the default was player=tactician");
  for (const { stdout } of results) {
    const summaries = jsonLines(stdout);
    expect(summaries.map(({ digest }) => digest)).toEqual(["701e4b80e1ea1b92", "58719aaf25abe71e"]);
    expect(summaries[1].player).toBe("tactician");
    expect(summaries[1].lengths.lost.typical.command).toContain("--set player=tactician");
  }
});

test("a checkpoint for which the tactician was chosen does not go on without that choice", async () => {
  const stress = ["stress", LEVEL, "--runs", 2, "--checkpoint", scratch()("saved")];
  expect((await warren([...stress, ...TACTICIAN])).status).toBe(0);
  expect((await warren(stress)).stderr).toContain("was made with another scenario");
});

test("a stored shard merges with the tactician's, and not with the planner's", async () => {
  const [first, second] = [1, 2].map((index) => `${STORED}/shard-v1-${index}-of-2.json`);
  const played = async (...args) =>
    scratch()("2.json", (await warren(["stress", LEVEL, ...RUNS, "--shard", "2/2", "--json", ...args])).stdout);
  const digest = "3e7a48016ef96bec";
  expect(await warrenJson(["merge", first, second])).toMatchObject([{ digest }]);
  expect(await warrenJson(["merge", first, await played(...TACTICIAN)])).toMatchObject([
    { digest, player: "tactician" },
  ]);
  expect((await warren(["merge", first, await played()])).stderr).toContain("does not match");
});
