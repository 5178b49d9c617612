// Files as users stored them. They must open whole in every later version: never make these fixtures anew.
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScenario, start } from "../../src/index.js";
import { ROOT, warrenJson } from "../support/warren.js";

const fixture = (name) => join(ROOT, "test/fixtures", name);

test.each([
  ["generated-v1.yaml", "b309d159224319db"],
  ["lab.txt", "fe53f8eff86b5548"],
  ["maze-v1.json", "91acaabd8665b259"],
  ["maze-v1.yaml", "32241c13a0a55c08"],
  ["race-v1.yaml", "1d482c48ca0ff471"],
  ["wumpus-v1.yaml", "07d4883369eda0fe"],
])("the scenario %s plays as it always has", async (name, digest) => {
  const run = await start(await loadScenario(fixture(`scenarios/${name}`)), { seed: 1 });
  while (run.report.outcome === null) await run.step();
  expect(run.report.digest).toBe(digest);
});

test("a recording with a data file's rows replays without the file", async () => {
  const lines = await warrenJson(["replay", fixture("recordings/epidemic-v3.jsonl"), "--quiet"]);
  expect(lines).toMatchObject([{ outcome: "over", digest: "d24780ea54d720c9" }]);
});

test.each([
  ["maze-v1.jsonl", { tick: 5, outcome: "quit", digest: "4825512a9e0c68b9", assisted: true }],
  ["wumpus-v1.jsonl", { tick: 4, outcome: null, digest: "701f89ce7e2b844a", assisted: true }],
  ["race-v1.jsonl", { tick: 4, outcome: "B", digest: "efbc7a2a411b6f43", assisted: false }],
])("the recording %s replays, and can be resumed", async (name, end) => {
  const file = fixture(`recordings/${name}`);
  expect(await warrenJson(["replay", file, "--quiet"])).toMatchObject([end]);
  expect(await warrenJson(["play", "--resume", file])).toMatchObject([{ tick: end.tick, assisted: end.assisted }]);
});
