import { expect, test } from "vitest";
import { scratch, warren, warrenJson } from "../support/warren.js";
import { untimed } from "./support.js";

const ONE_THREAD = ["--seed", 1, "--workers", 1];

test("--states shows that the dog sticks in tired, and never enters orphan", async () => {
  const dog = ["--load", "examples/dog.ts", "--set", "guards=dog"];
  const { stdout } = await warren(["stress", "prison", ...dog, "--states", "--runs", 5, ...ONE_THREAD]);
  expect(stdout).toMatch(/^ {2}dog: tired [5-9]\d\.\d%.*\n {4}never: orphan$/m);
});

test("only those who decide are counted, once in each round, and parallel states each get their share", async () => {
  const game = scratch()(
    "ants.mjs",
    `import { defineGame, defineRole } from "warren-sim";
    import { createMachine } from "xstate";
    const age = { initial: "egg", states: { egg: { on: { tick: "young" } }, young: { on: { tick: "old" } }, old: {} } };
    const machine = createMachine({ type: "parallel", states: { age, awake: {} } });
    export default defineGame({
      name: "ants",
      cast: () => ({ kinds: { ant: { capacity: 9 } } }),
      roles: [defineRole({ name: "ant", behaviours: [{ name: "ant", machine }] })],
      open: (_, columns) => ({ ants: columns.population("ant") }),
      start: ({ ants }) => void ants.add(),
      resolve: ({ ants }) => void ants.add(),
    });`,
  );
  const args = ["stress", "ants", "--load", game, "--set", "maxTicks=3", "--states", "--runs", 2, ...ONE_THREAD];
  // One, two and three ants decide. Each is young after its first decision.
  expect((await warrenJson(args))[0].states).toEqual({
    ant: { "age.egg": 0, "age.young": 3 / 6, "age.old": 3 / 6, awake: 1 },
  });
});

test("states are the same from shards, a checkpoint, actors and chaos, and absent without the flag", async () => {
  const saved = ["--checkpoint", scratch()("saved")];
  const args = ["stress", "wumpus", "--runs", 2, ...ONE_THREAD];
  const play = async (...flags) => (await warrenJson([...args, "--states", ...flags]))[0];
  const whole = await play(...saved);
  for (const shares of Object.values(whole.states)) {
    expect(Object.values(shares).reduce((sum, share) => sum + share)).toBeCloseTo(1);
  }
  for (const flags of [saved, ["--engine", "actors"], ["--chaos"]])
    expect((await play(...flags)).states).toEqual(whole.states);
  const input = [await play("--shard", "1/2"), await play("--shard", "2/2")].map((line) => JSON.stringify(line));
  expect((await warrenJson(["merge", "-"], { input })).map(untimed)).toEqual([untimed(whole)]);

  const [without] = await warrenJson([...args, "--shard", "2/2"]);
  expect(without).not.toHaveProperty("states");
  const mixed = await warren(["merge", "-"], { input: [input[0], JSON.stringify(without)] });
  expect(mixed.stderr).toContain("made with no --states");
  expect((await warren([...args, ...saved])).stderr).toContain("made with --states");
});
